// The one markup of all labels. After a lone letter, _ lowers the digits that follow, or up to three letters and digits
// that end a word: m_1g and I_cm, but not axle_torque. _{…} lowers and ^{…} raises whatever the braces hold, and ^
// alone raises a number. \mu is μ, and \frac{…}{…} and \sqrt{…} are set within the line.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace spinlab::figure {

struct Span {
    enum class Level : std::uint8_t { base, lowered, raised };

    std::string text;
    Level level = Level::base;
    bool is_italic = false;
};

/// Symbols are italic. Words, numbers and the units that follow numbers are upright.
[[nodiscard]] std::vector<Span> spans_of(std::string_view markup);
/// For places that cannot show levels. Raised digits stay so, since 10² is not 102.
[[nodiscard]] std::string plain_text(std::string_view markup);
/// With <sub> and <sup>. All else is shown as it is.
[[nodiscard]] std::string html_of(std::string_view markup);
/// For HTML and XML, in text and in attributes. Characters that XML forbids become U+FFFD.
[[nodiscard]] std::string escaped(std::string_view text);
[[nodiscard]] std::u32string characters_of(std::string_view text);

}  // namespace spinlab::figure
