#include "app/lessons/recording/recording.hpp"

#include <algorithm>
#include <tuple>

#include "app/lessons/recording/quantities.hpp"
#include "app/lessons/recording/readings.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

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

/// The first reading, less the zero.
double tied_offset(const Match& match) { return (match.reversed ? -1 : 1) * match.tied_start / match.unit_size(); }

std::string assumed_unit(const std::string& name, const TableColumn& column, const std::string& unit, bool is_guessed) {
    const std::string_view written = unit_of(column);
    if (unit.empty() || (si_unit_of(unit) != unit && !is_guessed) || unit_meant(written, unit) == unit ||
        is_in_pixels(unit))
        return {};
    if (written.empty())
        return i18n("The file names no unit for %1, so it is taken to be %2.",
                    {in_quotes(name), unit == "°" ? i18n("degrees") : unit});
    return i18n("The file gives %1 in %2, but it is taken to be in %3.", {in_quotes(name), in_quotes(written), unit});
}

/// Loggers count from 1970, in one of these. Such a count of seconds has ten digits from 2001 to 2286.
std::string_view unit_of_timestamp(double time) {
    for (const std::string_view unit : {"ms", "µs", "ns"}) {
        if (const double seconds = time * size_of_unit(unit); seconds > 1e9 && seconds < 1e10) return unit;
    }
    return {};
}

}  // namespace

double Match::unit_size() const { return is_in_pixels(unit) ? scale.length / scale.pixels : size_of_unit(unit); }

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
    zero_source = ZeroSource::user;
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

void Recording::choose_scale(PixelScale chosen) {
    const double pixel = chosen.length / chosen.pixels;
    if (!(chosen.pixels > 0 && pixel > 1e-12 && pixel < 1e12))
        throw InputError(i18n("a scale needs a number of pixels and a length that are both above 0"));
    if (!(chosen.length_error >= 0)) throw InputError(i18n("an error cannot be negative"));
    scale = chosen;
    for (Match& match : matches) {
        match.zero += tied_offset(match);
        match.scale = chosen;
        match.zero -= tied_offset(match);
    }
}

void Recording::choose_error(const Setting& setting, double error) {
    if (!setting.choices.empty() || setting.whole)
        throw InputError(i18n("%1 is no measurement, so it takes no error", {setting.name}));
    if (!(error >= 0)) throw InputError(i18n("an error cannot be negative"));
    errors[setting.name] = error;
    if (error == 0) errors.erase(setting.name);
}

double Recording::clock_origin() const {
    const std::vector<double>& times = table->columns.at(time).values;
    const auto first = std::ranges::find_if(times, [](double each) { return std::isfinite(each); });
    return first != times.end() && std::abs(*first) * size_of_unit(time_unit) > 1e4 ? *first : 0;
}

void Recording::set_left_out(std::size_t row, bool is_left_out) {
    std::erase(left_out, row);
    if (is_left_out) left_out.insert(std::ranges::lower_bound(left_out, row), row);
}

bool Recording::has_pixels() const { return std::ranges::any_of(matches, is_in_pixels, &Match::unit); }

bool Recording::counts(std::size_t row, double at) const {
    return at >= stretch.low && at <= stretch.high && !std::ranges::binary_search(left_out, row);
}

bool is_same_table(const Table& one, const Table& other) {
    return one.runs == other.runs && std::ranges::equal(one.columns, other.columns, same_column);
}

