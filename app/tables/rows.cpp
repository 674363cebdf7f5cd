#include "app/tables/rows.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "app/tables/layout.hpp"
#include "app/tables/numbers.hpp"
#include "app/tables/units.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::tables {
namespace {

constexpr double blank_value = std::numeric_limits<double>::quiet_NaN();

struct CellCounts {
    std::size_t numbers = 0;
    std::size_t words = 0;
};

/// Whether a column with both words and numbers is one of remarks, and not one of numbers with a slip of the hand.
bool holds_remarks(const TableColumn& column, CellCounts counts, std::size_t rows) {
    if (counts.numbers == 0 || counts.words == 0 || !column.unit.empty()) return false;
    if (is_among(lower_case(column.name), "remark remarks note notes comment comments bemerkung notiz kommentar "))
        return true;
    return 2 * counts.numbers < rows && (counts.words >= counts.numbers || column.heading.empty());
}

class RowFiller {
public:
    RowFiller(Table& table, const Source& source, const ReadOptions& options, std::size_t most_rows)
        : table_(table), first_column_(table.columns.size()), decimal_given_(options.decimal.has_value()) {
        TableLayout layout = find_layout(source, table.separator);
        rows_ = layout.rows;
        table.notes.insert(table.notes.end(), layout.notes.begin(), layout.notes.end());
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
        states_.resize(table.columns.size());
    }

    void fill() {
        const std::size_t rows_before = table_.rows();
        if (!fill_unless_mixed()) {
            table_.lines.resize(rows_before);
            for (TableColumn& column : table_.columns) column.values.resize(rows_before);
            find_remarks();
            fill_unless_mixed();
        }
        for (std::size_t i = first_column_; i < states_.size(); ++i) note_on(i);
    }

private:
    struct ColumnState {
        bool has_number = false;
        bool is_remarks = false;
        /// It has numbers, so that a sign such as n/a is a blank and no word.
        bool takes_gaps = false;
        /// The first such sign, and its line.
        std::string_view gap;
        std::uint32_t gap_line = 0;
        /// Where its first ∞ stands, or 0.
        std::uint32_t infinite_line = 0;
        /// The one that its cells name.
        std::string_view unit;
    };

    /// False at the first word among numbers, unless it is known by then which columns hold remarks.
    bool fill_unless_mixed() {
        RecordReader reader(rows_, table_.separator);
        for (Record record; reader.next(record);) {
            if (record.is_comment()) continue;
            require_width(record);
            table_.lines.push_back(record.line());
            for (TableColumn& column : table_.columns) column.values.push_back(blank_value);
            for (std::size_t i = 0, count = record.extent(); i < count; ++i) {
                if (!record.fields[i].text.empty() && !add(record, record.fields[i], first_column_ + i)) return false;
            }
        }
        return true;
    }

    void find_remarks() {
        std::vector<CellCounts> counts(states_.size() - first_column_);
        std::size_t rows = 0;
        RecordReader reader(rows_, table_.separator);
        for (Record record; reader.next(record);) {
            if (record.is_comment()) continue;
            ++rows;
            for (std::size_t i = 0; i < std::min(record.fields.size(), counts.size()); ++i) {
                const std::string_view cell = record.fields[i].text;
                if (cell.empty() || is_gap_sign(cell)) continue;
                ++(is_number(cell) || number_and_unit(cell) ? counts[i].numbers : counts[i].words);
            }
        }
        for (std::size_t i = 0; i < counts.size(); ++i) {
            TableColumn& column = table_.columns[first_column_ + i];
            column.letters.clear();
            column.word_ends.clear();
            states_[first_column_ + i] = {.is_remarks = holds_remarks(column, counts[i], rows),
                                          .takes_gaps = counts[i].numbers > 0};
        }
        knows_remarks_ = true;
    }

    void note_on(std::size_t index) {
        const ColumnState& state = states_[index];
        TableColumn& column = table_.columns[index];
        if (state.is_remarks)
            table_.notes.push_back(i18n("The numbers among the words of %1 are kept as text.", {place(index)}));
        if (state.gap_line > 0) {
            table_.notes.push_back(i18n("Cells such as %1 are left blank in %2, first on line %3.",
                                        {in_quotes(state.gap), place(index), std::to_string(state.gap_line)}));
        }
        if (state.infinite_line > 0) {
            table_.notes.push_back(i18n("Cells with ∞ are left blank in %1, first on line %2.",
                                        {place(index), std::to_string(state.infinite_line)}));
        }
        if (!state.unit.empty() && column.unit.empty()) {
            column.unit = state.unit;
            if (!column.heading.empty()) column.heading += " (" + column.unit + ")";
        }
    }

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

    bool add(const Record& record, const CsvField& field, std::size_t index) {
        TableColumn& column = table_.columns[index];
        ColumnState& state = states_[index];
        const std::optional<double> value = state.is_remarks ? std::nullopt : number_in(record, field.text, index);
        if (!value) {
            if (state.has_number) return refuse_word(record.line(), field.text, index);
            column.word_ends.resize(table_.rows() - 1, static_cast<std::uint32_t>(column.letters.size()));
            column.letters += field.words();
            column.word_ends.push_back(static_cast<std::uint32_t>(column.letters.size()));
            return true;
        }
        if (is_blank(*value)) return true;
        if (column.holds_words()) {
            const std::size_t row = std::ranges::upper_bound(column.word_ends, 0U) - column.word_ends.begin();
            return refuse_word(table_.lines[row], column.word(row), index);
        }
        state.has_number = true;
        column.values.back() = *value;
        return true;
    }

    [[nodiscard]] std::optional<double> number_in(const Record& record, std::string_view cell, std::size_t index) {
        if (const auto value = plain_number(cell, table_.decimal)) return value;
        ColumnState& state = states_[index];
        if (is_infinity_sign(cell)) {
            if (state.infinite_line == 0) state.infinite_line = record.line();
            return blank_value;
        }
        if (state.takes_gaps && is_gap_sign(cell)) {
            if (state.gap_line == 0) std::tie(state.gap, state.gap_line) = std::pair(cell, record.line());
            return blank_value;
        }
        const auto parts = number_and_unit(cell);
        if (!parts) return unusual_number(record, cell, index);
        if (state.unit.empty()) state.unit = table_.columns[index].unit;
        if (state.unit.empty()) state.unit = parts->unit;
        if (parts->unit != state.unit && are_different_units(parts->unit, state.unit)) {
            rows_.refuse(record.line(), i18n("%1 in %2 has another unit than the rest, which is in %3",
                                             {in_quotes(cell), place(index), state.unit}));
        }
        return number_in(record, parts->number, index);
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

    /// It only says no while the column may still turn out to hold remarks.
    [[nodiscard]] bool refuse_word(std::size_t line, std::string_view word, std::size_t index) const {
        if (!knows_remarks_) return false;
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
    std::vector<ColumnState> states_;
    bool knows_remarks_ = false;
};

}  // namespace

void add_rows(Table& table, const Source& source, const ReadOptions& options, std::size_t most_rows) {
    RowFiller(table, source, options, most_rows).fill();
}

}  // namespace spinlab::tables
