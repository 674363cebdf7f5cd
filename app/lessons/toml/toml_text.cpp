#include "app/lessons/toml/toml_text.hpp"

#include <fmt/format.h>

#include <cmath>

#include "scenes/language/text.hpp"

namespace spinlab {

std::string toml_number(double value) {
    std::string text = exact(value);
    // Without a point it would be an integer, and might not fit in 64 bits.
    if (std::abs(value) > 1e15 && text.find_first_of(".ei") == std::string::npos) text += ".0";
    return text;
}

std::string toml_flag(bool value) { return value ? "true" : "false"; }

std::string toml_text(std::string_view text) {
    const bool several_lines = text.find('\n') != std::string_view::npos;
    const std::string quotes(several_lines ? 3 : 1, '"');
    std::string written = several_lines ? quotes + '\n' : quotes;
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\') written += '\\';
        if ((code < ' ' && letter != '\n') || code == 0x7f)
            written += fmt::format("\\u{:04X}", code);
        else
            written += letter;
    }
    return written + quotes;
}

std::string toml_line(std::string_view key, std::string_view value, std::string_view remark) {
    constexpr std::size_t remark_column = 28;
    const std::string line = fmt::format("{} = {}", key, value);
    return remark.empty() ? line + '\n' : fmt::format("{:<{}} # {}\n", line, remark_column, remark);
}

}  // namespace spinlab
