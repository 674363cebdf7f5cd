#include "scenes/language/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace spinlab {
namespace {

Language& language() {
    static Language current;
    return current;
}

std::string format_for_people(double value, int digits, bool keep_zeros) {
    if (value == 0) return "0";
    if (!std::isfinite(value)) return exact(value);
    const std::string scientific = fmt::format("{:.{}e}", value, digits - 1);
    const std::size_t letter_e = scientific.find('e');
    const int exponent = std::stoi(scientific.substr(letter_e + 1));
    const bool plain = exponent >= -4 && exponent < 7;
    std::string number =
        plain ? fmt::format("{:.{}f}", value, std::max(0, digits - 1 - exponent)) : scientific.substr(0, letter_e);
    if (!keep_zeros && number.find('.') != std::string::npos) {
        number.erase(number.find_last_not_of('0') + 1);
        if (number.back() == '.') number.pop_back();
    }
    std::ranges::replace(number, '.', language().decimal_mark);
    return plain ? number : fmt::format("{}e{}", number, exponent);
}

}  // namespace

void set_language(Language chosen) { language() = chosen; }

std::string i18n(const char* english, std::initializer_list<std::string_view> arguments) {
    return filled_in(language().translate ? language().translate(english) : english, arguments);
}

std::string filled_in(const std::string& pattern, std::initializer_list<std::string_view> arguments) {
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        const std::size_t number = pattern[i] == '%' ? pattern[i + 1] - '0' : 0;
        if (number >= 1 && number <= arguments.size()) {
            text += std::data(arguments)[number - 1];
            ++i;
        } else {
            text += pattern[i];
        }
    }
    return text;
}

std::string exact(double value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value == 0 ? 0.0 : value).ptr};
}

std::string rounded(double value, int digits) { return format_for_people(value, digits, true); }

std::string brief(double value, int digits) { return format_for_people(value, digits, false); }

std::string with_unit(std::string number, std::string_view unit) {
    if (!unit.empty() && unit != "°") number += ' ';
    return number.append(unit);
}

}  // namespace spinlab
