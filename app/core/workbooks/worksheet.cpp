#include "app/core/workbooks/worksheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <map>

#include "app/core/workbooks/xml.hpp"
#include "language/text.hpp"
#include "language/typed_text.hpp"

namespace spinlab::tables {
namespace {

/// Nothing unless it is a whole number from 0 to `most`.
std::optional<std::size_t> count_in(std::string_view text, std::size_t most) {
    const double value = c_number(trimmed(text)).value_or(-1);
    if (!(value >= 0 && value <= static_cast<double>(most)) || value != std::floor(value)) return std::nullopt;
    return static_cast<std::size_t>(value);
}

/// From a code such as `hh:mm:ss.000` or `0.00 "s"`. Letters in quotes or brackets, or after a backslash, mean nothing.
CellFormat format_with_code(std::string_view code) {
    std::string letters;
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (code[i] == '"' || code[i] == '[') {
            i = std::min(code.find(code[i] == '"' ? '"' : ']', i + 1), code.size());
        } else if (code[i] == '\\' || code[i] == '_') {
            ++i;
        } else {
            letters += code[i];
        }
    }
    const bool has_digits = letters.find_first_of("0#") != std::string::npos;
    return {!has_digits && letters.find_first_of("dyDY") != std::string::npos, letters.find(':') != std::string::npos};
}

/// These numbers are fixed by the standard, ECMA-376.
CellFormat built_in_format(std::size_t id) {
    return {(id >= 14 && id <= 17) || id == 22, (id >= 18 && id <= 22) || (id >= 45 && id <= 47)};
}

std::string shown_as(std::string_view number, CellFormat format) {
    const double days = format.shows_date || format.shows_time ? c_number(number).value_or(-1) : -1;
    if (!(days >= 0 && days < 1e6)) return std::string(number);
    constexpr std::int64_t day = 86'400'000;
    std::int64_t ms = std::llround(days * day);
    std::string text;
    if (format.shows_date) {
        using namespace std::chrono;
        const year_month_day date(sys_days(year(1899) / 12 / 30) + std::chrono::days(ms / day));
        text = fmt::format("{}-{:02}-{:02} ", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                           static_cast<unsigned>(date.day()));
        ms %= day;
    }
    if (!format.shows_time) return text;
    return text + fmt::format("{:02}:{:02}:{:02}.{:03}", ms / 3'600'000, ms / 60'000 % 60, ms / 1000 % 60, ms % 1000);
}

/// Gathers the pieces of a text in several fonts, without the pronunciation that Japanese Excel adds.
struct RichText {
    std::string text;
    bool is_phonetic = false;

    void start(std::string_view tag) { is_phonetic = is_phonetic || tag == "rPh"; }
    void end(std::string_view tag, std::string_view piece) {
        if (tag == "t" && !is_phonetic) text += piece;
        if (tag == "rPh") is_phonetic = false;
    }
};

class SheetWriter {
public:
    SheetWriter(const Archive& archive, const SharedParts& shared, std::string_view place)
        : archive_(archive), shared_(shared), place_(place) {}

    void start(const XmlTag& tag) {
        content_.start(tag.name);
        if (tag.name == "row") start_row(tag["r"]);
        if (tag.name != "c") return;
        column_ = tag["r"].empty() ? column_ + 1 : column_of(tag["r"]);
        type_ = tag["t"];
        format_ = {};
        if (const auto style = count_in(tag["s"], most_table_bytes); style && *style < shared_.formats.size())
            format_ = shared_.formats[*style];
        content_ = {};
        has_formula_ = false;
    }

    void end(std::string_view tag, std::string_view text) {
        content_.end(tag, text);
        if (tag == "v") content_.text = text;
        if (tag == "f") has_formula_ = true;
        if (tag == "c") add_cell();
    }

    [[nodiscard]] SheetText finished() {
        SheetText sheet;
        if (first_without_value_ > 0) {
            sheet.notes.push_back(
                i18n("Formulas that were saved without their value are left blank, first in row %1. Open "
                     "the file in a spreadsheet and save it, to get them.",
                     {std::to_string(first_without_value_)}));
        }
        // A CSV file that was opened with the wrong separator has each whole line in one cell.
        if (width_ > 1 || letters_.find_first_of(",;\t") == std::string::npos) sheet.separator = Separator::comma;
        std::size_t row = 1;
        std::size_t column = 0;
        const auto end_line = [&] {
            if (column > 0) sheet.text.append(width_ - column, ',');
            sheet.text += '\n';
            require_room(sheet.text.size());
            ++row;
            column = 0;
        };
        for (std::size_t start = 0; const CellPlace& cell : cells_) {
            while (row < cell.row) end_line();
            sheet.text.append(cell.column - std::max<std::size_t>(column, 1), ',');
            column = cell.column;
            append_cell(sheet.text, std::string_view(letters_).substr(start, cell.end - start));
            start = cell.end;
        }
        if (!cells_.empty()) end_line();
        return sheet;
    }

private:
    struct CellPlace {
        std::uint32_t row;
        std::uint32_t column;
        /// Of its text among `letters_`.
        std::uint32_t end;
    };

    void start_row(std::string_view number) {
        constexpr std::size_t last_row = 1 << 24;
        const std::size_t row = number.empty() ? row_ + 1 : count_in(number, last_row).value_or(0);
        if (row <= row_) archive_.refuse_as_damaged(i18n("its cells are out of order"));
        row_ = row;
        column_ = 0;
    }

    /// From 1, for a name such as AB12.
    [[nodiscard]] static std::size_t column_of(std::string_view name) {
        std::size_t column = 0;
        for (const char letter : name.substr(0, std::min<std::size_t>(name.find_first_of("0123456789"), 4)))
            column = 26 * column + (letter & 0x1f);
        return column;
    }

    [[nodiscard]] std::string cell_text() const {
        const std::string& saved = content_.text;
        if (saved.empty()) return saved;
        if (type_ == "b") return saved == "0" ? "FALSE" : "TRUE";
        if (type_.empty() || type_ == "n") return shown_as(trimmed(saved), format_);
        if (type_ != "s") return saved;
        const auto index = count_in(saved, most_table_bytes);
        if (!index || *index >= shared_.strings.word_ends.size())
            archive_.refuse_as_damaged(i18n("a cell's text is missing"));
        return std::string(shared_.strings.word(*index));
    }

    void add_cell() {
        std::string text = cell_text();
        if (text.empty() && has_formula_ && type_ != "str" && first_without_value_ == 0) first_without_value_ = row_;
        if (text.empty()) return;
        const bool follows = cells_.empty() || cells_.back().row < row_ || cells_.back().column < column_;
        if (row_ == 0 || column_ == 0 || !follows) archive_.refuse_as_damaged(i18n("its cells are out of order"));
        if (column_ > most_table_columns) {
            throw InputError(
                i18n("%1 has more than the limit of %2 columns", {place_, std::to_string(most_table_columns)}));
        }
        std::ranges::replace_if(
            text, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
        letters_ += text;
        require_room(letters_.size());
        width_ = std::max(width_, column_);
        cells_.push_back({static_cast<std::uint32_t>(row_), static_cast<std::uint32_t>(column_),
                          static_cast<std::uint32_t>(letters_.size())});
    }

    void append_cell(std::string& line, std::string_view cell) const {
        if (width_ == 1 || cell.find_first_of(",\"") == std::string_view::npos) {
            line += cell;
            return;
        }
        line += '"';
        for (const char letter : cell) line.append(letter == '"' ? 2 : 1, letter);
        line += '"';
    }

    void require_room(std::size_t bytes) const { require_size_within(bytes, most_table_bytes, place_); }

    const Archive& archive_;
    const SharedParts& shared_;
    std::string_view place_;
    std::vector<CellPlace> cells_;
    std::string letters_;
    std::size_t width_ = 1;
    std::size_t first_without_value_ = 0;
    // Of the cell that is being read.
    std::size_t row_ = 0;
    std::size_t column_ = 0;
    std::string type_;
    CellFormat format_;
    RichText content_;
    bool has_formula_ = false;
};

TableColumn strings_in(Archive& archive, const std::string& entry) {
    TableColumn strings;
    RichText all;
    const auto on_end = [&](std::string_view tag, std::string_view text) {
        all.end(tag, text);
        if (tag == "si") strings.word_ends.push_back(static_cast<std::uint32_t>(all.text.size()));
    };
    read_xml(archive, entry, {[&](const XmlTag& tag) { all.start(tag.name); }, on_end});
    strings.letters = std::move(all.text);
    return strings;
}

std::vector<CellFormat> formats_in(Archive& archive, const std::string& entry) {
    constexpr std::size_t largest_id = 65535;
    std::map<std::size_t, CellFormat> own;
    std::vector<CellFormat> formats;
    bool is_of_cells = false;
    const auto on_start = [&](const XmlTag& tag) {
        const std::size_t id = count_in(tag["numFmtId"], largest_id).value_or(0);
        if (tag.name == "numFmt") own.emplace(id, format_with_code(tag["formatCode"]));
        if (tag.name == "xf" && is_of_cells) formats.push_back(own.contains(id) ? own[id] : built_in_format(id));
        is_of_cells = is_of_cells || tag.name == "cellXfs";
    };
    read_xml(archive, entry, {on_start, [&](std::string_view tag, std::string_view) {
                                  is_of_cells = is_of_cells && tag != "cellXfs";
                              }});
    return formats;
}

}  // namespace

SharedParts read_shared_parts(Archive& archive, const std::string& strings, const std::string& styles) {
    return {archive.has(strings) ? strings_in(archive, strings) : TableColumn(),
            archive.has(styles) ? formats_in(archive, styles) : std::vector<CellFormat>()};
}

SheetText read_worksheet(Archive& archive, const std::string& entry, const SharedParts& shared,
                         std::string_view place) {
    SheetWriter writer(archive, shared, place);
    read_xml(archive, entry,
             {[&](const XmlTag& tag) { writer.start(tag); },
              [&](std::string_view tag, std::string_view text) { writer.end(tag, text); }});
    return writer.finished();
}

}  // namespace spinlab::tables
