// A first choice of which columns match which of the scene's.

#include <algorithm>

#include <utility>
#include "app/lab/analysis/course.hpp"
#include "app/lab/models/filmed_track.hpp"
#include "app/lab/models/lab_models.hpp"
#include "app/lab/models/proposals.hpp"
#include "app/lessons/recording/quantities.hpp"
#include "app/lessons/recording/readings.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

struct ColumnPair {
    const Column* column;
    DataColumn data;
};

/// Those of one unit, with the last lane's first if each of the scene's parts has its own.
std::vector<const Column*> columns_in(std::string_view unit, const Scene& scene) {
    std::vector<const Column*> found;
    const LabModel* model = lab_model_of(scene);
    for (const Column& column : scene.columns) {
        const bool is_offered = !model || model->columns.empty() || std::ranges::count(model->columns, column.name) > 0;
        if (column.unit == unit && column.words.empty() && is_offered) found.push_back(&column);
    }
    const auto is_of_a_lane = [&](const Column* column) {
        return std::ranges::count(scene.parts, column->part, &Word::name) > 0;
    };
    if (std::ranges::all_of(found, is_of_a_lane)) std::ranges::reverse(found);
    return found;
}

/// x with x, y with y and z with z, where the data move along them.
std::vector<ColumnPair> pairs_by_axis(const Table& table, const std::vector<const Column*>& columns,
                                      const std::vector<DataColumn>& choices) {
    std::vector<ColumnPair> pairs;
    if (std::ranges::none_of(columns, [](const Column* column) { return axis_of(column->name) == 'y'; })) return pairs;
    double widest = 0;
    for (const DataColumn& data : choices) widest = std::max(widest, extent_of(table.columns[data.index]));
    for (const char axis : {'x', 'y', 'z'}) {
        const auto data = std::ranges::find_if(
            choices, [&](const DataColumn& each) { return axis_of(table.columns[each.index].name) == axis; });
        if (data == choices.end() || extent_of(table.columns[data->index]) <= widest / 5) continue;
        // A sensor turns with its body, and the body's own axes come after the room's.
        const Column* best = nullptr;
        for (const Column* column : columns) {
            if (axis_of(column->name) == axis && (!best || best->name != table.columns[data->index].name))
                best = column;
        }
        if (best) pairs.push_back({best, *data});
    }
    return pairs;
}

/// What is measured with no axis is the first body's motion along its track, if it has one.
const Column* along_track(const std::vector<const Column*>& columns) {
    const std::string& body = columns.front()->part;
    const auto found = std::ranges::find_if(columns, [&](const Column* each) {
        return each->name == body + "_s" || each->name == body + "_v" || each->name == body + "_a";
    });
    return found == columns.end() ? columns.front() : *found;
}

/// Both lists are of one quantity.
std::vector<ColumnPair> pairs_among(const Table& table, const std::vector<const Column*>& columns,
                                    const std::vector<DataColumn>& choices) {
    if (columns.empty() || choices.empty()) return {};
    if (auto pairs = pairs_by_axis(table, columns, choices); !pairs.empty()) return pairs;
    if (choices.back().with) return {{along_track(columns), choices.back()}};
    for (const Column* column : columns) {
        for (const DataColumn& data : choices) {
            if (lower_case(table.columns[data.index].name) == column->name) return {{column, data}};
        }
    }
    const DataColumn clearest = clearest_of(table, choices);
    return {{axis_of(table.columns[clearest.index].name) == 0 ? along_track(columns) : columns.front(), clearest}};
}

/// A place that bounces is the scene's height z, and so is a video's y if it has no x.
std::optional<ColumnPair> height_in_video(const Recording& recording, const std::vector<DataColumn>& lengths,
                                          const Scene& scene) {
    const auto along = [&](char axis) {
        return std::ranges::find_if(lengths, [&](const DataColumn& data) {
            return !data.with && axis_of(recording.table->columns[data.index].name) == axis;
        });
    };
    const auto height = std::ranges::find(scene.columns, "z", &Column::name);
    if (height == scene.columns.end() || lengths.empty() || along('z') != lengths.end()) return std::nullopt;
    const bool has_y = along('y') != lengths.end();
    const DataColumn data = has_y ? *along('y') : lengths.front();
    const Readings readings = counted_readings(recording, data);
    const bool is_height =
        (has_y && along('x') == lengths.end()) || course_of({readings.times, readings.values}) == Course::bounces;
    return is_height ? std::optional(ColumnPair{&*height, data}) : std::nullopt;
}

