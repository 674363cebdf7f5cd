#include "app/tables/headings.hpp"

#include <algorithm>
#include <array>

#include "app/tables/units.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::tables {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool is_bracketed(std::string_view cell) {
    return (cell.starts_with('(') && cell.ends_with(')')) || (cell.starts_with('[') && cell.ends_with(']'));
}

/// Chinese and Japanese keyboards give full-width ones.
void narrow_brackets(std::string& text) {
    for (const auto& [wide, narrow] : {std::pair<std::string_view, std::string_view>{"（", "("}, {"）", ")"}}) {
        for (std::size_t at = text.find(wide); at != nowhere; at = text.find(wide, at))
            text.replace(at, wide.size(), narrow);
    }
}

/// Where the bracket that closes at `close` opens.
std::size_t opening_bracket(std::string_view text, std::size_t close) {
    int depth = 0;
    for (std::size_t i = close + 1; i-- > 0;) {
        if (text[i] == ')' || text[i] == ']') ++depth;
        if ((text[i] == '(' || text[i] == '[') && --depth == 0) return i;
    }
    return nowhere;
}

/// What may be a run's name before the rest, as in "Latest: Time (s)".
std::string_view run_before(std::string_view heading) {
    const std::size_t colon = heading.substr(0, heading.find_last_of("([")).rfind(':');
    return colon == nowhere || colon + 1 == heading.size() ? "" : heading.substr(0, colon + 1);
}

/// What may be a run's name after the rest, as in "Time (s) Run #1" or "Count Run #1".
std::string_view run_after(std::string_view heading) {
    if (const std::size_t close = heading.find_last_of(")]"); close != nowhere) return heading.substr(close + 1);
    const std::size_t sign = heading.rfind(" #");
    const std::size_t space = sign == nowhere ? nowhere : heading.substr(0, sign).rfind(' ');
    return space == nowhere ? "" : heading.substr(space);
}

/// Takes "x (m)", "x [m]", "x / m" or "x in m" apart.
void set_name_and_unit(TableColumn& column, std::string_view text) {
    column.name = text = trimmed(text);
    const auto split_at = [&](std::size_t name_length, std::string_view unit) {
        column.name = trimmed(text.substr(0, name_length));
        column.unit = trimmed(unit);
    };
    if (text.ends_with(')') || text.ends_with(']')) {
        const std::size_t open = opening_bracket(text, text.size() - 1);
        if (open != nowhere && open > 0) split_at(open, text.substr(open + 1, text.size() - open - 2));
        return;
    }
    for (const std::string_view link : {" in ", "/"}) {
        const std::size_t at = text.find(link);
        if (at == nowhere || at == 0 || !is_unit(trimmed(text.substr(at + link.size())))) continue;
        split_at(at, text.substr(at + link.size()));
        return;
    }
}

/// A run has at least two columns, which tells its name from a colon or a remark in one heading.
TableColumn column_named(std::string_view heading, const std::vector<std::string>& all) {
    TableColumn column;

    const std::string_view before = run_before(heading);
    const std::string_view after = run_after(heading);
    const auto starts_alike = [&](const std::string& other) { return other.starts_with(before); };
    const auto ends_alike = [&](const std::string& other) { return other.ends_with(after); };
    if (!before.empty() && std::ranges::count_if(all, starts_alike) > 1) {
        column.run = trimmed(before.substr(0, before.size() - 1));
        heading.remove_prefix(before.size());
    } else if (after.starts_with(' ') && std::ranges::count_if(all, ends_alike) > 1) {
        column.run = trimmed(after);
        heading.remove_suffix(after.size());
    }
    set_name_and_unit(column, heading);
    return column;
}

/// Each column's run, where runs stand side by side under a row of their names or only repeat their columns.
std::vector<std::string> runs_side_by_side(const HeaderRows& header) {
    const std::vector<std::string>& names = header.names;
    std::vector<std::string> runs = header.runs;
    runs.resize(names.size());
    const auto written = [](const std::string& cell) { return !cell.empty(); };
    const auto repeated = [&](const std::string& name) { return written(name) && std::ranges::count(names, name) > 1; };
    if (std::ranges::all_of(runs, written) && std::ranges::count(runs, runs.front()) > 1) return runs;
    if (std::ranges::none_of(names, repeated)) return std::vector<std::string>(names.size());
    if (std::ranges::count_if(runs, written) < 2) runs.assign(names.size(), "");

    const auto first = std::ranges::find_if(names, written);
    if (!repeated(*first)) {  // The runs share their first column.
        for (std::size_t i = 1; i < runs.size(); ++i) {
            if (runs[i].empty()) runs[i] = runs[i - 1];
        }
        return runs;
    }
    int count = 0;
    for (auto start = first; start != names.end();) {
        const auto end = std::find(start + 1, names.end(), *first);
        const std::span cells(runs.begin() + (start - names.begin()), runs.begin() + (end - names.begin()));
        const auto label = std::ranges::find_if(cells, written);
        const std::string number = std::to_string(++count);
        std::ranges::fill(cells, label == cells.end() ? i18n("Run %1", {number}) : *label);
        start = end;
    }
    return runs;
}

/// From the row of units. The name may have said the same already.
void add_unit(TableColumn& column, std::string_view cell, const Source& place) {
    const std::string unit(is_bracketed(cell) ? cell.substr(1, cell.size() - 2) : cell);
    if (!are_different_units(column.unit, unit)) return;
    if (!known_unit(column.unit).empty() && !known_unit(unit).empty()) {
        place.refuse(place.first_line, i18n("%1 has another unit under it, %2. Remove the wrong one",
                                            {in_quotes(column.heading), in_quotes(unit)}));
    }
    column.unit = unit;
    column.heading += " (" + unit + ")";
}

}  // namespace

bool is_unit(std::string_view cell) {
    constexpr auto known = std::to_array<std::string_view>(
        {"s",  "ms", "µs", "μs", "us", "sec",     "min",    "h",      "m",   "cm",  "mm",      "µm", "μm",
         "um", "nm", "km", "in", "ft", "rad",     "°",      "deg",    "rev", "rpm", "Hz",      "g",  "kg",
         "N",  "J",  "W",  "Nm", "%",  "seconds", "meters", "metres", "px",  "-",   "degrees", "V"});
    if (is_bracketed(cell)) return true;
    // A compound unit is judged by its first factor.
    const std::size_t end = std::min({cell.find_first_of("/^* "), cell.find("²"), cell.find("·")});
    return std::ranges::find(known, cell.substr(0, end)) != known.end() && cell.size() <= 12;
}

std::vector<TableColumn> columns_under(const HeaderRows& header, const Source& place) {
    const std::vector<std::string> runs = runs_side_by_side(header);
    std::vector<std::string> names = header.names;
    std::ranges::for_each(names, narrow_brackets);
    std::vector<TableColumn> columns;
    for (std::size_t i = 0; i < header.names.size(); ++i) {
        TableColumn& column = columns.emplace_back(column_named(names[i], names));
        column.heading = header.names[i];
        if (column.heading.empty()) continue;
        if (i < header.units.size() && !header.units[i].empty() && header.units[i] != "-")
            add_unit(column, header.units[i], place);
        if (runs[i].empty()) continue;
        column.run = runs[i];
        column.heading = column.run + ": " + column.heading;
    }
    return columns;
}

}  // namespace spinlab::tables
