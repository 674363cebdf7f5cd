#pragma once

// Tables as lab tools and spreadsheets save them. docs/tables.md describes what is read.

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/files/csv.hpp"
#include "app/files/input_file.hpp"
#include "app/files/output_file.hpp"
#include "scenes/language/input_error.hpp"

namespace spinlab {

inline constexpr std::size_t most_table_bytes = 128 * megabyte;
inline constexpr std::size_t most_table_columns = 1000;
inline constexpr std::size_t most_table_cells = 20'000'000;

enum class DecimalSign : std::uint8_t { point, comma };
/// With `none`, each line is one cell.
enum class Separator : std::uint8_t { tab, semicolon, comma, spaces, none };

/// What is left open is found from the content.
struct ReadOptions {
    std::optional<DecimalSign> decimal;
    std::optional<Separator> separator;
    /// Of a workbook or an archive: a name, or a number from 1.
    std::optional<std::string> sheet;
};

/// The file can be read in two ways, and one of the `ReadOptions` must say which.
class AmbiguousTable : public InputError {
public:
    enum class Choice : std::uint8_t { decimal, separator };

    AmbiguousTable(Choice choice, const std::string& doubt);
    [[nodiscard]] Choice choice() const { return choice_; }
    /// The message without its advice on flags, for those who offer the choice in another way.
    [[nodiscard]] std::string_view doubt() const { return {what(), doubt_length_}; }

private:
    Choice choice_;
    std::size_t doubt_length_;
};

[[nodiscard]] inline bool is_blank(double value) { return std::isnan(value); }

struct TableColumn {
    /// In the clean table: name, unit and run in one, such as "Latest: Time (s)".
    std::string heading;
    /// "column 3" if the file gives none.
    std::string name;
    /// As written. This and the run may be empty.
    std::string unit;
    std::string run;
    /// One for each row; see `is_blank`. All are blank in a column of words.
    std::vector<double> values;
    /// A column of words keeps them end to end, with where each row's word ends.
    std::string letters;
    std::vector<std::uint32_t> word_ends;

    [[nodiscard]] bool holds_words() const { return !word_ends.empty(); }
    [[nodiscard]] std::string_view word(std::size_t row) const;
};

struct Table {
    std::vector<TableColumn> columns;
    /// The line of the file on which each row starts, from 1. There is at least one row.
    std::vector<std::uint32_t> lines;
    /// The columns' runs, in order. A column with no run belongs to all.
    std::vector<std::string> runs;
    /// The line of the columns' names, or 0 if there are none.
    std::uint32_t header_line = 0;
    Separator separator = Separator::comma;
    DecimalSign decimal = DecimalSign::point;
    /// Sentences on what was not taken just as it stood.
    std::vector<std::string> notes;

    [[nodiscard]] std::size_t rows() const { return lines.size(); }
};

/// Both throw an InputError that names the file, the cause, and the line if there is one.
[[nodiscard]] Table read_table(const std::filesystem::path& path, const ReadOptions& options = {});
[[nodiscard]] Table parse_table(std::string bytes, std::string_view file_name, const ReadOptions& options = {});

/// The sheets of a workbook, or the tables in an archive, that are not empty. None for any other file.
[[nodiscard]] std::vector<std::string> sheets_of(const std::filesystem::path& path);

/// One header row, then every row. The caller commits the file.
void write_table(const Table& table, Dialect dialect, OutputFile& file);

/// Such as "ramp.csv, line 3: `fault`".
[[nodiscard]] std::string at_line(std::string_view file_name, std::size_t line, std::string_view fault);

}  // namespace spinlab
