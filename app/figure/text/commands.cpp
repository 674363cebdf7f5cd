#include "app/figure/text/commands.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace spinlab::figure {
namespace {

using Signs = std::u32string_view;
constexpr Signs decimal_digits = U"0123456789";
constexpr Signs latin_letters = U"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

std::optional<char32_t> greek_letter(Signs name) {
    // In the order of Unicode, which has a gap among the capitals where the final sigma stands.
    constexpr std::array<Signs, 25> names{U"alpha",   U"beta", U"gamma", U"delta",  U"epsilon", U"zeta", U"eta",
                                          U"theta",   U"iota", U"kappa", U"lambda", U"mu",      U"nu",   U"xi",
                                          U"omicron", U"pi",   U"rho",   U"-",      U"sigma",   U"tau",  U"upsilon",
                                          U"phi",     U"chi",  U"psi",   U"omega"};
    if (name.empty()) return std::nullopt;
    std::u32string small(name);
    small[0] |= 0x20;
    const auto index = std::ranges::find(names, small) - names.begin();
    if (index == std::ssize(names)) return std::nullopt;
    return (small == name ? U'α' : U'Α') + static_cast<char32_t>(index);
}

std::optional<Signs> sign_named(Signs name) {
    constexpr std::array<std::pair<Signs, Signs>, 10> signs{{{U"cdot", U"·"},
                                                             {U"times", U"×"},
                                                             {U"pm", U"±"},
                                                             {U"approx", U"≈"},
                                                             {U"le", U"≤"},
                                                             {U"ge", U"≥"},
                                                             {U"sin", U"sin "},
                                                             {U"cos", U"cos "},
                                                             {U"tan", U"tan "},
                                                             {U"Delta", U"Δ"}}};
    for (const auto& [command, sign] : signs) {
        if (command == name) return sign;
    }
    return std::nullopt;
}

/// Between double quotes, TOML reads the start of these commands as a control character. A new line is not taken for
/// the start of \nu, since a line may well begin with the symbol u.
std::u32string with_backslashes_restored(Signs text) {
    constexpr std::array<std::pair<Signs, Signs>, 7> swallowed{{{U"\frac", U"\\f"},
                                                                {U"\beta", U"\\b"},
                                                                {U"\theta", U"\\t"},
                                                                {U"\tau", U"\\t"},
                                                                {U"\tan", U"\\t"},
                                                                {U"\times", U"\\t"},
                                                                {U"\rho", U"\\r"}}};
    std::u32string restored;
    for (; !text.empty(); text.remove_prefix(1)) {
        const Signs word = text[0] < U' ' ? text.substr(0, text.find_first_not_of(latin_letters, 1)) : Signs();
        Signs signs = text.substr(0, 1);
        for (const auto& [read, typed] : swallowed) signs = word == read ? typed : signs;
        restored += signs;
    }
    return restored;
}

/// Takes a pair of braces from the start of the text, and gives what they hold.
std::optional<Signs> take_argument(Signs& text) {
    constexpr std::size_t longest = 200;
    if (!text.starts_with(U'{')) return std::nullopt;
    int depth = 0;
    for (std::size_t i = 0; i < std::min(text.size(), longest); ++i) {
        depth += static_cast<int>(text[i] == U'{') - static_cast<int>(text[i] == U'}');
        if (depth > 0) continue;
        const Signs inside = text.substr(1, i - 1);
        text.remove_prefix(i + 1);
        return inside;
    }
    return std::nullopt;
}

std::u32string bracketed_if(bool is_needed, const std::u32string& text) {
    return is_needed ? U'(' + text + U')' : text;
}

bool is_whole_number(Signs text) { return !text.empty() && text.find_first_not_of(decimal_digits) == Signs::npos; }

/// A number, or one symbol with its subscript.
bool is_one_factor(Signs text) {
    return is_whole_number(text) || text.size() == 1 ||
           (text.find(U'_') == 1 && text.find_first_of(U" +-−*·/") == Signs::npos && text.rfind(U'_') == 1);
}

/// Within a line, brackets must say what the bar would.
std::u32string fraction(const std::u32string& above, const std::u32string& below, Signs rest) {
    if (is_whole_number(above) && is_whole_number(below)) return U"^{" + above + U"}/_{" + below + U'}';
    if (rest.starts_with(U' ')) rest.remove_prefix(1);
    const std::size_t letters = std::min(rest.find_first_not_of(latin_letters), rest.size());
    const bool has_factor_after =
        letters == 1 || rest.find_first_of(U"\\(^") == 0 || (!rest.empty() && rest[0] >= U'Α' && rest[0] <= U'ω');
    return bracketed_if(has_factor_after, bracketed_if(above.find_first_of(U"+-−/", 1) != Signs::npos, above) + U'/' +
                                              bracketed_if(!is_one_factor(below), below));
}

/// Takes the command that follows a backslash, if it is one.
std::optional<std::u32string> take_command(Signs& text) {
    const Signs name = text.substr(0, text.find_first_not_of(latin_letters));
    Signs rest = text.substr(name.size());
    std::optional<std::u32string> signs;
    if (const auto letter = greek_letter(name)) signs = std::u32string(1, *letter);
    if (const auto sign = sign_named(name)) {
        signs = *sign;
        // These belong to what follows.
        if ((sign->ends_with(U' ') || name == U"Delta") && rest.starts_with(U' ')) rest.remove_prefix(1);
    }
    if (const auto first = name == U"sqrt" || name == U"frac" ? take_argument(rest) : std::nullopt) {
        const std::u32string inside = without_commands(*first);
        if (name == U"sqrt")
            signs = U'√' + bracketed_if(!is_one_factor(inside), inside);
        else if (const auto second = take_argument(rest))
            signs = fraction(inside, without_commands(*second), rest);
    }
    if (signs) text = rest;
    return signs;
}

}  // namespace

std::u32string without_commands(std::u32string_view typed) {
    const std::u32string restored = with_backslashes_restored(typed);
    Signs markup = restored;
    std::u32string text;
    for (std::size_t start = markup.find(U'\\'); start != Signs::npos; start = markup.find(U'\\')) {
        text += markup.substr(0, start);
        markup.remove_prefix(start + 1);
        text += take_command(markup).value_or(U"\\");
    }
    return text.append(markup);
}

}  // namespace spinlab::figure
