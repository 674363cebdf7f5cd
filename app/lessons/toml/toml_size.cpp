#include "app/lessons/toml/toml_size.hpp"

#include <algorithm>

#include "app/lessons/toml/toml_value.hpp"
#include "scenes/language/text.hpp"

namespace spinlab {
namespace {

// No valid lesson comes near these two, so they only make a refusal quick and safe.
/// The parser's time can grow with the square of the number of keys.
constexpr std::size_t most_keys = 100'000;
/// The parser allows 256 nested values, and each of them can have such a key, so this must be small.
constexpr std::size_t most_dots_in_key = 16;

/// Just past the comment or the quoted text that starts at `start`, or else past that one letter.
std::size_t past_comment_or_quotes(std::string_view text, std::size_t start) {
    const char first = text[start];
    if (first == '#') return std::min(text.find('\n', start), text.size());
    if (first != '"' && first != '\'') return start + 1;
    const std::string quote(text.substr(start).starts_with(std::string(3, first)) ? 3 : 1, first);
    std::size_t at = start + quote.size();
    while (at < text.size() && !text.substr(at).starts_with(quote)) at += first == '"' && text[at] == '\\' ? 2 : 1;
    // A text of many lines may itself end in quotes.
    return std::min(quote.size() == 1 ? at + 1 : text.find_first_not_of(first, at), text.size());
}

struct TomlSize {
    std::size_t values = 0;
    std::size_t keys = 0;
    /// Where the first key with too many dots stands.
    std::optional<std::size_t> deep_key;
};

TomlSize measured(std::string_view text) {
    TomlSize size;
    std::size_t dots = 0;
    bool in_header = false;
    for (std::size_t at = 0; at < text.size(); at = past_comment_or_quotes(text, at)) {
        const char letter = text[at];
        if (letter == '.' && ++dots > most_dots_in_key) return {.deep_key = at};
        if (letter == ',' || letter == '=' || letter == '[' || letter == '{') ++size.values;
        // A single dot may be a decimal point, and brackets round a comma or a line's end hold a list.
        if (letter == '=' || (letter == '.' && dots > 1) || (letter == ']' && in_header)) ++size.keys;
        if (letter == '\n' || letter == ',' || letter == '=') dots = 0;
        if (letter == '\n' || letter == ',' || letter == '[' || letter == ']') in_header = letter == '[';
    }
    return size;
}

}  // namespace

bool has_too_many_values(std::string_view text) { return measured(text).values > most_toml_values; }

void require_parsable_size(std::string_view text, std::string_view file_name) {
    const TomlSize size = measured(text);
    if (size.deep_key) {
        throw error_at_line(file_name, 1 + std::ranges::count(text.substr(0, *size.deep_key), '\n'),
                            i18n("a key has more than %1 dots", {std::to_string(most_dots_in_key)}));
    }
    if (size.keys > most_keys)
        throw InputError(i18n("%1 has more than %2 keys", {file_name, std::to_string(most_keys)}));
    if (size.values > most_toml_values)
        throw InputError(i18n("%1 has more than %2 values", {file_name, std::to_string(most_toml_values)}));
}

}  // namespace spinlab
