#include <algorithm>
#include <limits>

#include "app/core/tables/file_kind.hpp"
#include "app/core/tables/layout.hpp"
#include "app/core/tables/numbers.hpp"
#include "app/core/tables/separator.hpp"
#include "language/text.hpp"
#include "language/typed_text.hpp"

namespace spinlab {
namespace tables {
namespace {

constexpr double blank_value = std::numeric_limits<double>::quiet_NaN();

/// At least as many as there are rows.
std::size_t count_written_lines(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = text.find_first_not_of('\n'); at < text.size(); ++count)
        at = text.find_first_not_of('\n', text.find('\n', at));
    return count;
}

/// Adds the columns and rows of one stretch of a file to a table. Only Logger Pro's files have more than one.
class RowFiller {
public:
    RowFiller(Table& table, const Source& source, const ReadOptions& options, std::size_t most_rows)
        : table_(table), first_column_(table.columns.size()), decimal_given_(options.decimal.has_value()) {
        Layout layout = find_layout(source, table.separator);
        rows_ = layout.rows;
        if (table.header_line == 0) table.header_line = layout.header_line;
        // Separators that trail past the limit do no harm.
        while (layout.columns.size() > most_table_columns && layout.columns.back().heading.empty())
            layout.columns.pop_back();
        require_room(first_column_ + layout.columns.size(), most_rows);
        table.decimal = options.decimal ? *options.decimal : find_decimal_sign(rows_, table.separator);
        table.lines.reserve(most_rows);
        for (TableColumn& column : layout.columns) {
            column.values.reserve(most_rows);
            column.values.resize(table.rows(), blank_value);
            table.columns.push_back(std::move(column));
        }
        has_number_.resize(table.columns.size());
    }

    void fill() {
        RecordReader reader(rows_, table_.separator);
        for (Record record; reader.next(record);) {
            if (record.is_comment()) continue;
            require_width(record);
            table_.lines.push_back(record.line());
            for (TableColumn& column : table_.columns) column.values.push_back(blank_value);
            for (std::size_t i = 0, count = record.extent(); i < count; ++i) {
                if (!record.fields[i].text.empty()) add(record, record.fields[i], first_column_ + i);
            }
        }
    }

private:
    void require_room(std::size_t columns, std::size_t rows) const {
        if (columns > most_table_columns) refuse_columns();
        if (columns * rows <= most_table_cells) return;
        throw InputError(
            i18n("%1 has %2 lines of %3 cells, which is more than the limit of %4 cells",
                 {rows_.file_name, std::to_string(rows), std::to_string(columns), std::to_string(most_table_cells)}));
    }

    [[noreturn]] void refuse_columns() const {
        throw InputError(
            i18n("%1 has more than the limit of %2 columns", {rows_.file_name, std::to_string(most_table_columns)}));
    }

    /// A short row ends in blanks, unless spaces separate the cells: then nothing shows which cell is missing.
    void require_width(const Record& record) const {
        const std::size_t width = table_.columns.size() - first_column_;
        const std::size_t count = record.extent();
        if (count > most_table_columns) refuse_columns();
        if (count == width || (count < width && table_.separator != Separator::spaces)) return;
        std::string fault =
            i18n("the table has %1 columns, but this row has %2", {std::to_string(width), std::to_string(count)});
        if (table_.separator == Separator::comma)
            fault += ". " + i18n("If the numbers have decimal commas, put semicolons between them");
        rows_.refuse(record.line(), fault);
    }

    void add(const Record& record, const Field& field, std::size_t index) {
        TableColumn& column = table_.columns[index];
        std::optional<double> value = plain_number(field.text, table_.decimal);
        if (!value) value = unusual_number(record, field.text, index);
        if (!value) {
            if (has_number_[index] != 0) refuse_word(record.line(), field.text, index);
            column.word_ends.resize(table_.rows() - 1, static_cast<std::uint32_t>(column.letters.size()));
            column.letters += field.words();
            column.word_ends.push_back(static_cast<std::uint32_t>(column.letters.size()));
            return;
        }
        if (is_blank(*value)) return;
        if (column.holds_words()) {
            const std::size_t row = std::ranges::upper_bound(column.word_ends, 0U) - column.word_ends.begin();
            refuse_word(table_.lines[row], column.word(row), index);
        }
        has_number_[index] = 1;
        column.values.back() = *value;
    }

    [[nodiscard]] std::optional<double> unusual_number(const Record& record, std::string_view cell,
                                                       std::size_t index) const {
        const bool point = table_.decimal == DecimalSign::point;
        const DecimalSign other = point ? DecimalSign::comma : DecimalSign::point;
        const std::optional<double> grouped = grouped_number(cell, table_.decimal);
        if (grouped && !decimal_given_ && plain_number(cell, other)) refuse_two_readings(record, cell);
        if (grouped || !is_number(cell, other)) return grouped;
        rows_.refuse(record.line(), point
                                        ? i18n("%1 in %2 has a decimal comma, but the table's decimal sign is a point",
                                               {in_quotes(cell), place(index)})
                                        : i18n("%1 in %2 has a decimal point, but the table's decimal sign is a comma",
                                               {in_quotes(cell), place(index)}));
    }

    [[noreturn]] void refuse_word(std::size_t line, std::string_view word, std::size_t index) const {
        rows_.refuse(line, i18n("%1 in %2 is text among the numbers. Correct it, or leave the cell blank",
                                {in_quotes(word), place(index)}));
    }

    [[nodiscard]] std::string place(std::size_t index) const {
        const std::string number = std::to_string(index - first_column_ + 1);
        const std::string& heading = table_.columns[index].heading;
        return heading.empty() ? i18n("column %1", {number}) : i18n("column %1 (%2)", {number, in_quotes(heading)});
    }

    Table& table_;
    Source rows_;
    std::size_t first_column_;
    bool decimal_given_;
    std::vector<char> has_number_;
};

/// Drops the columns that stray separators made, names the nameless, and lists the runs.
void tidy_columns(Table& table) {
    std::erase_if(table.columns, [](const TableColumn& column) {
        return column.heading.empty() && !column.holds_words() && std::ranges::all_of(column.values, is_blank);
    });
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        TableColumn& column = table.columns[i];
        if (column.heading.empty()) column.heading = column.name = "column " + std::to_string(i + 1);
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
        RowFiller(table, stretch, options, most_rows).fill();
        if (end == std::string_view::npos) break;
        source.first_line += static_cast<std::uint32_t>(std::ranges::count(stretch.text, '\n') + 1);
        source.text.remove_prefix(end + 1);
    }
    tidy_columns(table);
    if (table.rows() == 0 || table.columns.empty())
        throw InputError(i18n("%1 has no rows of numbers", {source.file_name}));
    return table;
}

}  // namespace
}  // namespace tables

Table parse_table(std::string bytes, std::string_view file_name, const ReadOptions& options) {
    require_size_within(bytes.size(), most_table_bytes, file_name);
    const std::string text = tables::table_text(bytes, file_name);
    std::string().swap(bytes);  // Makes room for the columns.
    return tables::table_in({file_name, text}, options);
}

Table read_table(const std::filesystem::path& path, const ReadOptions& options) {
    return parse_table(read_whole_file(path, most_table_bytes), path.string(), options);
}

}  // namespace spinlab
