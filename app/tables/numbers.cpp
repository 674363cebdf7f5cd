#include "app/tables/numbers.hpp"

#include <algorithm>
#include <array>

#include "app/tables/headings.hpp"
#include "app/tables/units.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::tables {
namespace {

constexpr std::size_t longest_number = 80;
constexpr std::string_view figures = "0123456789";

/// The length of the first of `signs` with which the text starts, or 0.
std::size_t length_of_sign(std::string_view text, std::initializer_list<std::string_view> signs) {
    for (const std::string_view sign : signs) {
        if (text.starts_with(sign)) return sign.size();
    }
    return 0;
}

std::size_t length_of_minus(std::string_view text) { return length_of_sign(text, {"−", "–", "-"}); }

std::optional<double> in_c_notation(std::string_view text) {
    const std::optional<double> value = c_number(text);
    // "Nan" and "nan(x)" are words.
    if (value && std::isnan(*value) && !text.ends_with("nan") && text != "NaN" && text != "NAN") return std::nullopt;
    return value;
}

}  // namespace

std::optional<double> plain_number(std::string_view cell, DecimalSign decimal) {
    if (cell.empty() || cell.size() > longest_number || cell.back() == ',') return std::nullopt;
    if (decimal == DecimalSign::point) {
        if (const auto value = in_c_notation(cell)) return value;
    }
    if (cell.starts_with('+') && length_of_minus(cell.substr(1)) == 0) cell.remove_prefix(1);
    std::array<char, longest_number> plain;  // NOLINT(*-member-init): this runs for every cell.
    std::size_t length = 0;
    for (std::size_t i = 0; i < cell.size(); ++i) {
        char letter = cell[i];
        if (decimal == DecimalSign::comma && letter == '.') return std::nullopt;
        if (decimal == DecimalSign::comma && letter == ',') letter = '.';
        if (const std::size_t minus = letter == '\xe2' ? length_of_minus(cell.substr(i)) : 0) {
            letter = '-';
            i += minus - 1;
        }
        plain[length++] = letter;
    }
    return in_c_notation({plain.data(), length});
}

std::optional<double> grouped_number(std::string_view cell, DecimalSign decimal) {
    if (cell.size() > longest_number) return std::nullopt;
    const std::size_t sign = cell.starts_with('+') ? 1 : length_of_minus(cell);
    const std::size_t lead = std::min(cell.find_first_not_of(figures, sign), cell.size());
    if (lead == sign || lead > sign + 3 || cell[sign] == '0') return std::nullopt;
    std::string_view rest = cell.substr(lead);
    const std::string_view gap = rest.substr(0, length_of_sign(rest, {decimal == DecimalSign::point ? "," : ".", " ",
                                                                      "\u00a0", "\u202f", "\u2009", "'", "’"}));
    if (gap.empty()) return std::nullopt;
    std::string plain(cell.substr(0, lead));
    while (rest.starts_with(gap)) {
        rest.remove_prefix(gap.size());
        if (std::min(rest.find_first_not_of(figures), rest.size()) != 3) return std::nullopt;
        plain += rest.substr(0, 3);
        rest.remove_prefix(3);
    }
    if (rest.find_first_of("eE") != std::string_view::npos) return std::nullopt;
    return plain_number(plain.append(rest), decimal);
}

bool is_number(std::string_view cell, std::optional<DecimalSign> decimal) {
    const auto reads = [&](DecimalSign tried) {
        return decimal.value_or(tried) == tried && (plain_number(cell, tried) || grouped_number(cell, tried));
    };
    return reads(DecimalSign::point) || reads(DecimalSign::comma);
}

bool is_infinity_sign(std::string_view cell) {
    return cell.substr(cell.starts_with('+') ? 1 : length_of_minus(cell)) == "∞";
}

bool is_gap_sign(std::string_view cell) {
    // A spreadsheet names its errors in its own language, but always in capitals.
    const bool is_error = cell.size() > 2 && cell.size() < 16 && cell.starts_with('#') && cell[1] >= 'A' &&
                          cell.find_first_of("abcdefghijklmnopqrstuvwxyz ") == std::string_view::npos;
    return is_error || (cell.size() <= 4 && is_among(lower_case(cell), "n/a na n.a. null none - -- --- – — "));
}

