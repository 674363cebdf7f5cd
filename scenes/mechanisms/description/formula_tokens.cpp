#include "scenes/mechanisms/description/formula_tokens.hpp"

#include <algorithm>

#include "scenes/language/typed_text.hpp"

namespace spinlab::mechanism {
namespace {

bool is_digit(char letter) { return (letter >= '0' && letter <= '9') || letter == '.'; }
bool is_in_name(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
           letter == '_';
}

/// Of the number that the text starts with, such as 1.5e-3.
std::size_t number_length(std::string_view text) {
    std::size_t length = std::ranges::find_if_not(text, is_digit) - text.begin();
    if (length + 1 >= text.size() || (text[length] != 'e' && text[length] != 'E')) return length;
    const std::size_t exponent = length + (text[length + 1] == '-' || text[length + 1] == '+' ? 2 : 1);
    return exponent < text.size() && is_digit(text[exponent]) ? exponent + number_length(text.substr(exponent))
                                                              : length;
}

std::size_t token_length(std::string_view text) {
    constexpr std::string_view minus = "−";
    if (is_number_token(text)) return number_length(text);
    if (is_name_token(text)) return std::ranges::find_if_not(text, is_in_name) - text.begin();
    return text.starts_with(minus) ? minus.size() : 1;
}

}  // namespace

bool is_number_token(std::string_view token) { return !token.empty() && is_digit(token.front()); }

bool is_name_token(std::string_view token) {
    return !token.empty() && !is_digit(token.front()) && is_in_name(token.front());
}

std::vector<std::string_view> tokens_of(std::string_view formula) {
    std::vector<std::string_view> tokens;
    for (std::string_view rest = trimmed(formula); !rest.empty(); rest = trimmed(rest.substr(tokens.back().size())))
        tokens.push_back(rest.substr(0, token_length(rest)));
    return tokens;
}

}  // namespace spinlab::mechanism
