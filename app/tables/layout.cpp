#include "app/tables/layout.hpp"

#include <algorithm>

#include "app/tables/headings.hpp"
#include "app/tables/numbers.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::tables {
namespace {

using Records = std::span<const Record>;
constexpr std::size_t longest_heading = 1000;

bool holds_number(const CsvField& field) { return is_number(field.text); }
bool has_numbers(const Record& record) {
    return !record.is_comment() && std::ranges::any_of(record.fields, holds_number);
}

/// The number that a cell such as "0.5 s" or "10:00:01" counts as.
std::optional<std::string_view> as_plain_number(std::string_view cell) {
    if (const auto parts = number_and_unit(cell)) return parts->number;
    return seconds_on_clock(cell) ? std::optional<std::string_view>("0") : std::nullopt;
}

/// Only in the columns whose later rows have such cells. Elsewhere they are headings, as in "t, 100 g, 200 g".
void make_numbers_plain(std::span<Record> records) {
    std::vector<bool> has_such(most_table_columns + 1);
    for (const Record& record : records.subspan((records.size() + 1) / 2)) {
        for (std::size_t i = 0; i < record.fields.size() && !record.is_comment(); ++i)
            has_such[i] = has_such[i] || as_plain_number(record.fields[i].text);
    }
    for (Record& record : records) {
        for (std::size_t i = 0; i < record.fields.size(); ++i) {
            std::string_view& cell = record.fields[i].text;
            if (has_such[i]) cell = as_plain_number(cell).value_or(cell);
        }
    }
}

/// What a row of data looks like, judged from the later rows with numbers, which are past any notes.
struct RowShape {
    std::size_t width = 0;
    std::vector<bool> numeric = std::vector<bool>(most_table_columns + 1);

    explicit RowShape(Records records) {
        std::vector<const Record*> rows;
        for (const Record& record : records) {
            if (has_numbers(record)) rows.push_back(&record);
        }
        std::vector<std::size_t> widths;
        for (const Record* row : std::span(rows).subspan(rows.size() / 2)) {
            widths.push_back(row->extent());
            for (std::size_t i = 0; i < row->fields.size(); ++i)
                numeric[i] = numeric[i] || holds_number(row->fields[i]);
        }
        std::ranges::sort(widths);
        if (!widths.empty()) width = widths[widths.size() / 2];
    }

