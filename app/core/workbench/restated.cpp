#include "app/core/workbench/restated.hpp"

#include <regex>

#include "app/core/lessons/lesson_mechanism.hpp"
#include "app/core/workbench/fields.hpp"
#include "language/text.hpp"
#include "scenes/run.hpp"

namespace spinlab::workbench {
namespace {

struct Restatement {
    std::string_view scene;
    /// The track reaches as far as this column of the scene does: %1 behind the start, and %2 in all.
    std::string_view travel;
    std::vector<std::string_view> parts;
};

// clang-format off
const std::array<Restatement, 6>& restatements() {
    static const std::array<Restatement, 6> all{{
        {"incline", "custom_s", {
            R"~(slope = { kind = "track", from = [0, "%2 * sin(angle)"], heading = "-angle", path = [{ line = %2 }], mu = "mu", mu_s = "mu_s", rolling_resistance = "rolling_resistance" })~",
            R"~(wheel = { kind = "disc", on = "slope", along = %1, radius = "radius", beta = "beta", mass = "mass", speed = "v0", spin = "-spin" })~",
            R"~(finish = { kind = "gate", when = "wheel_s", reaches = "length", ends = true })~"}},
        {"atwood", "", {
            R"~(pulley = { kind = "disc", at = [0, 0], radius = "pulley_radius", mass = "pulley_mass", beta = "pulley_beta" })~",
            R"~(axle = { kind = "pin", joins = ["pulley"], friction = "axle_torque" })~",
            R"~(left = { kind = "point", at = ["-pulley_radius", "-drop - 2 * pulley_radius"], mass = "m1" })~",
            R"~(right = { kind = "point", at = ["pulley_radius", "-drop - 2 * pulley_radius"], mass = "m2" })~",
            R"~(cord = { kind = "rope", path = ["left", { over = "pulley", turn = "clockwise" }, "right"] })~",
            R"~(floor = { kind = "track", from = ["-3 * pulley_radius", "-2 * (drop + pulley_radius)"], to = ["3 * pulley_radius", "-2 * (drop + pulley_radius)"] })~",
            R"~(landing = { kind = "gate", event = "land", ends = true })~"}},
        {"flywheel", "", {
            R"~(wheel = { kind = "disc", at = [0, 0], radius = "wheel_radius", mass = "wheel_mass", beta = "wheel_beta" })~",
            R"~(axle = { kind = "pin", joins = ["wheel"], friction = "axle_torque" })~",
            R"~(weight = { kind = "point", at = ["drum_ratio * wheel_radius", "-1.5 * wheel_radius"], mass = "mass" })~",
            R"~(cord = { kind = "rope", path = [{ over = "wheel", turn = "clockwise", radius = "drum_ratio * wheel_radius" }, "weight"] })~",
            R"~(landing = { kind = "gate", when = "weight_y", reaches = "-1.5 * wheel_radius - drop", ends = true })~"}},
        {"seesaw", "", {
            R"~(ground = { kind = "track", from = ["-0.6 * plank_length", 0], to = ["0.6 * plank_length", 0] })~",
            R"~(plank = { kind = "rod", from = ["-plank_length / 2", "pivot_height"], length = "plank_length", mass = "plank_mass" })~",
            R"~(pivot = { kind = "pin", joins = ["plank"] })~",
            R"~(left = { kind = "point", at = ["-d1", "pivot_height"], mass = "m1", fixed_to = "plank" })~",
            R"~(right = { kind = "point", at = ["d2", "pivot_height"], mass = "m2", fixed_to = "plank" })~"}},
        {"spool", "x", {
            R"~(floor = { kind = "track", from = [-%1, 0], path = [{ line = %2 }], mu = "mu", mu_s = "mu_s" })~",
            R"~(spool = { kind = "disc", on = "floor", along = %1, radius = "radius", beta = "beta", mass = "mass", speed = "v0", spin = 0 })~",
            R"~(pull = { kind = "force", at = "spool", force = ["force * cos(pull_angle)", "force * sin(pull_angle)"], torque = "force * hub_ratio * radius" })~"}},
        {"ladder", "", {
            R"~(floor = { kind = "track", from = [0, 0], to = ["2 * length", 0], mu = "mu", mu_s = "mu_s" })~",
            R"~(wall = { kind = "track", from = [0, "1.1 * length"], to = [0, 0] })~",
            R"~(ladder = { kind = "rod", from = ["length * cos(angle)", 0], to = [0, "length * sin(angle)"], mass = "mass" })~",
            R"~(foot = { kind = "contact", between = ["ladder", "floor"] })~",
            R"~(top = { kind = "contact", between = ["ladder", "wall"] })~",
            R"~(landing = { kind = "gate", event = "land", ends = true })~"}}}};
    return all;
}
// clang-format on

/// Where the mechanism is not all that the scene is.
std::string difference_of(std::string_view scene) {
    if (scene == "incline") return i18n("Of the five bodies of the race, this is your wheel.");
    if (scene == "atwood") return i18n("Here the rope never slips on the pulley.");
    if (scene == "flywheel") return i18n("Here the run ends when the weight has fallen by its drop.");
    if (scene == "spool") return i18n("The force at the centre and the torque together do what the string does.");
    return {};
}

/// In whole half metres, with room to spare at both ends.
Range travel_of(const Settings& settings, std::string_view column) {
    const std::unique_ptr<Run> motion = run(settings);
    const std::vector<Column> columns = settings.scene().all_columns();
    const auto index = std::ranges::find(columns, column, &Column::name) - columns.begin();
    Range travel;
    for (const double t : motion->times_to_draw()) {
        const std::vector<Cell> row = motion->row(t);
        if (const auto* place = std::get_if<double>(&row.at(index)))
            travel = {std::min(travel.low, *place), std::max(travel.high, *place)};
    }
    return {std::floor(2 * travel.low - 0.5) / 2, std::ceil(2 * travel.high + 0.5) / 2};
}

Field slider_for(const Setting& setting, double value) {
    Field slider = table_field({{"value", {.type = Field::Type::number, .number = value}}});
    if (!setting.unit.empty()) put(slider, "unit", text_field(setting.unit));
    if (!setting.more) put(slider, "range", point_field({setting.slider.low, setting.slider.high}));
    put(slider, "label", text_field(setting.label));
    return slider;
}

}  // namespace

bool is_restated(const Topic& topic) {
    return is_builtin(topic) && std::ranges::count(restatements(), topic.name, &Restatement::scene) > 0;
}

Design restated(const Settings& settings) {
    const Topic& scene = settings.topic();
    const Restatement& own = *std::ranges::find(restatements(), scene.name, &Restatement::scene);
    const Range travel = own.travel.empty() ? Range() : travel_of(settings, own.travel);
    Design design{.duration = settings.duration};
    design.mechanism.title = scene.title;
    design.mechanism.watch = difference_of(scene.name);
    std::string formulas = "g";
    for (const std::string_view line : own.parts) {
        const std::string name(line.substr(0, line.find(' ')));
        Field part = parse_field(
            filled_in(std::string(line.substr(line.find('{'))), {exact(-travel.low), exact(travel.high - travel.low)}));
        if (part.find("mu_s") && settings.is_following("mu_s")) drop(part, {"mu_s"});
        for_each_text(part, [&](const Field& text, Meaning meaning) {
            formulas += meaning == Meaning::formula ? " " + text.text : "";
        });
        put(design.mechanism.parts, name, std::move(part));
    }
    for (const Setting& setting : scene.settings) {
        if (std::regex_search(formulas, std::regex("\\b" + setting.name + "\\b")))
            put(design.mechanism.sliders, setting.name, slider_for(setting, settings[setting.name]));
    }
    return design;
}

}  // namespace spinlab::workbench