std::optional<double> seconds_on_clock(std::string_view text) {
    constexpr double hour = 3600;
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos || colon == 0) return std::nullopt;
    const std::size_t start = text.find_last_not_of(figures, colon - 1) + 1;
    const std::size_t end = std::min(text.find_first_not_of("0123456789:.,", colon), text.size());
    double seconds = 0;
    int fields = 0;
    for (std::size_t at = start; at <= end; ++fields) {
        const std::size_t next = std::min(text.find(':', at), end);
        const std::optional<double> field = parse_number(text.substr(at, next - at));
        if (!field || fields == 3 || (fields > 0 && *field >= 60)) return std::nullopt;
        seconds = 60 * seconds + *field;
        at = next + 1;
    }
    const std::string after = lower_case(trimmed(text.substr(end)));
    const bool is_half_day = after == "am" || after == "pm";
    if (!after.empty() && !is_half_day && after.find_first_of("z+-") != 0) return std::nullopt;
    if (start > 0 && (start < 6 || text.find_first_of(figures) != 0)) return std::nullopt;
    if (fields == 2 && (start > 0 || is_half_day)) seconds *= 60;
    return is_half_day ? std::fmod(seconds, 12 * hour) + (after == "pm" ? 12 * hour : 0) : seconds;
}

std::optional<NumberAndUnit> number_and_unit(std::string_view cell) {
    if (cell.size() > longest_number) return std::nullopt;
    const std::size_t end = cell.find_first_not_of("0123456789.,+-eE", length_of_minus(cell));
    if (end == std::string_view::npos || end == 0) return std::nullopt;
    const std::string_view rest = cell.substr(end);
    const NumberAndUnit parts{cell.substr(0, end), trimmed(rest.substr(length_of_sign(rest, {"\u00a0", "\u202f"})))};
    const bool is_word = !parts.unit.empty() && parts.unit.find_first_of(" ([") == std::string_view::npos;
    return is_word && is_unit(parts.unit) && is_number(parts.number) ? std::optional(parts) : std::nullopt;
}

DecimalSign find_decimal_sign(const Source& rows, Separator separator) {
    // Only spreadsheets group thousands with a point, and they separate cells with tabs or semicolons.
    const bool points_may_group = separator == Separator::tab || separator == Separator::semicolon;
    std::optional<std::pair<Record, std::string_view>> doubtful;
    RecordReader reader(rows, separator);
    for (Record record; reader.next(record);) {
        if (record.is_comment()) continue;
        for (const CsvField& field : record.fields) {
            if (std::ranges::none_of(field.text, [](char letter) { return letter == '.' || letter == ','; })) continue;
            const std::string_view cell = number_and_unit(field.text).value_or(NumberAndUnit{field.text}).number;
            const bool point = is_number(cell, DecimalSign::point);
            const bool comma = is_number(cell, DecimalSign::comma);
            if (point != comma) return point ? DecimalSign::point : DecimalSign::comma;
            const bool open = points_may_group || cell.find(',') != std::string_view::npos;
            if (point && open && !doubtful) doubtful.emplace(record, cell);
        }
    }
    if (doubtful) refuse_two_readings(doubtful->first, doubtful->second);
    return DecimalSign::point;
}

void refuse_two_readings(const Record& record, std::string_view cell) {
    const auto reading = [&](DecimalSign decimal) {
        return exact(plain_number(cell, decimal).value_or(grouped_number(cell, decimal).value_or(0)));
    };
    const std::string doubt = i18n(
        "%1 can be read in two ways: as %2 if the decimal sign is a point, or as %3 if it "
        "is a comma",
        {in_quotes(cell), reading(DecimalSign::point), reading(DecimalSign::comma)});
    throw AmbiguousTable(AmbiguousTable::Choice::decimal, at_line(record.onward.file_name, record.line(), doubt));
}

}  // namespace spinlab::tables