    /// Unlike a note such as "Mass,0.5", or a lone number above a wider table.
    [[nodiscard]] bool fits(const Record& record) const {
        if (!has_numbers(record) || (record.extent() == 1 && width > 1)) return false;
        if (holds_number(record.fields.front())) return true;
        for (std::size_t i = 0; i < record.fields.size(); ++i) {
            if (numeric[i] && !record.fields[i].text.empty() && !holds_number(record.fields[i])) return false;
        }
        return true;
    }
};

std::vector<std::string> header_cells(const Record& record, Separator separator) {
    std::vector<std::string> cells;
    for (const CsvField& field : record.fields) {
        if (field.text.size() > longest_heading) {
            record.onward.refuse(record.line(), i18n("the heading %1 is longer than the limit of %2 bytes",
                                                     {in_quotes(field.text), std::to_string(longest_heading)}));
        }
        std::string cell = field.words();
        std::ranges::replace(cell, '\n', ' ');
        cells.push_back(std::move(cell));
    }
    if (record.is_comment() && !cells.front().empty())
        cells.front() = std::string(trimmed(std::string_view(cells.front()).substr(1)));
    if (separator == Separator::spaces) std::erase(cells, "");
    return cells;
}

/// Spaces also stand within names. Units go back to their names, and then the narrowest gaps close.
std::vector<std::string> names_between_spaces(const Record& record, std::size_t width) {
    const std::vector<std::string> words = header_cells(record, Separator::spaces);
    std::vector<std::string> names;
    for (const std::string& word : words) {
        const bool within =
            !names.empty() && std::ranges::count(names.back(), '(') > std::ranges::count(names.back(), ')');
        if (within || (!names.empty() && word.find_first_of("([") == 0))
            names.back() += ' ' + word;
        else
            names.push_back(word);
    }
    if (names.size() <= width || record.text.size() > 100 * longest_heading) return names;
    std::vector<std::string> wide_apart;
    for (std::string_view rest = trimmed(record.text.substr(record.text.find_first_of("#%") == 0 ? 1 : 0));
         !rest.empty();) {
        const std::string_view name = rest.substr(0, std::min(rest.find("  "), rest.find('\t')));
        wide_apart.emplace_back(name);
        rest = trimmed(rest.substr(name.size()));
    }
    return wide_apart.size() == width ? wide_apart : names;
}

std::vector<std::string> names_in(const Record& record, Separator separator, std::size_t width) {
    return separator == Separator::spaces ? names_between_spaces(record, width) : header_cells(record, separator);
}

bool gives_units(const Record& record, const Record& above) {
    const auto unit_or_blank = [](const CsvField& field) { return field.text.empty() || is_unit(field.text); };
    const auto units = static_cast<std::size_t>(std::ranges::count_if(record.fields, unit_or_blank));
    const std::size_t others = record.fields.size() - units;
    return above.filled() >= record.filled() && !has_numbers(above) && 3 * others <= record.filled();
}

/// Such as "time,1,2,3" for three trials, or "time,100,200" for two masses. But "start,0" is a row of data.
bool numbers_its_columns(const Record& record) {
    if (holds_number(record.fields.front())) return false;
    std::vector<double> counts;
    for (const CsvField& field : std::span(record.fields).subspan(1)) {
        if (field.text.find_first_not_of("0123456789") != std::string::npos) return false;
        if (!field.text.empty()) counts.push_back(c_number(field.text).value_or(0));
    }
    if (counts.empty() || record.fields.front().text.find_first_of("([") != std::string::npos) return true;
    if (counts.size() == 1) return counts.front() == 1;
    const bool has_zero = std::ranges::count(counts, 0) > 0;
    const bool repeats = std::ranges::adjacent_find(counts) != counts.end();
    return !repeats && (!has_zero || (counts[0] == 0 && counts[1] == 1));
}

/// Blanks a constant to the right of the names, with its label and its unit, as in "t,x,,mass,0.25,kg".
void drop_constants_beside(Record& record, std::size_t width) {
    if (width < 2 || record.fields.size() <= width) return;
    const std::span<const CsvField> names = std::span(record.fields).first(width);
    if (std::ranges::any_of(names, holds_number) ||
        std::ranges::count(names, "", &CsvField::text) + 2 > std::ssize(names))
        return;
    for (std::size_t i = width; i < record.fields.size(); ++i) {
        if (!holds_number(record.fields[i])) continue;
        record.fields[i] = {};
        if (i > width) record.fields[i - 1] = {};
        if (i + 1 < record.fields.size() && is_unit(record.fields[i + 1].text)) record.fields[i + 1] = {};
    }
}

/// Whether what looks like names is one of the settings, each a key and its values, that a tool lists above bare
/// numbers. A header that has only lost a name must not pass for one.
bool is_among_settings(Records above, const Record& names, const Record& data, Separator separator) {
    const auto is_setting = [](const Record& record) { return !record.is_comment() && record.filled() > 1; };
    const auto has_small_key = [](const Record& record) {
        const std::string_view key = record.fields.front().text;
        return key.size() < 2 || key.find_first_of("abcdefghijklmnopqrstuvwxyz") != std::string_view::npos;
    };
    if (names.is_comment() || names.extent() >= data.extent() || std::ranges::count_if(above, is_setting) < 3)
        return false;
    // Decimal commas would make the rows seem longer than the header too.
    if (separator == Separator::comma && data.text.find('.') == std::string_view::npos) return false;
    if (names.text.find_first_of("([") != std::string_view::npos) return false;
    return (names.fields.size() < data.extent() && names.extent() + 1 < data.extent()) ||
           std::ranges::none_of(above, has_small_key);
}

/// A line of words alone, where the rows start with a number and have more cells.
bool is_lone_remark(const Record& record, const RowShape& shape) {
    const std::string_view cell = record.fields.front().text;
    return shape.width > 1 && shape.numeric.front() && record.extent() == 1 && !record.is_comment() &&
           cell.find_first_of("0123456789+-.,") != 0;
}

/// Where the names stand among the records above the data. A title has one cell, and a comment must fit the rows.
std::optional<std::size_t> find_names(Records above, Separator separator, std::size_t width) {
    for (std::size_t i = above.size(); i-- > 0;) {
        const Record& record = above[i];
        if (record.is_comment() || has_numbers(record) || (record.fields.size() < 2 && width > 1)) continue;
        const bool after_names = i > 0 && !above[i - 1].is_comment() && !has_numbers(above[i - 1]);
        if (after_names && gives_units(record, above[i - 1])) return i - 1;
        if (record.filled() > 1 || width == 1) return i;
    }
    for (std::size_t i = above.size(); i-- > 0;) {
        const bool offered = above[i].is_comment() || (i + 1 == above.size() && numbers_its_columns(above[i]));
        if (!offered) continue;
        std::vector<std::string> names = names_in(above[i], separator, width);
        while (names.size() > width && names.back().empty()) names.pop_back();
        if (names.size() == width && !names.front().empty()) return i;
    }
    return std::nullopt;
}

/// The signature, a line about the file, the run, long names, short names and units, each on its line even if blank.
TableLayout vernier_layout(const Source& source, Records records, Separator separator) {
    const auto cells_on = [&](std::uint32_t offset) {
        const auto found = std::ranges::find(records, source.first_line + offset, &Record::line);
        return found == records.end() ? std::vector<std::string>() : header_cells(*found, separator);
    };
    HeaderRows header{{}, cells_on(3), cells_on(5)};
    const auto first =
        std::ranges::find_if(records, [&](const Record& row) { return row.line() > source.first_line + 5; });
    if (header.names.empty() || first == records.end())
        source.refuse(source.first_line, i18n("this run lacks its columns' names or its rows"));
    const std::vector<std::string> run = cells_on(2);
    if (!run.empty()) header.runs.assign(header.names.size(), run.front());
    return {columns_under(header, source), source.first_line + 3, first->onward};
}

TableLayout layout_without_names(Records records, std::size_t first, std::size_t width) {
    const auto is_row = [&](const Record& record) {
        return has_numbers(record) && record.fields.size() >= width && 2 * record.extent() > width;
    };
    while (first > 0 && is_row(records[first - 1])) --first;
    return {std::vector<TableColumn>(std::max(width, records[first].fields.size())), 0, records[first].onward};
}

/// Whatever else stands between the names and the numbers is data, so that a faulty first row is not lost.
TableLayout layout_under_names(Records records, Records above, std::size_t names, HeaderRows header,
                               const RowShape& shape, Separator separator) {
    if (names > 0 && above[names - 1].filled() > 1) header.runs = header_cells(above[names - 1], separator);
    std::vector<std::string> notes;
    std::size_t first = names + 1;
    if (first < above.size() && gives_units(above[first], above[names]))
        header.units = header_cells(above[first++], separator);
    for (; first < above.size(); ++first) {
        const Record& record = above[first];
        if (record.text.find_first_not_of("-=_ \t,;") == std::string_view::npos) continue;
        if (!is_lone_remark(record, shape)) break;
        notes.push_back(i18n("The remark %1 on line %2 is passed over.",
                             {in_quotes(record.fields.front().text), std::to_string(record.line())}));
    }
    return {columns_under(header, above[names].onward), above[names].line(), records[first].onward, notes};
}

}  // namespace

