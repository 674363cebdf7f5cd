#include "app/tables/separator.hpp"

#include <algorithm>
#include <array>

#include "app/tables/numbers.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::tables {
namespace {

/// Whether a cell that is no number looks like numbers cut in the wrong place: "5;2", "1," or "5 2", but not "Run 1".
bool is_miscut(const CsvField& field) {
    if (field.quoted) return false;
    bool some = false;
    bool all = true;
    for (std::string_view rest = field.text.substr(0, 200); !rest.empty();) {
        const std::string_view piece = rest.substr(0, rest.find_first_of(",;\t "));
        const bool number = is_number(piece);
        some = some || number;
        all = all && (number || piece.empty());
        rest.remove_prefix(std::min(piece.size() + 1, rest.size()));
    }
    return some && (all || field.text.find_first_of(";\t") != std::string_view::npos);
}

/// How much a record speaks for the separator that cut it. One that starts with a word may be a note, like "Trial 2".
int weight_of(const Record& record, Separator separator, std::optional<DecimalSign> decimal) {
    if (record.is_comment() || (record.fields.size() < 2 && separator != Separator::none)) return 0;
    int weight = 0;
    bool after_word = false;
    bool miscut = false;
    for (const CsvField& field : record.fields) {
        if (field.text.empty()) continue;
        const bool has_unit = separator != Separator::none && number_and_unit(field.text);
        if (has_unit || is_number(field.text, separator == Separator::none ? decimal : std::nullopt)) {
            weight = std::max(weight, after_word ? 8 : 64);
            continue;
        }
        miscut = miscut || is_miscut(field);
        after_word = true;
    }
    return miscut ? std::min(weight, 1) : weight;
}

/// Lines such as 1,5 are two columns or one number. The line above them tells which, if there is one.
Separator comma_or_none(const Source& source, std::optional<DecimalSign> decimal) {
    const std::vector<Record> lines = opening_records(source, Separator::none);
    const auto first = std::ranges::find_if(lines, [](const Record& line) { return is_number(line.fields[0].text); });
    if (first == lines.end()) return Separator::comma;
    if (decimal == DecimalSign::comma) return Separator::none;
    if (first != lines.begin()) {
        Record above;
        RecordReader(std::prev(first)->onward, Separator::comma).next(above);
        return above.fields.size() > 1 ? Separator::comma : Separator::none;
    }
    const auto shown =
        std::ranges::find_if(lines, [](const Record& line) { return line.text.find(',') != std::string_view::npos; });
    if (shown == lines.end()) return Separator::none;
    const std::string doubt = i18n("%1 can be read in two ways: as cells with a comma between them, or as one number",
                                   {in_quotes(shown->text)});
    throw AmbiguousTable(AmbiguousTable::Choice::separator, at_line(source.file_name, shown->line(), doubt));
}

}  // namespace

Separator find_separator(const Source& source, std::optional<DecimalSign> decimal) {
    std::array<int, 5> scores{};
    for (std::size_t i = 0; i < scores.size(); ++i) {
        const auto separator = static_cast<Separator>(i);
        for (const Record& record : opening_records(source, separator))
            scores[i] += weight_of(record, separator, decimal);
    }
    // Tabs and semicolons are seldom there by chance, so the earlier one wins if it does nearly as well.
    const int best = std::ranges::max(scores);
    if (best == 0) return Separator::none;
    const auto winner = std::ranges::find_if(scores, [&](int score) { return 2 * score > best; }) - scores.begin();
    const auto separator = static_cast<Separator>(winner);
    if (separator == Separator::comma && scores.back() >= scores[winner]) return comma_or_none(source, decimal);
    return separator;
}

}  // namespace spinlab::tables
