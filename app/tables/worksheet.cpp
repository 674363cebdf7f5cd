#include "app/tables/worksheet.hpp"

#include <algorithm>
#include <bitset>
#include <map>

#include "app/tables/sheet_grid.hpp"
#include "app/tables/xml.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::tables {
namespace {

/// Nothing unless it is a whole number from 0 to `most`.
std::optional<std::size_t> count_in(std::string_view text, std::size_t most) {
    const double value = c_number(trimmed(text)).value_or(-1);
    if (!(value >= 0 && value <= static_cast<double>(most)) || value != std::floor(value)) return std::nullopt;
    return static_cast<std::size_t>(value);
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

/// Times that were typed as 0:05. The spreadsheet has made them hours and minutes, and shows them as they were typed.
class StopwatchColumns {
public:
    /// Whether this may be one.
    bool note(std::size_t row, std::size_t column, const CellFormat& format, std::string_view time) {
        const bool is_whole = time.ends_with(no_seconds) && time.find(' ') == std::string_view::npos;
        if (format.has_two_fields) {
            Column& own = columns_.try_emplace(column, Column{row}).first->second;
            own.is_true_clock = own.is_true_clock || !is_whole;
            return true;
        }
        // From 24:00 on, the spreadsheet chooses another format.
        return format.is_duration && is_whole && columns_.contains(column);
    }

    [[nodiscard]] std::string_view shown(std::size_t column, std::string_view time) const {
        return columns_.at(column).is_true_clock ? time : time.substr(0, time.size() - no_seconds.size());
    }

    void add_notes(std::vector<std::string>& notes) const {
        for (const auto& [column, own] : columns_) {
            if (own.is_true_clock) continue;
            notes.push_back(
                i18n("The times from cell %1 down are taken as minutes and seconds. If they are hours and minutes, "
                     "give them a format that shows the seconds.",
                     {cell_name(own.first_row, column)}));
        }
    }

private:
    struct Column {
        std::size_t first_row = 0;
        /// Its cells hide seconds or a date, so nobody typed them.
        bool is_true_clock = false;
    };

    static constexpr std::string_view no_seconds = ":00.000";
    std::map<std::size_t, Column> columns_;
};

/// Some scripts save 0 as the value of every formula.
class ZeroFormulas {
public:
    /// Whether this may be one.
    bool note(std::size_t row, std::size_t column, std::string_view value) {
        have_values_ = have_values_ || (value != "0" && !value.empty());
        if (value != "0") return false;
        if (first_row_ == 0) first_row_ = row;
        Column& own = columns_.try_emplace(column, Column{row}).first->second;
        ++own.count;
        return true;
    }

    [[nodiscard]] bool are_true() const { return have_values_; }
    /// Or 0 if there is none.
    [[nodiscard]] std::size_t first_false_row() const { return have_values_ ? 0 : first_row_; }

    /// A sum beside the table can be done without.
    void require_no_column(std::string_view place) const {
        for (const auto& [column, own] : columns_) {
            if (have_values_ || own.count < 3) continue;
            throw InputError(
                i18n("%1: the formulas from cell %2 down were saved without being worked out. Open the file in a "
                     "spreadsheet, let it recalculate, and save it",
                     {place, cell_name(own.first_row, column)}));
        }
    }

private:
    struct Column {
        std::size_t first_row = 0;
        std::size_t count = 0;
    };

    std::map<std::size_t, Column> columns_;
    std::size_t first_row_ = 0;
    bool have_values_ = false;
};

class SheetWriter {
public:
    SheetWriter(const Archive& archive, const SharedParts& shared, std::string_view place)
        : archive_(archive), shared_(shared), place_(place), grid_(place) {}

    void start(const XmlTag& tag) {
        content_.start(tag.name);
        if (tag.name == "col" && tag.is_set("hidden")) hide_columns(tag);
        if (tag.name == "row") start_row(tag);
        if (tag.name != "c") return;
        column_ = tag["r"].empty() ? column_ + 1 : column_of(tag["r"]);
        type_ = tag["t"];
        const std::size_t style = count_in(tag["s"], most_table_bytes).value_or(0);
        format_ = style < shared_.formats.size() ? shared_.formats[style] : CellFormat();
        content_ = {};
        has_formula_ = false;
    }

    void end(std::string_view tag, std::string_view text) {
        content_.end(tag, text);
        if (tag == "v") content_.text = text;
        if (tag == "f") has_formula_ = true;
        if (tag == "c") add_cell();
    }

    [[nodiscard]] SheetText finished() const {
        zeros_.require_no_column(place_);
        SheetText sheet = grid_.finished([&](SheetGrid::Doubt doubt, std::size_t column, std::string_view text) {
            if (doubt == SheetGrid::Doubt::stopwatch) return stopwatches_.shown(column, text);
            return zeros_.are_true() ? text : "";
        });
        if (const std::size_t row = first_without_value_ > 0 ? first_without_value_ : zeros_.first_false_row()) {
            sheet.notes.push_back(
                i18n("Formulas that were saved without their value are left blank, first in row %1. Open "
                     "the file in a spreadsheet and save it, to get them.",
                     {std::to_string(row)}));
        }
        if (!first_hidden_.empty())
            sheet.notes.push_back(i18n("Hidden rows and columns are left out, first at cell %1.", {first_hidden_}));
        stopwatches_.add_notes(sheet.notes);
        return sheet;
    }

private:
    void hide_columns(const XmlTag& tag) {
        const std::size_t end = std::min(count_in(tag["max"], most_table_bytes).value_or(0), most_table_columns);
        for (std::size_t i = count_in(tag["min"], most_table_bytes).value_or(end); i <= end; ++i)
            hidden_columns_.set(i);
    }

    void start_row(const XmlTag& tag) {
        constexpr std::size_t last_row = 1 << 24;
        const std::size_t row = tag["r"].empty() ? row_ + 1 : count_in(tag["r"], last_row).value_or(0);
        if (row <= row_) archive_.refuse_as_damaged(i18n("its cells are out of order"));
        row_ = row;
        column_ = 0;
        is_row_hidden_ = tag.is_set("hidden");
    }

    /// From 1, for a name such as AB12.
    [[nodiscard]] static std::size_t column_of(std::string_view name) {
        std::size_t column = 0;
        for (const char letter : name.substr(0, std::min<std::size_t>(name.find_first_of("0123456789"), 4)))
            column = 26 * column + (letter & 0x1f);
        return column;
    }

    [[nodiscard]] bool holds_number() const { return type_.empty() || type_ == "n"; }

    [[nodiscard]] std::string cell_text() const {
        const std::string& saved = content_.text;
        if (saved.empty()) return saved;
        if (type_ == "b") return saved == "0" ? "FALSE" : "TRUE";
        if (holds_number()) return shown_as(trimmed(saved), format_, shared_.counts_from_1904);
        if (type_ != "s") return saved;
        const auto index = count_in(saved, most_table_bytes);
        if (!index || *index >= shared_.strings.word_ends.size())
            archive_.refuse_as_damaged(i18n("a cell's text is missing"));
        return std::string(shared_.strings.word(*index));
    }

    [[nodiscard]] SheetGrid::Doubt doubt_about(std::string_view text) {
        if (has_formula_ && shared_.awaits_calculation && zeros_.note(row_, column_, content_.text))
            return SheetGrid::Doubt::uncalculated;
        const bool is_stopwatch = holds_number() && stopwatches_.note(row_, column_, format_, text);
        return is_stopwatch ? SheetGrid::Doubt::stopwatch : SheetGrid::Doubt::none;
    }

    void add_cell() {
        std::string text = cell_text();
        if (is_row_hidden_ || (column_ <= most_table_columns && hidden_columns_[column_])) {
            if (!text.empty() && first_hidden_.empty()) first_hidden_ = cell_name(row_, column_);
            return;
        }
        if (text.empty() && has_formula_ && type_ != "str" && first_without_value_ == 0) first_without_value_ = row_;
        if (text.empty()) return;
        if (row_ == 0 || column_ == 0 || !grid_.ends_before(row_, column_))
            archive_.refuse_as_damaged(i18n("its cells are out of order"));
        const SheetGrid::Doubt doubt = doubt_about(text);
        grid_.add(row_, column_, std::move(text), doubt);
    }

    const Archive& archive_;
    const SharedParts& shared_;
    std::string_view place_;
    SheetGrid grid_;
    StopwatchColumns stopwatches_;
    ZeroFormulas zeros_;
    std::bitset<most_table_columns + 1> hidden_columns_;
    std::string first_hidden_;
    std::size_t first_without_value_ = 0;
    // Of the cell that is being read.
    std::size_t row_ = 0;
    std::size_t column_ = 0;
    bool is_row_hidden_ = false;
    std::string type_;
    CellFormat format_;
    RichText content_;
    bool has_formula_ = false;
};

}  // namespace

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
        if (tag.name == "xf" && is_of_cells && formats.size() <= largest_id)
            formats.push_back(own.contains(id) ? own[id] : built_in_format(id));
        is_of_cells = is_of_cells || tag.name == "cellXfs";
    };
    read_xml(archive, entry, {on_start, [&](std::string_view tag, std::string_view) {
                                  is_of_cells = is_of_cells && tag != "cellXfs";
                              }});
    return formats;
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
