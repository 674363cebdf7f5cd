#include "app/tables/table.hpp"

#include "scenes/language/text.hpp"

namespace spinlab {

AmbiguousTable::AmbiguousTable(Choice choice, const std::string& doubt)
    : InputError(doubt + ". " +
                 (choice == Choice::decimal ? i18n("Say which with --decimal point or --decimal comma")
                                            : i18n("Say which with --separator comma or --separator none"))),
      choice_(choice),
      doubt_length_(doubt.size()) {}

std::string_view TableColumn::word(std::size_t row) const {
    if (row >= word_ends.size()) return {};
    const std::size_t start = row == 0 ? 0 : word_ends[row - 1];
    return std::string_view(letters).substr(start, word_ends[row] - start);
}

void write_table(const Table& table, Dialect dialect, OutputFile& file) {
    CsvText text(dialect);
    for (const TableColumn& column : table.columns) text.add(column.heading);
    text.end_row();
    for (std::size_t row = 0; row < table.rows(); ++row) {
        for (const TableColumn& column : table.columns) {
            if (is_blank(column.values[row]))
                text.add(column.word(row));
            else
                text.add(column.values[row]);
        }
        text.end_row();
        if (text.text().size() < 65536) continue;
        file.write(text.text());
        text.clear();
    }
    file.write(text.text());
}

std::string at_line(std::string_view file_name, std::size_t line, std::string_view fault) {
    return i18n("%1, line %2: %3", {file_name, std::to_string(line), fault});
}

}  // namespace spinlab
