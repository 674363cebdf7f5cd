#include "app/lab/models/lab_models.hpp"

#include <algorithm>

#include "app/lab/analysis/course.hpp"
#include "app/lab/analysis/measured_columns.hpp"
#include "app/lab/models/filmed_track.hpp"
#include "app/lessons/recording/quantities.hpp"
#include "app/lessons/recording/readings.hpp"
#include "app/lessons/recording/straight_line.hpp"

namespace spinlab {
namespace {

double times_default(const Settings& settings, std::string_view name) {
    return settings[name] / settings.topic().find_setting(name)->initial;
}

const LabModel* lab_model_named(std::string_view scene) {
    static const std::vector<LabModel> all{
        {"incline",
         {"beta"},
         {},
         {},
         "length",
         "mu",
         "angle",
         [](Settings& now) { now.set("spin", now["v0"] / now["radius"]); }},
        {"flywheel", {"wheel_mass"}, {}, {}, "drop"},
        {"atwood", {"pulley_mass"}, {}, {}, "drop"},
        {"sphere", {"height", "restitution"}},
        {.scene = "top",
         .unknowns = {"iy", "iz"},
         .start = {"lx", "ly", "lz"},
         .sized = {"iy", "iz", "lx", "ly", "lz"},
         .size = [](const Settings& now) { return times_default(now, "ix"); }},
        {.scene = "spin_down",
         .unknowns = {"tau"},
         .start = {"omega0"},
         .columns = {"wheel_angle", "wheel_omega", "wheel_alpha"},
         .sized = {"tau", "b"},
         .size = [](const Settings& now) { return times_default(now, "I"); }},
        {"rough_block", {"mu"}, {}, {"block_s", "block_v", "block_a"}, "length", {}, "angle"},
        {"cart", {"mu"}, {}, {"cart_s", "cart_v", "cart_a", "pulley_angle", "pulley_omega", "rope_tension1"}, "drop"},
        {"rolling_wheel", {"beta"}, {}, {"wheel_angle", "wheel_omega", "wheel_alpha"}, "length", "mu"},
        {"pendulum", {"L", "b"}, {"theta"}, {"bob_x", "bob_y", "bob_vx", "string_angle", "string_omega"}},
        {.scene = "swinging_body",
         .unknowns = {"I", "b"},
         .start = {"theta"},
         .columns = {"body_angle", "body_omega", "body_alpha"},
         .sized = {"I", "b", "tau"},
         .size = [](const Settings& now) { return times_default(now, "m") * std::pow(times_default(now, "d"), 2); }},
        {"torsion_pendulum", {"D"}, {"theta", "b"}, {"bar_angle", "bar_omega", "bar_alpha"}},
        {"falling_filter", {"c"}, {}, {"s", "v", "a"}, "drop"},
        {.scene = "driven_wheel",
         .unknowns = {"D", "b", "tau"},
         .start = {"theta", "omega0", "phase"},
         .columns = {"angle", "wheel_omega", "wheel_alpha"},
         .sized = {"D", "b", "tau"},
         .size = [](const Settings& now) { return times_default(now, "I"); }},
        {"curved_track", {"beta", "c"}, {}, {filmed_x, filmed_y}, {}, "mu"}};
    const auto found = std::ranges::find(all, scene, &LabModel::scene);
    return found == all.end() ? nullptr : &*found;
}

Course course_in(const Recording& recording, const DataColumn& data, bool is_position) {
    const Readings readings = counted_readings(recording, data);
    return course_of({readings.times, readings.values, is_position});
}

/// A gyroscope shows a swing about more than one of its axes.
bool tumbles(const Recording& recording) {
    const auto swings = [&](const DataColumn& data) {
        const TableColumn& column = recording.table->columns[data.index];
        if (quantity_of(column) != "rad/s" || axis_of(column.name) == 0) return 0.0;
        const Readings spin = counted_readings(recording, data);
        return spin.values.empty() ? 0 : std::ranges::max(spin.values) - std::ranges::min(spin.values);
    };
    std::vector<double> ranges;
    for (const DataColumn& data : data_columns(*recording.table, recording.run)) ranges.push_back(swings(data));
    const double widest = std::ranges::max(ranges);
    return std::ranges::count_if(ranges, [&](double range) { return range > widest / 3; }) > 1;
}

std::vector<std::string_view> scenes_for_turning(const Recording& recording, Course course) {
    if (tumbles(recording)) return {"top"};
    if (course == Course::slows_down) return {"spin_down"};
    if (course == Course::speeds_up) return {"rolling_wheel", "flywheel", "atwood", "cart"};
    return {"swinging_body", "pendulum", "torsion_pendulum", "driven_wheel"};
}

std::vector<std::string_view> scenes_for_travel(const Recording& recording, const DataColumn& data, Course course) {
    if (course == Course::bounces || (data.with && course_in(recording, {*data.with}, true) == Course::bounces))
        return {"sphere"};
    const auto line = data.with ? line_through(counted_points(recording, data)) : std::nullopt;
    if (course == Course::swings)
        return line ? std::vector<std::string_view>{"pendulum", "curved_track"}
                    : std::vector<std::string_view>{"pendulum"};
    if (line && line->is_curved()) return {"curved_track"};
    return {"incline", "rough_block", "cart", "atwood", "flywheel", "falling_filter"};
}

}  // namespace

const LabModel* lab_model_of(const Topic& topic) {
    return lab_model_named(has_filmed_track(topic) ? "curved_track" : topic.name);
}

double likely_factor(const Settings& settings, std::string_view name) {
    const LabModel* model = lab_model_of(settings.topic());
    const double size = model && std::ranges::count(model->sized, name) > 0 ? model->size(settings) : 1;
    return size > 0 && std::isfinite(size) ? size : 1;
}

std::vector<const LabModel*> models_for(const Recording& recording) {
    const std::optional<DataColumn> data = main_measurement(recording);
    if (!data) return {};
    const std::string_view quantity = quantity_of(recording.table->columns[data->index]);
    const Course course = course_in(recording, *data, quantity.empty() || is_position(quantity));
    std::vector<const LabModel*> models;
    for (const std::string_view scene : quantity.starts_with("rad") ? scenes_for_turning(recording, course)
                                                                    : scenes_for_travel(recording, *data, course))
        models.push_back(lab_model_named(scene));
    return models;
}

}  // namespace spinlab
