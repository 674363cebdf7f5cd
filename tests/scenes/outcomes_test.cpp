// Every outcome of every scene, found again from nothing but the rows that a student would export.

#include <gmock/gmock.h>

#include <map>

#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/typed_text.hpp"
#include "tests/scenes/rows.hpp"
#include "tests/support/random_settings.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

Outcomes sphere_outcomes(const Rows& rows) {
    const double end = rows.end();
    const Vector3 velocity = rows.vector("v", end);
    const double had = rows("kinetic", 0) + rows("rotational", 0) + rows("potential", 0);
    const double left = rows("kinetic", end) + rows("rotational", end) + std::max(rows("potential", end), 0.0);
    const double given = had + std::max(-rows("potential", end), 0.0);
    const Cell rest =
        rows.onset([&](double t) { return rows.cell("regime", t) == Cell("rolling") && rows("speed", t) < 1e-14; });
    Outcomes found{{"roll_time", rows.rolling_from()},
                   {"final_speed", rows("speed", end)},
                   {"final_regime", rows.cell("regime", end)},
                   {"energy_lost", given > 0 ? 1 - left / given : 0}};
    if (rows("speed", end) > 1e-6 && std::abs(velocity.y()) > 1e-9)
        found["final_heading"] = std::atan2(velocity.y(), velocity.x());
    if (rows.setting("rolling_resistance") > 0) found["stop_time"] = rest == Cell(0.0) ? Cell() : rest;
    return found;
}

Outcomes incline_outcomes(const Rows& rows) {
    Outcomes found;
    double slipping = 0;
    for (const std::string lane : {"block", "sphere", "disc", "ring", "custom"}) {
        const Cell finish = rows.first_change([&](double t) {
            return rows.cell(lane + "_s", t) == Cell() || rows(lane + "_s", t) >= rows.setting("length") * (1 - 1e-13);
        });
        const Cell regime =
            rows.cell(lane + "_regime", finish == Cell() ? rows.end() : std::get<double>(finish) * (1 - 1e-9));
        found[lane + "_time"] = finish;
        found["custom_regime"] = regime;
        slipping += lane != "block" && regime == Cell("slipping") ? 1 : 0;
    }
    found["slipping_lanes"] = slipping;
    return found;
}

Outcomes atwood_outcomes(const Rows& rows) {
    const double end = rows.end();
    return {{"acceleration", rows("v", end) / end},
            {"land_time", std::abs(rows("s", end)) > rows.setting("drop") * (1 - 1e-12) ? Cell(end) : Cell()},
            {"tension_difference", rows("tension1", end) - rows("tension2", end)},
            {"regime", rows.cell("regime", end)}};
}

Outcomes flywheel_outcomes(const Rows& rows) {
    const Cell landing =
        rows.first_change([&](double t) { return rows("s", t) >= rows.setting("drop") * (1 - 1e-13); });
    const double falling = landing == Cell() ? rows.end() : std::get<double>(landing) * (1 - 1e-9);
    const Cell rest = rows.onset([&](double t) { return t > falling && rows("omega", t) == 0; });
    return {{"acceleration", rows("v", falling) / falling},
            {"land_time", landing},
            {"land_omega", landing == Cell() ? Cell() : rows("omega", falling)},
            {"stop_time", rest}};
}

Outcomes seesaw_outcomes(const Rows& rows) {
    const double angle = rows("angle", rows.end() * 1e-3);
    return {{"side", angle == 0  ? "balanced"
                     : angle > 0 ? "left"
                                 : "right"},
            {"start_alpha", rows("alpha", 0)},
            {"land_time", rows.first_change([&](double t) { return rows("ground_force", t) > 0; })}};
}

Outcomes top_outcomes(const Rows& rows) {
    const Vector3 moments(rows.setting("ix"), rows.setting("iy"), rows.setting("iz"));
    Vector3 shares = moments.cwiseProduct(rows.vector("body_w", 0)).cwiseAbs();
    int axis = 0;
    const double largest = shares.maxCoeff(&axis);
    const bool is_clear = (shares.array() > 0.999 * largest).count() == 1 && moments.x() != moments.y() &&
                          moments.y() != moments.z() && moments.x() != moments.z();
    if (!is_clear) return {};
    const std::vector<double> flips = rows.changes([&](double t) { return rows.vector("body_w", t)[axis] > 0; });
    return {{"motion", flips.empty() ? "steady" : "tumbling"},
            {"flips", static_cast<double>(flips.size())},
            {"first_flip", flips.empty() ? Cell() : flips.front()}};
}

Outcomes turntable_outcomes(const Rows& rows) {
    const double end = rows.end();
    const bool leaves = std::hypot(rows("x", end), rows("y", end)) > rows.setting("table_radius") * (1 - 1e-11);
    Outcomes found{{"fate", leaves ? "leaves" : "stays"},
                   {"roll_time", rows.rolling_from()},
                   {"leave_time", leaves ? Cell(end) : Cell()}};
    if (found["roll_time"] == Cell()) found["circling_rate"] = Cell();
    if (found["roll_time"] != Cell() && rows("speed", end) > 1e-3) {
        const double span = std::min(0.1, end - std::get<double>(found["roll_time"]));
        const Vector3 before = rows.vector("v", end - span);
        found["circling_rate"] =
            std::atan2(before.cross(rows.vector("v", end)).z(), before.dot(rows.vector("v", end))) / span;
    }
    return found;
}

