// Parses TOML, and explains the slips that people make when they type it.

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "app/files/text_encoding.hpp"
#include "app/lessons/toml/toml_size.hpp"
#include "app/lessons/toml/toml_value.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

constexpr std::size_t longest_advised_line = 400;

std::string_view numbered_line(std::string_view text, std::size_t number) {
    for (; number > 1; --number) {
        const std::size_t end = text.find('\n');
        if (end == std::string_view::npos) return {};
        text.remove_prefix(end + 1);
    }
    return text.substr(0, text.find('\n'));
}

/// Where the letter of this column, counted from 1, starts.
std::size_t offset_of_column(std::string_view line, std::size_t column) {
    for (std::size_t offset = 0; offset < line.size(); ++offset) {
        if ((line[offset] & 0xc0) != 0x80 && column-- <= 1) return offset;
    }
    return line.size();
}

/// The value after the equals sign at `sign`, without a comment or the rest of an inline table.
std::string_view value_after(std::string_view line, std::size_t sign) {
    std::string_view value = line.substr(sign + 1);
    value = value.substr(0, value.find('#'));
    if (line.substr(0, sign).find('{') == std::string_view::npos) return trimmed(value);
    value = value.substr(0, value.find('}'));
    const std::size_t next_sign = value.find('=');
    return trimmed(next_sign == std::string_view::npos ? value : value.substr(0, value.rfind(',', next_sign)));
}

std::optional<std::string> advice_on_value(std::string_view key, std::string_view value) {
    if (value.empty()) return i18n("%1 has no value", {key});
    if (std::ranges::any_of(std::array{"“", "”", "„", "‘", "«"},
                            [&](const char* quote) { return value.starts_with(quote); })) {
        return i18n("text needs straight quotes, as in %1 = \"text\"", {key});
    }
    if (value.starts_with('"') && value.find('\\') != std::string_view::npos) return std::nullopt;
    if (value.starts_with('"') && std::ranges::count(value, '"') > 2 && !value.starts_with(R"(""")")) {
        return i18n("a quote inside text needs a backslash, as in %1 = \"a \\\"word\\\"\"", {key});
    }
    if (value.find_first_of("\"'[{") == 0) return std::nullopt;
    if (const auto number = parse_number(value)) {
        return i18n("a number needs a decimal point and no other separator. Write %1 = %2", {key, exact(*number)});
    }
    const std::string word = lower_case(value);
    if (word == "true" || word == "yes") return i18n("write %1 = true", {key});
    if (word == "false" || word == "no") return i18n("write %1 = false", {key});
    return i18n("anything but a plain number needs quotes. Write %1 = \"%2\"", {key, value});
}

std::optional<std::string> advice_on_line(std::string_view line, std::size_t column) {
    if (line.size() > longest_advised_line) return std::nullopt;
    const std::size_t offset = offset_of_column(line, column);
    const std::size_t sign = line.rfind('=', offset);
    // What follows an inline table is no fault of its last value.
    if (sign == std::string_view::npos || line.find('}', sign) < offset) return std::nullopt;
    std::string_view key = line.substr(0, sign);
    // An equals sign after an open quote is part of some text.
    if (std::ranges::count(key, '"') % 2 != 0) return std::nullopt;
    key = trimmed(key.substr(key.find_last_of("{,") + 1));
    if (key.empty() || key.find_first_of(" =") != std::string_view::npos) return std::nullopt;
    return advice_on_value(key, value_after(line, sign));
}

toml::table parsed_text(const std::string& text, std::string_view file_name) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const auto [number, column] = error.source().begin;
        const std::string_view line = numbered_line(text, number);
        // A web page that the file was copied from has made its spaces no-break ones.
        if (line.substr(offset_of_column(line, column)).starts_with("\u00a0")) {
            return parsed_text(boost::replace_all_copy(text, "\u00a0", " "), file_name);
        }
        // A key that is given twice is no fault of its value.
        const bool repeated = error.description().find("redefine") != std::string_view::npos;
        auto advice = repeated ? std::nullopt : advice_on_line(line, column);
        if (error.description().find("escape sequence") != std::string_view::npos)
            advice = i18n("put a text with a backslash between single quotes, as in '%1'", {"\\mu = 0.3"});
        throw error_at_line(
            file_name, number,
            advice.value_or(i18n("cannot read %1. %2", {in_quotes(trimmed(line)), error.description()})));
    }
}

}  // namespace

toml::table parse_toml(std::string_view bytes, std::string_view file_name) {
    const std::optional<std::string> text = decoded_text(bytes);
    if (!text || text->starts_with("{\\rtf")) throw InputError(i18n("%1 is not a plain text file", {file_name}));
    if (trimmed(*text).empty()) throw InputError(i18n("%1 is empty", {file_name}));
    require_parsable_size(*text, file_name);
    return parsed_text(*text, file_name);
}

}  // namespace spinlab
