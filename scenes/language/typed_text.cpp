#include "scenes/language/typed_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#ifdef SPINLAB_FAST_FLOAT
#include <fast_float/fast_float.h>
#endif
#include <cmath>
#include <numeric>

#include "scenes/language/input_error.hpp"
#include "scenes/language/printable.hpp"
#include "scenes/language/text.hpp"

namespace spinlab {
namespace {

constexpr std::string_view typographic_minus = "−";
constexpr std::string_view no_break_space = "\u00a0";
constexpr std::size_t longest_name = 60;

char lower_letter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> distances(to.size() + 1);
    std::iota(distances.begin(), distances.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = distances[0]++;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
            diagonal = distances[j];
            distances[j] = std::min({replaced, distances[j] + 1, distances[j - 1] + 1});
        }
    }
    return distances.back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    const auto blank = [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; };
    while (!text.empty()) {
        if (blank(text.front()))
            text.remove_prefix(1);
        else if (blank(text.back()))
            text.remove_suffix(1);
        else if (text.starts_with(no_break_space))
            text.remove_prefix(no_break_space.size());
        else if (text.ends_with(no_break_space))
            text.remove_suffix(no_break_space.size());
        else
            break;
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lower_letter);
    return lower;
}

bool same_name(std::string_view one, std::string_view other) {
    return std::ranges::equal(one, other, {}, lower_letter, lower_letter);
}

std::string in_quotes(std::string_view text) {
    std::size_t length = std::min(text.size(), longest_name);
    while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) --length;  // Not within a character.
    std::string shown = printable(text.substr(0, length));
    std::ranges::replace(shown, '\n', '?');
    return "'" + shown + (length < text.size() ? "…'" : "'");
}

std::string listed(std::span<const std::string_view> names) {
    std::string list;
    for (const std::string_view name : names) list.append(list.empty() ? "" : ", ").append(name);
    return list;
}

std::optional<double> c_number(std::string_view text) {
    double value = 0;
#ifdef SPINLAB_FAST_FLOAT
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    // Its older versions do not report a number that is out of range.
    const std::string_view digits = text.substr(0, text.find_first_of("eE"));
    if ((std::isinf(value) || value == 0) && digits.find_first_of("123456789") != std::string_view::npos) return {};
#else
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
#endif
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::optional<double> parse_number(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    std::array<char, 80> plain;  // NOLINT(*-member-init): this runs for every cell of a table.
    std::size_t length = 0;
    if (text.size() > plain.size()) return std::nullopt;
    while (!text.empty()) {
        const bool minus = text.front() == typographic_minus.front() && text.starts_with(typographic_minus);
        const char letter = text.front() == ',' ? '.' : text.front();
        plain[length++] = minus ? '-' : letter;
        text.remove_prefix(minus ? typographic_minus.size() : 1);
    }
    const std::optional<double> value = c_number({plain.data(), length});
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::string ascii_unit(std::string_view unit) {
    std::string plain(unit);
    for (const auto& [sign, letters] : {std::pair<std::string_view, std::string_view>{"²", "^2"}, {"°", "deg"}}) {
        if (const std::size_t at = plain.find(sign); at != std::string::npos) plain.replace(at, sign.size(), letters);
    }
    return plain;
}

double number_for(std::string_view what, std::string_view text, std::string_view unit) {
    std::string_view bare = trimmed(text);
    const std::string plain = ascii_unit(unit);
    bare.remove_suffix(bare.ends_with(unit) ? unit.size() : bare.ends_with(plain) ? plain.size() : 0);
    const std::size_t slash = bare.find('/');
    const auto above = parse_number(bare.substr(0, slash));
    const auto below = slash == std::string_view::npos ? 1.0 : parse_number(bare.substr(slash + 1));
    if (above && below && std::isfinite(*above / *below)) return *above / *below;
    throw InputError(unit.empty()
                         ? i18n("%1 must be a number such as 0.3, not %2", {what, in_quotes(text)})
                         : i18n("%1 must be a number in %3, such as 0.3, not %2", {what, in_quotes(text), unit}));
}

std::size_t index_of_name(std::string_view typed, std::span<const std::string_view> names, std::string_view unknown) {
    if (const auto same = std::ranges::find(names, trimmed(typed)); same != names.end()) return same - names.begin();
    const std::string wanted = lower_case(trimmed(typed).substr(0, 4 * longest_name));
    if (const auto same = std::ranges::find(names, wanted, lower_case); same != names.end())
        return same - names.begin();
    if (names.empty()) throw InputError(std::string(unknown) + ' ' + in_quotes(typed));
    const auto nearest = std::ranges::min(names, {}, [&](std::string_view name) {
        const std::string lower = lower_case(name);
        const bool shortened = wanted.size() > 2 && lower.find(wanted) != std::string::npos;
        return std::pair(!shortened, edit_distance(wanted, lower));
    });
    throw InputError(i18n("%1 %2. Did you mean %3? The choices are: %4",
                          {unknown, in_quotes(typed), in_quotes(nearest), listed(names)}));
}

}  // namespace spinlab