bool Recording::operator==(const Recording& other) const {
    const auto choices = [](const Recording& each) {
        return std::tie(each.name, each.run, each.time, each.time_unit, each.time_zero, each.stretch.low,
                        each.stretch.high, each.matches, each.scale, each.left_out, each.errors, each.is_by_stopwatch,
                        each.other_trials, each.trial);
    };
    return choices(*this) == choices(other) &&
           (table == other.table || (table && other.table && is_same_table(*table, *other.table)));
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

bool is_own_table(const Table& table) {
    return std::ranges::count(table.columns, "rotational", &TableColumn::name) > 0;
}

Recording with_time(Recording recording, std::size_t time) {
    recording.time = time;
    const std::string_view written = unit_of(recording.table->columns.at(time));
    recording.time_unit = unit_meant(written, "s").value_or("s");
    recording.time_unit_is_guessed = written.empty();
    if (written.empty() && is_among(without_punctuation(recording.table->columns[time].name), "frame frames bild "))
        recording.time_unit = "1/30 s";
    recording.time_zero_is_guessed = !is_own_table(*recording.table);
    const std::vector<double> times = readings_of(recording, {time}).times;
    if (times.empty()) return recording;
    const auto [first, last] = std::ranges::minmax(times);
    recording.stretch = {first, last};
    if (written.empty() && !unit_of_timestamp(first).empty()) recording.choose_time_unit(unit_of_timestamp(first));
    // A table that only leaves out its first rows, as one of light gates does, keeps its clock.
    const bool clock_starts_at_zero = first > 0 && times.size() > 1 && first <= 3 * (times[1] - times[0]);
    recording.time_zero = clock_starts_at_zero ? 0 : first;
    return recording;
}

std::string chosen_run(const Recording& recording) {
    const std::vector<std::string>& runs = recording.table->runs;
    if (runs.size() < 2) return {};
    return i18n("The file has the runs %1. This is %2.",
                {listed(std::vector<std::string_view>(runs.begin(), runs.end())), in_quotes(runs.at(recording.run))});
}

std::vector<std::string> assumptions_in(const Recording& recording) {
    const Table& table = *recording.table;
    const TableColumn& time = table.columns.at(recording.time);
    std::vector<std::string> sentences = table.notes;
    if (recording.other_trials.empty()) sentences.push_back(chosen_run(recording));
    if (recording.is_by_stopwatch)
        sentences.push_back(i18n("The times are taken to count from the release, with the body at rest at 0."));
    sentences.push_back(assumed_unit(time.name, time, recording.time_unit, recording.time_unit_is_guessed));
    if (recording.time_unit_is_guessed && is_in_frames(recording.time_unit))
        sentences.back() = i18n("%1 counts frames. Choose the time's unit if the video does not have 30 a second.",
                                {in_quotes(time.name)});
    bool may_be_pixels = false;
    for (const Match& match : recording.matches) {
        const TableColumn& column = table.columns.at(match.data.index);
        sentences.push_back(assumed_unit(name_of(table, match.data), column, match.unit, match.unit_is_guessed));
        if (wrapping_of(column))
            sentences.push_back(
                i18n("%1 starts again after each turn, and is counted on instead.", {in_quotes(column.name)}));
        may_be_pixels = may_be_pixels || (match.unit_is_guessed && (match.unit == "cm" || match.unit == "mm"));
    }
    if (may_be_pixels)
        sentences.push_back(
            i18n("If the lengths are really in pixels, the result is wrong until you give their scale."));
    if (recording.has_pixels() && !recording.scale)
        sentences.push_back(i18n("Pixels need a scale: give one known length."));
    std::erase(sentences, "");
    return sentences;
}

Series series_of(const Recording& recording, const Match& match) {
    require_forward(recording);
    const Readings readings = readings_of(recording, match.data);
    const double second = size_of_unit(recording.time_unit);
    const double size = (match.reversed ? -1 : 1) * match.unit_size();
    Series series;
    for (std::size_t i = 0; i < readings.times.size(); ++i) {
        const Series::Point point{(readings.times[i] - recording.time_zero) * second,
                                  (readings.values[i] - match.zero) * size, readings.rows[i]};
        if (std::ranges::binary_search(recording.left_out, point.row)) {
            series.left_out.push_back(point);
            continue;
        }
        series.times.push_back(point.time);
        series.values.push_back(point.value);
        series.rows.push_back(point.row);
        if (readings.times[i] < recording.stretch.low) ++series.begin;
        if (readings.times[i] <= recording.stretch.high) ++series.end;
    }
    series.end = std::max(series.begin, series.end);
    return series;
}

std::vector<Series> series_of(const Recording& recording, const Scene& scene) {
    require_forward(recording);
    const std::vector<Column> columns = scene.all_columns();
    std::vector<Series> all;
    for (const Match& match : recording.matches) {
        all.push_back(series_of(recording, match));
        all.back().column = index_of_name(match.column, names_of(columns), i18n("%1 has no column", {scene.name}));
    }
    return all;
}

}  // namespace spinlab
