#include "app/tables/cell_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "app/tables/numbers.hpp"
#include "app/tables/units.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::tables {
namespace {

/// Of a code's first section, which is for positive numbers.
struct FormatCodeParts {
    /// In small letters, without what is in quotes or after a backslash.
    std::string signs;
    /// What is shown as it stands, after the last digit.
    std::string suffix;
    bool is_duration = false;
    bool has_condition = false;

    explicit FormatCodeParts(std::string_view code) {
        while (!code.empty() && code.front() != ';') code.remove_prefix(std::min(take(code), code.size()));
    }

    /// Returns the length of the piece that the code starts with.
    std::size_t take(std::string_view code) {
        const char first = code.front();
        if (first == '"' || first == '[') {
            const std::string_view inside = code.substr(1, code.find(first == '"' ? '"' : ']', 1) - 1);
            if (first == '"') suffix += inside;
            if (first == '[') take_bracket(lower_case(inside));
            return inside.size() + 2;
        }
        if (first == '\\') suffix += code.substr(1, 1);
        if (first == '\\' || first == '_' || first == '*') return 2;
        const std::size_t length = same_name(code.substr(0, 7), "general") ? 7 : 1;
        signs += length > 1 ? "0" : lower_case(code.substr(0, 1));
        suffix += first;
        if (signs.back() == '0' || first == '#' || first == '?') suffix.clear();
        return length;
    }

    void take_bracket(const std::string& inside) {
        has_condition = has_condition || inside.find_first_of("<>=") == 0;
        if (inside.empty() || inside.find_first_not_of("hms") != std::string::npos) return;
        signs += inside;
        is_duration = true;
    }

    [[nodiscard]] bool has(std::string_view any) const { return signs.find_first_of(any) != std::string::npos; }

    /// None if the number that is shown is not the cell's, as with a percentage or with thousands.
    [[nodiscard]] std::string unit() const {
        if (has_condition || has("%") || suffix.starts_with(',')) return {};
        for (const std::string_view spelling : {trimmed(suffix), known_unit(trimmed(suffix))}) {
            if (spelling != "-" && number_and_unit("1 " + std::string(spelling))) return std::string(spelling);
        }
        return {};
    }
};

}  // namespace

CellFormat format_with_code(std::string_view code) {
    const FormatCodeParts parts(code);
    const std::size_t digit = parts.signs.find_first_of("0#?");
    const bool are_decimals_of_seconds = digit >= 2 && digit < parts.signs.size() && parts.signs[digit - 2] == 's';
    if (digit != std::string::npos && !are_decimals_of_seconds) return {.unit = parts.unit()};
    const bool shows_time = parts.is_duration || parts.has("hs:");
    const bool shows_date = parts.has("dy") || (parts.has("m") && !shows_time);
    return {.shows_date = shows_date,
            .shows_time = shows_time,
            .has_two_fields = !shows_date && parts.has("h") && parts.has(":") && !parts.has("sa"),
            .is_duration = parts.is_duration};
}

CellFormat built_in_format(std::size_t id) {
    const auto within = [&](std::size_t first, std::size_t last) { return id >= first && id <= last; };
    if (id == 20 || id == 32 || id == 75) return format_with_code("h:mm");
    if (id == 46 || id == 79) return format_with_code("[h]:mm:ss");
    if (id == 22 || id == 77) return format_with_code("yyyy-mm-dd h:mm");
    if (within(18, 21) || id == 33 || within(45, 47) || within(76, 80)) return format_with_code("h:mm:ss");
    return {.shows_date = within(14, 17) || within(27, 36) || within(50, 58) || within(71, 74) || id == 81};
}

std::string shown_as(std::string_view number, const CellFormat& format, bool counts_from_1904) {
    if (!format.unit.empty()) return std::string(number) + ' ' + format.unit;
    const std::optional<double> days = format.shows_date || format.shows_time ? c_number(number) : std::nullopt;
    if (!days) return std::string(number);
    constexpr double days_to_year_10000 = 2'958'466;
    if (!(*days >= 0 && *days < days_to_year_10000)) return "####";
    constexpr std::int64_t day = 86'400'000;
    std::int64_t ms = std::llround(*days * day);
    std::string text;
    // A time of day may hide its date. And some built-in formats are dates in Japan, but times in China.
    const bool has_date = format.shows_date ? *days >= 1 : !format.is_duration && *days > 366;
    if (has_date) {
        using namespace std::chrono;
        const sys_days zero = counts_from_1904 ? year(1904) / 1 / 1 : year(1899) / 12 / 30;
        const year_month_day date(zero + std::chrono::days(ms / day));
        text = fmt::format("{}-{:02}-{:02} ", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                           static_cast<unsigned>(date.day()));
        ms %= day;
    }
    if (has_date && !format.shows_time) return text;
    return text + fmt::format("{:02}:{:02}:{:02}.{:03}", ms / 3'600'000, ms / 60'000 % 60, ms / 1000 % 60, ms % 1000);
}

}  // namespace spinlab::tables
