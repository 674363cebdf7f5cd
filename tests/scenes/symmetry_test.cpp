// Outcomes under the symmetries that they must have.

#include <gmock/gmock.h>

#include <map>
#include <numbers>

#include "app/lessons/typed/typed_settings.hpp"
#include "tests/support/random_settings.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

using Change = std::function<void(Settings&)>;
/// What an outcome must become.
using Image = std::function<Cell(const Column& outcome, const Cell& value)>;

Cell unchanged(const Column& /*outcome*/, const Cell& value) { return value; }

Cell scaled(const Cell& value, double factor) {
    return std::holds_alternative<double>(value) ? Cell(factor * std::get<double>(value)) : value;
}

void multiply(Settings& settings, const std::vector<std::string_view>& names, double factor) {
    for (const std::string_view name : names) settings.set(name, settings[name] * factor);
}

void exchange(Settings& settings, std::string_view one, std::string_view other) {
    const double value = settings[one];
    settings.set(one, settings[other]);
    settings.set(other, value);
}

Image negating(std::vector<std::string_view> names) {
    return [names = std::move(names)](const Column& outcome, const Cell& value) {
        if (std::ranges::count(names, outcome.name) == 0) return value;
        return value == Cell("left") ? Cell("right") : value == Cell("right") ? Cell("left") : scaled(value, -1);
    };
}

void expect_symmetry(const Scene& scene, const Change& change, const Image& image, const Change& prepare = {}) {
    Random random(12);
    for (int i = 0; i < 60; ++i) {
        Settings settings = i % 2 == 0 ? random_settings(scene, random) : contested_settings(scene, random);
        if (prepare) prepare(settings);
        const std::vector<Cell> before = run(settings)->outcomes();
        Settings changed = settings;
        change(changed);
        const std::vector<Cell> after = run(changed)->outcomes();
        for (std::size_t k = 0; const Column& outcome : scene.outcomes) {
            Cell expected = image(outcome, before[k]);
            // A heading of π is one of −π.
            if (outcome.name == "final_heading" && cells_agree(scaled(after[k], -1), expected, 1e-8) &&
                expected != Cell() && std::abs(std::get<double>(expected)) > std::numbers::pi - 1e-8)
                expected = after[k];
            EXPECT_TRUE(cells_agree(after[k++], expected, 1e-8))
                << outcome.name << "\n    " << call_for(settings) << "\n    " << call_for(changed);
        }
    }
}

/// The factor on a quantity of this unit when every mass is 4 times and every length half as large, and time is slowed.
double rescaling(std::string_view unit, double slowing) {
    static const std::map<std::string_view, std::array<int, 3>> powers{
        {"", {0, 0, 0}},   {"°", {0, 0, 0}},    {"rad", {0, 0, 0}},   {"kg", {1, 0, 0}},       {"m", {0, 1, 0}},
        {"s", {0, 0, 1}},  {"m/s", {0, 1, -1}}, {"m/s²", {0, 1, -2}}, {"rad/s", {0, 0, -1}},   {"rad/s²", {0, 0, -2}},
        {"N", {1, 1, -2}}, {"N m", {1, 2, -2}}, {"kg m²", {1, 2, 0}}, {"kg m²/s", {1, 2, -1}}, {"J", {1, 2, -2}}};
    const auto [kilograms, metres, seconds] = powers.at(unit);
    // Powers of two keep ties exact, such as a mass right at the end of its plank.
    return std::pow(4, kilograms) * std::pow(0.5, metres) * std::pow(slowing, seconds);
}

TEST(Symmetry, NoOutcomeDependsOnTheUnits) {
    for (const Scene& scene : catalogue()) {
        // The stool's swing takes one second whatever the settings.
        const double slowing = scene.name == "stool" ? 1 : 8;
        expect_symmetry(
            scene,
            [&](Settings& settings) {
                for (const Setting& setting : scene.settings) {
                    if (!setting.unit.empty()) multiply(settings, {setting.name}, rescaling(setting.unit, slowing));
                }
                settings.duration *= slowing;
            },
            [&](const Column& outcome, const Cell& value) { return scaled(value, rescaling(outcome.unit, slowing)); });
    }
}

TEST(Symmetry, ASphereInAMirror) {
    const auto mirror = [](Settings& settings) {
        multiply(settings, {"v0y"}, -1);
        settings.set("spin_theta", 180 - settings["spin_theta"]);
        settings.set("spin_phi", 180 - settings["spin_phi"]);
    };
    expect_symmetry(scene_named("sphere"), mirror, negating({"final_heading"}));
}

TEST(Symmetry, ATurntableInAMirrorAndHalfATurnOn) {
    const Scene& scene = scene_named("turntable");
    expect_symmetry(
        scene,
        [](Settings& settings) {
            multiply(settings, {"table_spin", "v0y"}, -1);
        },
        negating({"circling_rate"}));
    expect_symmetry(
        scene,
        [](Settings& settings) {
            multiply(settings, {"x0", "v0x", "v0y"}, -1);
        },
        unchanged);
}

TEST(Symmetry, MachinesWithLeftAndRightExchanged) {
    expect_symmetry(
        scene_named("atwood"), [](Settings& settings) { exchange(settings, "m1", "m2"); },
        negating({"acceleration", "tension_difference"}));
    const auto turn_round = [](Settings& settings) {
        exchange(settings, "m1", "m2");
        exchange(settings, "d1", "d2");
    };
    expect_symmetry(scene_named("seesaw"), turn_round, negating({"side", "start_alpha"}));
}

TEST(Symmetry, AGyroscopeInAMirrorAndLeaningTheOtherWay) {
    const Scene& scene = scene_named("gyroscope");
    expect_symmetry(
        scene,
        [](Settings& settings) {
            multiply(settings, {"spin", "precession"}, -1);
        },
        negating({"mean_precession"}));
    expect_symmetry(
        scene, [](Settings& settings) { multiply(settings, {"tilt"}, -1); }, unchanged);
}

TEST(Symmetry, ATopWithItsAxesRenamed) {
    const Scene& scene = scene_named("top");
    const auto upright = [](Settings& settings) { settings.set("tilt", 0); };
    const auto cycle = [](Settings& settings) {
        for (const auto& [one, other] : {std::pair("ix", "iy"), {"iy", "iz"}, {"lx", "ly"}, {"ly", "lz"}})
            exchange(settings, one, other);
    };
    expect_symmetry(scene, cycle, unchanged, upright);
    // A quarter turn about x puts z where y was.
    const auto quarter_turn = [](Settings& settings) {
        settings.set("tilt", settings["tilt"] + 90);
        exchange(settings, "iy", "iz");
    };
    expect_symmetry(scene, quarter_turn, unchanged);
}

}  // namespace
}  // namespace spinlab::test