std::vector<ColumnPair> pairs_for(const Recording& recording, const Scene& scene) {
    const Table& table = *recording.table;
    const std::vector<DataColumn> choices = measured_columns(recording);
    if (const auto height = height_in_video(recording, measuring("m", table, choices), scene)) return {*height};
    std::vector<ColumnPair> pairs;
    const auto add = [&](std::string_view unit) {
        std::vector<DataColumn> alike = measuring(unit, table, choices);
        // One part of the velocity is not the speed along a slope.
        if (unit.starts_with("m/") && !pairs.empty() && pairs.front().data.with)
            std::erase_if(alike, [&](const DataColumn& data) { return axis_of(table.columns[data.index].name) != 0; });
        std::ranges::copy(pairs_among(table, columns_in(unit, scene), alike), std::back_inserter(pairs));
    };
    for (const std::string_view unit : {"m", "rad", "m/s", "rad/s"}) {
        if (pairs.size() < 2) add(unit);
    }
    // These are mostly derived from the others, and noisy.
    for (const std::string_view unit : {"m/s²", "rad/s²", "N"}) {
        if (pairs.empty()) add(unit);
    }
    if (!pairs.empty()) return pairs;
    if (place_or_angle(recording, scene)) return {};
    const std::vector<DataColumn> unknown = measuring("", table, choices);
    for (const std::string_view unit : {"m", "rad", "rad/s"}) {
        const std::vector<const Column*> columns = columns_in(unit, scene);
        if (!unknown.empty() && !columns.empty()) return {{columns.front(), unknown.front()}};
    }
    return {};
}

/// A ball is faster where it is lower, unless the video's y counts downward.
bool counts_downward(const Recording& recording, const DataColumn& plane) {
    const std::vector<Vector2> points = counted_points(recording, plane);
    const std::vector<double> times = counted_readings(recording, plane).times;
    const std::size_t step = 1 + points.size() / 50;
    double mean = 0;
    for (const Vector2& point : points) mean += point.y() / static_cast<double>(points.size());
    double trend = 0;
    for (std::size_t i = 0; i < points.size() && points.size() > 1; ++i) {
        const std::size_t before = i - std::min(i, step);
        const std::size_t after = std::min(i + step, points.size() - 1);
        const double time = times[after] - times[before];
        if (time > 0) trend += (points[i].y() - mean) * (points[after] - points[before]).norm() / time;
    }
    return trend > 0;
}

/// The track is built where the points are, so they keep their own zeros.
std::vector<Match> matches_on_filmed_track(const Recording& recording, const Settings& settings) {
    const std::vector<DataColumn> choices = measured_columns(recording);
    const auto plane = std::ranges::find_if(choices, [](const DataColumn& data) { return data.with.has_value(); });
    if (plane == choices.end()) return {};
    std::vector<Match> matches;
    for (const auto& [name, index] : {std::pair(filmed_x, plane->index), {filmed_y, plane->with.value_or(0)}}) {
        Match& match = matches.emplace_back(
            proposed_match(recording, named(name, settings.scene().columns, ""), {index}, settings));
        match.choose_direction(false);
        match.choose_zero(0);
    }
    matches.back().reversed = counts_downward(recording, *plane);
    return matches;
}

}  // namespace

Recording with_proposed_matches(Recording recording, const Settings& settings) {
    const std::vector<Match> before = std::exchange(recording.matches, {});
    std::erase_if(recording.errors, [&](const auto& entry) { return !settings.topic().find_setting(entry.first); });
    if (has_filmed_track(settings.topic())) {
        recording.matches = matches_on_filmed_track(recording, settings);
    } else {
        for (const auto& [column, data] : pairs_for(recording, settings.scene()))
            recording.matches.push_back(proposed_match(recording, *column, data, settings));
    }
    for (Match& match : recording.matches) {
        const auto chosen = std::ranges::find_if(before, [&](const Match& old) {
            const bool is_same_data = old.data.index == match.data.index || old.data.with == match.data.index;
            return is_same_data && si_unit_of(old.unit) == si_unit_of(match.unit);
        });
        if (chosen == before.end()) continue;
        match.choose_unit(chosen->unit);
        match.unit_is_guessed = chosen->unit_is_guessed;
    }
    for (Recording& other : recording.other_trials) {
        if (!std::ranges::equal(other.matches, recording.matches, {}, &Match::column, &Match::column))
            other = with_proposed_matches(other, settings);
    }
    return recording;
}

Recording proposed_recording(std::string name, std::shared_ptr<const Table> table, std::size_t run,
                             const Settings& settings) {
    return with_proposed_matches(timed_recording(std::move(name), std::move(table), run), settings);
}

// How far a pendulum swings changes its period a little, so a wrong guess would give a wrong length that fits as well.
std::optional<DataColumn> place_or_angle(const Recording& recording, const Scene& scene) {
    const LabModel* model = lab_model_of(scene);
    const auto data = main_measurement(recording);
    if (!model || model->columns.empty() || !data || !quantity_of(recording.table->columns[data->index]).empty())
        return std::nullopt;
    const Readings readings = counted_readings(recording, *data);
    const bool may_be_both = !columns_in("m", scene).empty() && !columns_in("rad", scene).empty();
    return may_be_both && course_of({readings.times, readings.values}) == Course::swings ? data : std::nullopt;
}

const Column& first_column_in(std::string_view unit, const Scene& scene) { return *columns_in(unit, scene).at(0); }

}  // namespace spinlab
