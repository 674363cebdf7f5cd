#include <algorithm>

#include "app/tables/file_kind.hpp"
#include "app/tables/layout.hpp"
#include "app/tables/old_workbook.hpp"
#include "app/tables/rows.hpp"
#include "app/tables/separator.hpp"
#include "app/tables/time_stamps.hpp"
#include "app/tables/workbook.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace tables {
namespace {

/// At least as many as there are rows.
std::size_t count_written_lines(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = text.find_first_not_of('\n'); at < text.size(); ++count)
        at = text.find_first_not_of('\n', text.find('\n', at));
    return count;
}

/// Drops the columns that stray separators made, names the nameless, and lists the runs.
void tidy_columns(Table& table) {
    std::erase_if(table.columns, [](const TableColumn& column) {
        return column.heading.empty() && !column.holds_words() && std::ranges::all_of(column.values, is_blank);
    });
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        TableColumn& column = table.columns[i];
        if (column.heading.empty()) {
            column.name = "column " + std::to_string(i + 1);
            column.heading = column.unit.empty() ? column.name : column.name + " (" + column.unit + ")";
        }
        if (!column.run.empty() && std::ranges::count(table.runs, column.run) == 0) table.runs.push_back(column.run);
    }
}

/// Excel's first line "sep=;" names the separator, and is no part of the table.
std::optional<Separator> take_declared_separator(Source& source) {
    if (!source.text.starts_with("sep=") || source.text.find('\n') != 5) return std::nullopt;
    const std::size_t index = std::string_view("\t;, ").find(source.text[4]);
    if (index == std::string_view::npos) return std::nullopt;
    source.text.remove_prefix(6);
    ++source.first_line;
    return static_cast<Separator>(index);
}

/// The first lines are cut up once for every separator that is tried, which would take seconds for an endless one.
void require_short_lines(const Source& source) {
    constexpr std::size_t longest = 10 * megabyte;
    for (std::size_t start = 0; source.text.size() - start > longest;) {
        const std::size_t end = source.text.substr(start, longest + 1).rfind('\n');
        if (end == std::string_view::npos) {
            source.refuse(source.first_line + std::ranges::count(source.text.substr(0, start), '\n'),
                          i18n("the line is longer than the limit of %1 MB", {std::to_string(longest / megabyte)}));
        }
        start += end + 1;
    }
}

Table table_in(Source source, const ReadOptions& options) {
    require_short_lines(source);
    Table table;
    std::optional<Separator> separator = take_declared_separator(source);
    if (options.separator) separator = options.separator;
    table.separator = separator ? *separator : find_separator(source, options.decimal);
    const std::size_t most_rows = count_written_lines(source.text);
    const bool stacked = source.text.starts_with(vernier_signature);
    while (true) {
        const std::size_t end =
            stacked ? source.text.find('\n' + std::string(vernier_signature)) : std::string_view::npos;
        const Source stretch{source.file_name, source.text.substr(0, end), source.first_line};
        add_rows(table, stretch, options, most_rows);
        if (end == std::string_view::npos) break;
        source.first_line += static_cast<std::uint32_t>(std::ranges::count(stretch.text, '\n') + 1);
        source.text.remove_prefix(end + 1);
    }
    tidy_columns(table);
    if (table.rows() == 0 || table.columns.empty()) throw NoNumbers(source.file_name);
    return table;
}

Table table_in_text(std::string text, std::string_view file_name, const ReadOptions& options) {
    const std::vector<TimeStamp> stamps = take_time_stamps(text);
    Table table = table_in({file_name, text}, options);
    if (!stamps.empty()) add_time_stamps(table, stamps);
    return table;
}

Table table_on(Book& book, std::size_t sheet, const ReadOptions& options) {
    SheetText text = book.text_of(sheet);
    ReadOptions told = options;
    if (text.separator) told.separator = text.separator;
    Table table = table_in_text(std::move(text.text), book.place_of(sheet), told);
    table.notes.insert(table.notes.end(), text.notes.begin(), text.notes.end());
    return table;
}

/// The first sheet that has a table of measurements, or else the first with any number.
Table first_table_in(Book& book, std::string_view file_name, const ReadOptions& options) {
    const std::vector<std::string_view> names = book.sheet_names();
    std::optional<Table> found;
    for (std::size_t sheet = 0; sheet < names.size(); ++sheet) {
        try {
            Table table = table_on(book, sheet, options);
            if (names.size() > 1) {
                table.notes.push_back(
                    i18n("The file has the sheets %1. This is %2.", {listed(names), in_quotes(names[sheet])}));
            }
            if (table.rows() > 2 && std::ranges::count(table.columns, false, &TableColumn::holds_words) > 1)
                return table;
            if (!found) found = std::move(table);
        } catch (const NoNumbers&) {
            if (names.size() == 1) throw;
        } catch (const AmbiguousTable&) {
            throw;
        } catch (const InputError& error) {
            if (names.size() == 1) throw;
            throw InputError(i18n("%1. The file has the sheets %2", {error.what(), listed(names)}));
        }
    }
    if (!found) throw InputError(i18n("%1 has no sheet with rows of numbers", {file_name}));
    return std::move(*found);
}

std::size_t sheet_named(const Book& book, const std::string& typed) {
    const std::vector<std::string_view> names = book.sheet_names();
    for (std::size_t i = 0; i < names.size() && std::ranges::count(names, typed) == 0; ++i) {
        if (typed == std::to_string(i + 1)) return i;
    }
    return index_of_name(typed, names, i18n("there is no sheet"));
}

Table chosen_table_in(Book& book, std::string_view file_name, const ReadOptions& options) {
    return options.sheet ? table_on(book, sheet_named(book, *options.sheet), options)
                         : first_table_in(book, file_name, options);
}

std::vector<std::string> copied_sheet_names(const Book& book) {
    const std::vector<std::string_view> names = book.sheet_names();
    return {names.begin(), names.end()};
}

}  // namespace
}  // namespace tables

Table parse_table(std::string bytes, std::string_view file_name, const ReadOptions& options) {
    using namespace tables;
    require_size_within(bytes.size(), most_table_bytes, file_name);
    if (is_archive(bytes, file_name)) {
        Workbook book(bytes, file_name);
        return chosen_table_in(book, file_name, options);
    }
    if (options.sheet) throw InputError(i18n("%1 is plain text, which has no sheets", {file_name}));
    std::string text = table_text(bytes, file_name);
    std::string().swap(bytes);  // Makes room for the columns.
    return table_in_text(std::move(text), file_name, options);
}

Table read_table(const std::filesystem::path& path, const ReadOptions& options) {
    std::string bytes = read_whole_file(path, most_table_bytes);
    if (!tables::is_old_workbook(bytes)) return parse_table(std::move(bytes), path.string(), options);
    tables::OldWorkbook book(path);
    return tables::chosen_table_in(book, path.string(), options);
}

std::vector<std::string> sheets_of(const std::filesystem::path& path) {
    const std::string bytes = read_whole_file(path, most_table_bytes);
    const std::string file_name = path.string();
    if (tables::is_old_workbook(bytes)) return tables::copied_sheet_names(tables::OldWorkbook(path));
    if (!tables::is_archive(bytes, file_name)) return {};
    return tables::copied_sheet_names(tables::Workbook(bytes, file_name));
}

}  // namespace spinlab
