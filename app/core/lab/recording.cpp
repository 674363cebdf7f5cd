#include "app/core/lab/recording.hpp"

#include <algorithm>
#include <tuple>

#include "app/core/lab/quantities.hpp"
#include "app/core/lab/readings.hpp"
#include "language/text.hpp"
#include "language/typed_text.hpp"

namespace spinlab {
namespace {

bool same_column(const TableColumn& a, const TableColumn& b) {
    const auto texts = [](const TableColumn& column) {
        return std::tie(column.heading, column.name, column.unit, column.run, column.letters);
    };
    const auto same_value = [](double x, double y) { return x == y || (is_blank(x) && is_blank(y)); };
    for (std::size_t row = 0; row < std::max(a.word_ends.size(), b.word_ends.size()); ++row) {
        if (a.word(row) != b.word(row)) return false;
    }
    return texts(a) == texts(b) && std::ranges::equal(a.values, b.values, same_value);
}

/// How the file was laid out does not count.
bool same_table(const Table* a, const Table* b) {
    return a == b || (a && b && a->runs == b->runs && std::ranges::equal(a->columns, b->columns, same_column));
}

/// The first reading, less the zero.
double tied_offset(const Match& match) {
    return (match.reversed ? -1 : 1) * match.tied_start / size_of_unit(match.unit);
}

std::string assumed_unit(const std::string& name, const TableColumn& column, const std::string& unit) {
    if (unit.empty() || size_of_unit(unit) != 1 || unit_meant(column.unit, unit) == unit) return {};
    if (column.unit.empty())
        return i18n("The file names no unit for %1, so it is taken to be %2.", {in_quotes(name), unit});
    return i18n("The file gives %1 in %2, but it is taken to be in %3.",
                {in_quotes(name), in_quotes(column.unit), unit});
}

}  // namespace

void Match::choose_unit(std::string_view chosen) {
    zero += tied_offset(*this);
    unit = chosen;
    zero -= tied_offset(*this);
    unit_is_guessed = false;
}

void Match::choose_direction(bool is_reversed) {
    zero += tied_offset(*this);
    reversed = is_reversed;
    zero -= tied_offset(*this);
    direction_is_guessed = false;
}

void Match::choose_zero(double reading) {
    zero = reading;
    tied_start = 0;
}

bool Match::operator==(const Match& other) const {
    const auto choices = [](const Match& each) {
        return std::tie(each.column, each.data, each.unit, each.zero, each.reversed);
    };
    return choices(*this) == choices(other);
}

void Recording::choose_time_unit(std::string_view chosen) {
    time_unit = chosen;
    time_unit_is_guessed = false;
}

bool Recording::operator==(const Recording& other) const {
    const auto choices = [](const Recording& each) {
        return std::tie(each.name, each.run, each.time, each.time_unit, each.time_zero, each.stretch.low,
                        each.stretch.high, each.matches);
    };
    return choices(*this) == choices(other) && same_table(table.get(), other.table.get());
}

std::vector<DataColumn> data_columns(const Table& table, std::size_t run) {
    std::vector<DataColumn> found;
    std::optional<std::size_t> x;
    std::optional<std::size_t> y;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        const TableColumn& column = table.columns[i];
        if (!column.run.empty() && (run >= table.runs.size() || column.run != table.runs[run])) continue;
        if (std::ranges::none_of(column.values, [](double value) { return std::isfinite(value); })) continue;
        found.push_back({i});
        if (quantity_of(column) != "m") continue;
        if (!x && axis_of(column.name) == 'x') x = i;
        if (!y && axis_of(column.name) == 'y') y = i;
    }
    if (x && y && table.columns[*x].unit == table.columns[*y].unit) found.push_back({*x, y});
    return found;
}

std::string name_of(const Table& table, const DataColumn& data) {
    const std::string& name = table.columns.at(data.index).name;
    return data.with ? i18n("distance along %1 and %2", {name, table.columns.at(*data.with).name}) : name;
}

std::vector<std::string> assumptions_in(const Recording& recording) {
    const Table& table = *recording.table;
    const TableColumn& time = table.columns.at(recording.time);
    std::vector<std::string> sentences{assumed_unit(time.name, time, recording.time_unit)};
    for (const Match& match : recording.matches)
        sentences.push_back(assumed_unit(name_of(table, match.data), table.columns.at(match.data.index), match.unit));
    std::erase(sentences, "");
    return sentences;
}

std::vector<Series> series_of(const Recording& recording, const Scene& scene) {
    require_forward(recording);
    const std::vector<Column> columns = scene.all_columns();
    const double second = size_of_unit(recording.time_unit);
    std::vector<Series> all;
    for (const Match& match : recording.matches) {
        auto [times, values] = readings_of(recording, match.data);
        Series& series = all.emplace_back();
        series.column = index_of_name(match.column, names_of(columns), i18n("%1 has no column", {scene.name}));
        series.begin = std::ranges::lower_bound(times, recording.stretch.low) - times.begin();
        series.end = std::ranges::upper_bound(times, recording.stretch.high) - times.begin();
        series.end = std::max(series.begin, series.end);
        const double scale = (match.reversed ? -1 : 1) * size_of_unit(match.unit);
        for (double& time : times) time = (time - recording.time_zero) * second;
        for (double& value : values) value = (value - match.zero) * scale;
        series.times = std::move(times);
        series.values = std::move(values);
    }
    return all;
}

}  // namespace spinlab
