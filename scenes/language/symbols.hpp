// Makes symbols from symbols, in the markup of labels: m_1, F_{s2}.
#pragma once

#include <string>
#include <string_view>

namespace spinlab {

/// Without its braces. Empty if it has none.
[[nodiscard]] std::string subscript_of(std::string_view symbol);
/// One that has a subscript gets a longer one.
[[nodiscard]] std::string subscripted(std::string_view symbol, std::string_view subscript);
/// The two side by side, in such a way that the second does not become part of a subscript.
[[nodiscard]] std::string product_of(std::string_view first, std::string_view second);
/// What the letter that a name spells looks like, as θ for theta or μ_s for mu_s. Empty if it spells none.
[[nodiscard]] std::string symbol_for(const std::string& name);

}  // namespace spinlab
