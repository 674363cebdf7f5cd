// A first choice of which column is the time, and which match which of the scene's.

#include <algorithm>
#include <array>

#include "app/core/lab/quantities.hpp"
#include "app/core/lab/readings.hpp"
#include "language/text.hpp"
#include "language/typed_text.hpp"

namespace spinlab {
namespace {

struct ColumnPair {
    const Column* column;
    DataColumn data;
};

double extent_of(const TableColumn& column) {
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (const double value : column.values) {
        if (!std::isfinite(value)) continue;
        low = std::min(low, value);
        high = std::max(high, value);
    }
    return high - low;
}

/// One that is called so, or else one that never falls. If there is neither, the first will be refused.
std::size_t time_among(const Table& table, const std::vector<DataColumn>& choices) {
    for (const DataColumn& data : choices) {
        if (quantity_of(table.columns[data.index]) == "s") return data.index;
    }
    for (const DataColumn& data : choices) {
        const TableColumn& column = table.columns[data.index];
        if (quantity_of(column).empty() && !backward_row(column) && extent_of(column) > 0) return data.index;
    }
    return choices.front().index;
}

/// Those of one unit, with the last lane's first if each of the scene's parts has its own.
std::vector<const Column*> columns_in(std::string_view unit, const Scene& scene) {
    std::vector<const Column*> found;
    for (const Column& column : scene.columns) {
        if (column.unit == unit && column.words.empty()) found.push_back(&column);
    }
    const auto is_of_a_lane = [&](const Column* column) {
        return std::ranges::any_of(
            scene.parts, [&](const Word& part) { return column->name.starts_with(std::string(part.name) + "_"); });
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

/// Both lists are of one quantity.
std::vector<ColumnPair> pairs_among(const Table& table, const std::vector<const Column*>& columns,
                                    const std::vector<DataColumn>& choices) {
    if (columns.empty() || choices.empty()) return {};
    if (auto pairs = pairs_by_axis(table, columns, choices); !pairs.empty()) return pairs;
    if (choices.back().with) return {{columns.front(), choices.back()}};
    for (const Column* column : columns) {
        for (const DataColumn& data : choices) {
            if (lower_case(table.columns[data.index].name) == column->name) return {{column, data}};
        }
    }
    // Of a sensor's axes, the motion is along the one that changes most. Their absolute value has lost its sign.
    const auto along_axis = [&](const DataColumn& data) {
        const TableColumn& column = table.columns[data.index];
        return axis_of(column.name) != 0 ? extent_of(column) : 0;
    };
    const auto whole =
        std::ranges::find(choices, "v", [&](const DataColumn& data) { return table.columns[data.index].name; });
    return {{columns.front(), whole != choices.end() ? *whole : std::ranges::max(choices, {}, along_axis)}};
}

std::vector<ColumnPair> pairs_for(const Table& table, const std::vector<DataColumn>& choices, const Scene& scene) {
    std::vector<ColumnPair> pairs;
    const auto add = [&](std::string_view unit) {
        std::vector<DataColumn> alike = choices;
        std::erase_if(alike, [&](const DataColumn& data) { return quantity_of(table.columns[data.index]) != unit; });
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
    std::vector<DataColumn> unknown = choices;
    std::erase_if(unknown, [&](const DataColumn& data) {
        return !quantity_of(table.columns[data.index]).empty() || !table.columns[data.index].unit.empty();
    });
    for (const std::string_view unit : {"m", "rad", "rad/s"}) {
        const std::vector<const Column*> columns = columns_in(unit, scene);
        if (!unknown.empty() && !columns.empty()) return {{columns.front(), unknown.front()}};
    }
    return {};
}

}  // namespace

Recording proposed_recording(std::string name, std::shared_ptr<const Table> table, std::size_t run,
                             const Settings& settings) {
    std::vector<DataColumn> choices = data_columns(*table, run);
    if (choices.size() < 2)
        throw InputError(i18n("%1 needs two columns of numbers: the time, and what was measured", {name}));
    const std::size_t time = time_among(*table, choices);
    Recording recording = with_time({.name = std::move(name), .table = std::move(table), .run = run}, time);
    std::erase_if(choices, [&](const DataColumn& data) { return data.index == time || data.with == time; });
    for (const auto& [column, data] : pairs_for(*recording.table, choices, settings.scene()))
        recording.matches.push_back(proposed_match(recording, *column, data, settings));
    return recording;
}

}  // namespace spinlab
