#include <algorithm>
#include <cmath>

#include "scenes/language/text.hpp"
#include "tests/support/faults.hpp"

namespace spinlab::test {
namespace {

bool fits(const Cell& cell, const Column& column) {
    if (const auto* number = std::get_if<double>(&cell)) {
        return column.words.empty() && std::isfinite(*number) && (!column.counts || *number == std::round(*number));
    }
    const auto* word = std::get_if<std::string_view>(&cell);
    return word == nullptr || std::ranges::count(column.words, *word, &Word::name) == 1;
}

void check_cells(Faults& faults, const std::vector<Cell>& cells, const std::vector<Column>& columns,
                 const std::string& where) {
    if (cells.size() != columns.size()) {
        faults.push_back("there is not one cell for each column " + where);
        return;
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (!fits(cells[i], columns[i])) faults.push_back(columns[i].name + " holds what it may not " + where);
    }
}

bool declared(const Event& event, const Scene& scene) {
    return std::ranges::any_of(scene.events, [&](const EventKind& kind) { return kind.word.name == event.name; }) &&
           (scene.parts.empty() || std::ranges::count(scene.parts, event.part, &Word::name) == 1);
}

bool sound(const Vector3& point) { return point.allFinite(); }
bool sound(const Quaternion& turn) { return std::abs(turn.norm() - 1) < 1e-9; }
bool sound(const TrackPoint& point) { return sound(point.at); }
bool sound(const Shape& shape) {
    return sound(shape.centre) && sound(shape.size) && shape.size.minCoeff() >= 0 && sound(shape.attitude);
}
bool sound(const Arrow& arrow) { return sound(arrow.from) && sound(arrow.value) && std::isfinite(arrow.curl); }
bool sound(const RigidBody& body) {
    return std::ranges::all_of(body.loads, [](const Arrow& load) { return sound(load); });
}
bool sound(const Label& label) { return sound(label.at) && sound(label.side); }
bool sound(const Gauge& gauge) { return std::isfinite(gauge.used) && std::isfinite(gauge.limit); }
bool sound(const Handle& handle) { return sound(handle.at) && sound(handle.per_unit) && std::isfinite(handle.radius); }
bool sound(const Ground& ground) {
    return sound(ground.origin) && sound(ground.attitude) && (!ground.size || ground.size->allFinite());
}
bool sound(const Line& line) {
    return std::ranges::all_of(line.points, [](const Vector3& point) { return sound(point); });
}
template <typename Item>
bool sound(const std::optional<Item>& item) {
    return !item || sound(*item);
}
template <typename Item>
bool sound(const std::vector<Item>& items) {
    return std::ranges::all_of(items, [](const Item& item) { return sound(item); });
}
template <typename... Items>
bool all_sound(const Items&... items) {
    return (sound(items) && ...);
}

}  // namespace

Faults table_faults(const Run& run) {
    Faults faults;
    const std::vector<Column> columns = run.scene().all_columns();
    for (const double t : times_to_check(run)) check_cells(faults, run.row(t), columns, "at t = " + exact(t));
    check_cells(faults, run.outcomes(), run.scene().outcomes, "among the outcomes");
    double last = 0;
    for (const Event& event : run.events()) {
        const std::string name = filled_in("the event %1 of %2", {event.name, event.part});
        if (!declared(event, run.scene())) faults.push_back(name + " is not declared");
        if (event.t < last || event.t > run.end()) faults.push_back(name + " is out of order");
        last = event.t;
    }
    return faults;
}

Faults picture_faults(const Run& run) {
    Faults faults;
    for (int viewpoint = 0; viewpoint < std::max<int>(1, static_cast<int>(run.scene().viewpoints.size()));
         ++viewpoint) {
        const Stage stage = run.stage(viewpoint);
        if (!all_sound(stage.ground, stage.shapes, stage.lines, stage.labels, stage.tracks, stage.landmarks,
                       stage.lean)) {
            faults.emplace_back("the stage cannot be drawn");
        }
        for (const double t : times_to_check(run)) {
            const Picture now = run.picture(t, viewpoint);
            const auto drags_a_setting = [&](const Handle& handle) {
                return run.scene().find_setting(handle.setting) != nullptr;
            };
            if (now.shapes.empty() || !std::ranges::all_of(now.handles, drags_a_setting) ||
                !all_sound(now.shapes, now.lines, now.arrows, now.bodies, now.labels, now.gauges, now.handles,
                           now.focus)) {
                faults.push_back("the picture cannot be drawn at t = " + exact(t));
            }
        }
    }
    return faults;
}

}  // namespace spinlab::test