TableLayout find_layout(const Source& source, Separator separator) {
    std::vector<Record> records = opening_records(source, separator);
    make_numbers_plain(records);
    if (source.text.starts_with(vernier_signature)) return vernier_layout(source, records, separator);
    const RowShape shape(records);
    auto data = std::ranges::find_if(records, [&](const Record& record) { return shape.fits(record); });
    if (data == records.end()) data = std::ranges::find_if(records, has_numbers);
    if (data == records.end()) throw NoNumbers(source.file_name);

    for (Record& record : std::span(records.begin(), data)) drop_constants_beside(record, shape.width);
    const Records above(records.begin(), data);
    const std::size_t width = std::max(shape.width, data->extent());
    const std::optional<std::size_t> names = find_names(above, separator, width);
    if (!names) return layout_without_names(records, above.size(), width);

    if (is_among_settings(above, above[*names], *data, separator) && data->extent() <= shape.width) {
        return {std::vector<TableColumn>(std::max(width, data->fields.size())),
                0,
                data->onward,
                {i18n("The lines above line %1 are taken for settings, so the columns have no names.",
                      {std::to_string(data->line())})}};
    }
    HeaderRows header{{}, names_in(above[*names], separator, width), {}};
    if (header.names.empty()) return layout_without_names(records, above.size(), width);
    return layout_under_names(records, above, *names, std::move(header), shape, separator);
}

}  // namespace spinlab::tables
