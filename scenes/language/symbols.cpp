#include "scenes/language/symbols.hpp"

#include <algorithm>
#include <map>

namespace spinlab {

namespace {

/// It is made of several, as m_A + m_B is.
bool is_compound(std::string_view symbol) {
    const std::string_view stem = symbol.substr(0, symbol.find('{'));
    return std::ranges::count(stem, '_') > 1 || stem.find_first_of("+-/") != std::string_view::npos ||
           symbol.find('}') < symbol.size() - 1;
}

}  // namespace

std::string subscript_of(std::string_view symbol) {
    if (is_compound(symbol)) return {};
    const std::size_t mark = symbol.find('_');
    std::string subscript(mark == std::string_view::npos ? "" : symbol.substr(mark + 1));
    std::erase_if(subscript, [](char letter) { return letter == '{' || letter == '}'; });
    return subscript;
}

std::string subscripted(std::string_view symbol, std::string_view subscript) {
    const std::string whole = subscript_of(symbol).append(subscript);
    if (whole.empty()) return std::string(symbol);
    const std::string stem =
        is_compound(symbol) ? "(" + std::string(symbol) + ")" : std::string(symbol.substr(0, symbol.find('_')));
    const auto characters = std::ranges::count_if(stem + whole, [](char byte) { return (byte & 0xc0) != 0x80; });
    return stem + (characters == 2 && whole.size() == 1 ? "_" + whole : "_{" + whole + "}");
}

std::string product_of(std::string_view first, std::string_view second) {
    if (is_compound(first)) return ("(" + std::string(first) + ")").append(second);
    const std::string subscript = subscript_of(first);
    const bool is_closed =
        subscript.empty() || first.ends_with('}') || subscript.find_first_not_of("0123456789") == std::string::npos;
    return (is_closed ? std::string(first) : std::string(first.substr(0, first.find('_'))) + "_{" + subscript + "}")
        .append(second);
}

std::string symbol_for(const std::string& name) {
    static const std::map<std::string_view, std::string_view> greek{{"alpha", "α"}, {"beta", "β"}, {"gamma", "γ"},
                                                                    {"theta", "θ"}, {"mu", "μ"},   {"tau", "τ"},
                                                                    {"phi", "φ"},   {"omega", "ω"}};
    const std::size_t stem = std::min(name.find_first_of("_0123456789"), name.size());
    const auto letter = greek.find(std::string_view(name).substr(0, stem));
    if (letter == greek.end() && stem != 1) return {};
    const std::string rest = name.substr(stem);
    return (letter == greek.end() ? name.substr(0, 1) : std::string(letter->second)) +
           (rest.empty() || rest[0] == '_' ? "" : "_") + rest;
}

}  // namespace spinlab
