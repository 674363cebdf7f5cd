#pragma once

#include <span>

#include "app/tables/table.hpp"

namespace spinlab::tables {

/// Text whose lines end in \n, and where it stands in which file.
struct Source {
    std::string_view file_name;
    std::string_view text;
    std::uint32_t first_line = 1;

    [[noreturn]] void refuse(std::size_t line, std::string_view fault) const;
};

/// A cell, without the quotes and spaces round it.
struct CsvField {
    std::string_view text;
    bool quoted = false;

    /// With doubled quotes single again, and without the apostrophe that keeps a formula from running.
    [[nodiscard]] std::string words() const;
};

/// A row: one line, or more if a quoted cell has line breaks.
struct Record {
    /// At most one more than a table may have.
    std::vector<CsvField> fields;
    /// From the record's start to the end of the text.
    Source onward;
    std::string_view text;

    [[nodiscard]] std::uint32_t line() const { return onward.first_line; }
    /// How many cells there are up to the last that is not blank.
    [[nodiscard]] std::size_t extent() const;
    [[nodiscard]] std::size_t filled() const;
    /// It starts with % or #, but not as a spreadsheet's #N/A does, or it is the fence of pasted Markdown.
    [[nodiscard]] bool is_comment() const;
};

class RecordReader {
public:
    RecordReader(const Source& source, Separator separator);

    /// Passes over records that are all blank. False at the end.
    bool next(Record& record);

private:
    void split(Record& record);
    void skip_padding();
    [[nodiscard]] bool ends_field(char letter) const;
    [[nodiscard]] std::optional<CsvField> quoted_field();
    [[nodiscard]] CsvField plain_field();

    Source source_;
    std::size_t at_ = 0;
    std::uint32_t line_;
    char separator_;
    /// Where spaces separate cells, a tab does too.
    char other_separator_;
};

/// The first records, from which the layout is judged.
[[nodiscard]] std::vector<Record> opening_records(const Source& source, Separator separator);

}  // namespace spinlab::tables
