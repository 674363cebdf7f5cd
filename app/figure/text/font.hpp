// The measures of the font that figures are set in, without kerning, so that a layout is the same on every system.
#pragma once

#include "app/figure/text/markup.hpp"

namespace spinlab::figure {

inline constexpr std::string_view font_family = "DejaVu Serif";

// These are in units of the text's size.
inline constexpr double text_ascent = 0.92;
inline constexpr double text_height = 1.3;

/// A whole number of pixels, since that is all that Qt can set.
[[nodiscard]] double size_of(const Span& span, double text_size);
/// How far below the text's baseline it stands.
[[nodiscard]] double drop_of(const Span& span, double text_size);
[[nodiscard]] double width_of(const Span& span, double text_size);
[[nodiscard]] double width_of(std::string_view markup, double text_size);
/// The largest whole size up to the `wanted` one at which it is no wider than the `room`.
[[nodiscard]] double size_to_fit(std::string_view markup, double wanted, double room);
/// Broken at spaces and at line ends.
[[nodiscard]] std::vector<std::string> wrapped(std::string_view markup, double text_size, double room);

}  // namespace spinlab::figure
