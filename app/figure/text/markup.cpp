#include "app/figure/text/markup.hpp"

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <span>

#include "app/figure/text/commands.hpp"

namespace spinlab::figure {
namespace {

using Level = Span::Level;

bool is_digit(char32_t sign) { return sign >= U'0' && sign <= U'9'; }
bool is_latin(char32_t sign) { return (sign | 0x20) >= U'a' && (sign | 0x20) <= U'z' && sign < 0x80; }
bool is_letter(char32_t sign) {
    return is_latin(sign) || (sign >= 0xc0 && sign < 0x2000 && sign != U'×' && sign != U'÷') || sign >= 0x3040;
}

struct Piece {
    std::u32string_view text;
    Level level = Level::base;
    bool is_word = false;
};

std::size_t run_of(std::u32string_view text, bool (*belongs)(char32_t)) {
    return std::ranges::find_if_not(text, belongs) - text.begin();
}

/// How long the subscript without braces is that starts here, or 0.
std::size_t bare_subscript(std::u32string_view text) {
    const std::size_t word =
        run_of(text, [](char32_t sign) { return is_latin(sign) || is_digit(sign) || sign == U'_'; });
    if (const std::size_t digits = run_of(text, is_digit); digits > 0) return digits <= 3 ? digits : 0;
    return word <= 3 && text.substr(0, word).find(U'_') == std::u32string_view::npos ? word : 0;
}

/// How long the exponent without braces is that starts here, or 0.
std::size_t bare_exponent(std::u32string_view text) {
    const std::size_t sign = text.find_first_of(U"-−") == 0 ? 1 : 0;
    std::size_t end = sign + run_of(text.substr(sign), is_digit);
    if (end == sign) return 0;
    if (text.size() > end + 1 && text[end] == U'.' && is_digit(text[end + 1]))
        end += 1 + run_of(text.substr(end + 1), is_digit);
    return end;
}

/// Words, scripts, and all other signs one by one.
std::vector<Piece> pieces_of(std::u32string_view rest) {
    std::vector<Piece> pieces;
    pieces.reserve(rest.size());
    while (!rest.empty()) {
        const bool opens = rest.starts_with(U"_{") || rest.starts_with(U"^{");
        const std::size_t close = opens ? rest.substr(0, 80).find(U'}') : std::u32string_view::npos;
        const bool follows_symbol = !pieces.empty() && pieces.back().is_word && pieces.back().text.size() == 1 &&
                                    (pieces.size() == 1 || pieces.end()[-2].text != U"_");
        std::size_t taken = rest.front() == U'_' && follows_symbol ? bare_subscript(rest.substr(1)) : 0;
        if (rest.front() == U'^') taken = bare_exponent(rest.substr(1));
        const Level level = rest.front() == U'_' ? Level::lowered : Level::raised;
        if (close != std::u32string_view::npos) {
            pieces.push_back({rest.substr(2, close - 2), level});
            taken = close + 1;
        } else if (taken > 0) {
            pieces.push_back({rest.substr(1, taken++), level});
        } else {
            const std::size_t letters = run_of(rest, is_letter);
            taken = std::max<std::size_t>(letters, 1);
            pieces.push_back({rest.substr(0, taken), Level::base, letters > 0});
        }
        rest.remove_prefix(taken);
    }
    return pieces;
}

bool is_prose(const Piece& piece) {
    constexpr std::array<std::u32string_view, 4> in_formulas{U"sin", U"cos", U"tan", U"rad"};
    return piece.is_word && piece.text.size() > 2 && std::ranges::count(in_formulas, piece.text) == 0;
}

/// In a formula, two letters are a product. In prose they are a word, and so is "a" before another.
bool is_symbol(std::span<const Piece> from_here, bool in_prose) {
    const std::u32string_view word = from_here.front().text;
    if (!in_prose) return word.size() <= 2;
    const bool starts_phrase = from_here.size() > 2 && from_here[1].text == U" " && from_here[2].is_word;
    return word.size() == 1 && !(starts_phrase && (word == U"a" || word == U"A"));
}

}  // namespace

std::u32string characters_of(std::string_view text) {
    return boost::locale::conv::utf_to_utf<char32_t>(text.data(), text.data() + text.size());
}

std::vector<Span> spans_of(std::string_view markup) {
    const std::u32string characters = without_commands(characters_of(markup));
    const std::vector<Piece> pieces = pieces_of(characters);
    const bool in_prose = std::ranges::any_of(pieces, is_prose);
    std::vector<Span> spans;
    bool follows_number = false;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const auto& [text, level, is_word] = pieces[i];
        bool is_italic = text == U"x" || text == U"y" || text == U"z";
        if (is_word) {
            const bool is_suffix = i > 0 && in_prose && (pieces[i - 1].text == U"'" || pieces[i - 1].text == U"’");
            is_italic = !follows_number && !is_suffix && is_symbol(std::span(pieces).subspan(i), in_prose);
            follows_number = follows_number && !is_prose(pieces[i]);
        } else if (level == Level::base) {
            follows_number =
                is_digit(text[0]) || (follows_number && std::u32string_view(U" /²³.").find(text) != text.npos);
        }
        if (spans.empty() || spans.back().level != level || spans.back().is_italic != is_italic)
            spans.push_back({{}, level, is_italic});
        for (const char32_t sign : text)
            boost::locale::utf::utf_traits<char>::encode(sign, std::back_inserter(spans.back().text));
    }
    return spans;
}

std::string plain_text(std::string_view markup) {
    std::string text;
    constexpr std::string_view plain = "0123456789-";
    constexpr std::array<std::string_view, 11> raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "⁻"};
    for (const Span& span : spans_of(markup)) {
        for (const char byte : span.text) {
            const std::size_t sign = span.level == Level::raised ? plain.find(byte) : std::string_view::npos;
            text += sign < raised.size() ? raised.at(sign) : std::string_view(&byte, 1);
        }
    }
    return text;
}

std::string html_of(std::string_view markup) {
    std::string html;
    for (const auto& [text, level, is_italic] : spans_of(markup)) {
        const std::string tag = level == Level::lowered ? "sub>" : "sup>";
        if (level != Level::base) html.append("<").append(tag);
        html += escaped(text);
        if (level != Level::base) html.append("</").append(tag);
    }
    return html;
}

std::string escaped(std::string_view text) {
    constexpr std::array<std::string_view, 4> entities{"&amp;", "&lt;", "&gt;", "&quot;"};
    std::string safe;
    for (const char32_t sign : characters_of(text)) {
        const bool is_forbidden =
            (sign < U' ' && sign != U'\n' && sign != U'\t' && sign != U'\r') || (sign | 1) == 0xffff;
        if (const std::size_t entity = std::u32string_view(U"&<>\"").find(sign); entity < entities.size())
            safe += entities.at(entity);
        else
            boost::locale::utf::utf_traits<char>::encode(is_forbidden ? 0xfffd : sign, std::back_inserter(safe));
    }
    return safe;
}

}  // namespace spinlab::figure