Outcomes spool_outcomes(const Rows& rows) {
    const double end = rows.end();
    const double velocity = rows("v", end);
    const Cell rolls = std::abs(velocity) < 1e-13 ? "steady" : velocity > 0 ? "toward" : "away";
    return {{"motion", rows.cell("regime", end) == Cell("rolling") ? rolls : rows.cell("regime", end)},
            {"acceleration", (velocity - rows("v", end - 1e-6)) / 1e-6}};
}

Outcomes ladder_outcomes(const Rows& rows) {
    const Cell leaving = rows.first_change([&](double t) { return rows("wall_force", t) > 0; });
    return {{"start_regime", rows.cell("regime", 0)},
            {"leave_time", leaving},
            {"leave_height", leaving == Cell() ? Cell() : rows("top_z", std::get<double>(leaving)) / rows("top_z", 0)},
            {"land_time", rows("angle", rows.end()) < 1e-10 ? Cell(rows.end()) : Cell()}};
}

Outcomes gyroscope_outcomes(const Rows& rows) {
    // The tip rises at (ω × axis)_z.
    const auto tip_velocity = [&](double t) { return rows.vector("w", t).cross(rows.vector("axis_", t)); };
    double swing = 0;
    for (int i = 1; i < 20; ++i) swing = std::max(swing, std::abs(rows("tilt", rows.end() * i / 20) - rows("tilt", 0)));
    if (swing < 1e-11)
        return {{"pattern", "steady"},
                {"mean_precession", rows.cell("precession", 0)},
                {"nod_period", Cell()},
                {"nod_depth", Cell()}};
    if (swing < 1e-4) return {};
    const Cell turn = rows.first_change([&](double t) { return tip_velocity(std::max(t, 1e-4)).z() > 0; });
    if (turn == Cell())
        return {{"pattern", Cell()}, {"mean_precession", Cell()}, {"nod_period", Cell()}, {"nod_depth", Cell()}};
    const double half = std::get<double>(turn);
    Outcomes found{{"nod_period", 2 * half}, {"nod_depth", std::abs(rows("tilt", half) - rows("tilt", 0))}};
    if (rows.cell("precession", half) == Cell()) {
        found.insert({{"mean_precession", Cell()}, {"pattern", "swings"}});
        return found;
    }
    double angle = 0;
    for (int i = 0; i < Rows::samples; ++i) {
        const Vector3 from = rows.vector("axis_", half * i / Rows::samples);
        const Vector3 to = rows.vector("axis_", half * (i + 1) / Rows::samples);
        angle += std::atan2(from.cross(to).z(), from.head<2>().dot(to.head<2>()));
    }
    found["mean_precession"] = angle / half;
    const auto [slow, fast] = std::minmax({tip_velocity(0).norm(), tip_velocity(half).norm()});
    const bool turns_back = rows("precession", 0) * rows("precession", half) < 0;
    found["pattern"] = slow < 1e-3 * fast ? "cusps" : turns_back ? "loops" : "waves";
    return found;
}

Outcomes outcomes_in_rows(const Run& run) {
    static const std::map<std::string_view, Outcomes (*)(const Rows&)> finders{
        {"sphere", sphere_outcomes},       {"incline", incline_outcomes}, {"atwood", atwood_outcomes},
        {"flywheel", flywheel_outcomes},   {"seesaw", seesaw_outcomes},   {"top", top_outcomes},
        {"turntable", turntable_outcomes}, {"spool", spool_outcomes},     {"ladder", ladder_outcomes},
        {"gyroscope", gyroscope_outcomes}};
    const auto finder = finders.find(run.scene().name);
    return finder == finders.end() ? toy_outcomes(run.scene().name, Rows(run)) : finder->second(Rows(run));
}

class Outcome : public testing::TestWithParam<std::string_view> {};

TEST_P(Outcome, IsWhatTheRowsShow) {
    const Scene& scene = scene_named(GetParam());
    std::vector<Settings> cases;
    for (const Preset& preset : scene.presets) cases.push_back(scene.settings_for(preset));
    Random random(11);
    // Few spheres come to rest, so they need more draws.
    for (int i = 0; i < (scene.name == "sphere" ? 200 : 50); ++i)
        cases.push_back(i % 2 == 0 ? random_settings(scene, random) : contested_settings(scene, random));
    std::map<std::string, int> checked;
    for (const Settings& settings : cases) {
        const auto motion = run(settings);
        for (const auto& [name, shown] : outcomes_in_rows(*motion)) {
            EXPECT_TRUE(cells_agree(outcome_of(*motion, name), shown, 1e-6))
                << name << "\n    spinlab-cli " << call_for(settings);
            checked[name] += shown == Cell() ? 0 : 1;
        }
    }
    for (const Column& outcome : scene.outcomes) EXPECT_GE(checked[outcome.name], 3) << outcome.name;
}

INSTANTIATE_TEST_SUITE_P(Catalogue, Outcome, testing::ValuesIn(names_of(catalogue())),
                         [](const auto& each) { return std::string(each.param); });

}  // namespace
}  // namespace spinlab::test
