#pragma once

#include <algorithm>
#include <cmath>
#include "scenes/picture.hpp"

namespace spinlab::figure {

/// 0xAARRGGBB. 0 is no paint at all.
using Rgba = std::uint32_t;

[[nodiscard]] inline Rgba opaque(Colour colour) { return 0xff000000 | static_cast<Rgba>(colour); }
[[nodiscard]] Rgba with_opacity(Rgba colour, double opacity);
/// With this share of the `other`.
[[nodiscard]] Rgba mixed(Rgba one, Rgba other, double share);

struct Theme {
    enum class Paper : std::uint8_t { light, dark, print };

    /// Text and lines in proportion to a page of this size, as for an export.
    [[nodiscard]] static Theme for_page(const Vector2& size, Paper paper);

    /// For lines and text, which must be readable on the backdrop.
    [[nodiscard]] Rgba ink(Colour colour = Colour::black) const;
    /// For lit shapes. On dark paper the pale ones are dimmed, so that they do not glare.
    [[nodiscard]] Rgba solid(Colour colour) const;
    /// For what an outline holds.
    [[nodiscard]] Rgba tint(Colour colour) const;
    [[nodiscard]] Rgba backdrop() const { return paper == Paper::dark ? 0xff181b20 : 0xffffffff; }
    [[nodiscard]] Rgba floor() const { return paper == Paper::dark ? 0xff292e36 : 0xffeceef1; }
    [[nodiscard]] Rgba faint_ink() const { return paper == Paper::dark ? 0xffb9c0cb : 0xff4b4b4b; }

    /// A length in units of the usual text's size.
    [[nodiscard]] double em(double count) const { return count * text; }
    [[nodiscard]] double text_size(double factor) const { return std::max(1.0, std::round(factor * text)); }
    [[nodiscard]] double track_width() const { return 6 * line; }

    bool operator==(const Theme&) const = default;

    Paper paper = Paper::light;
    /// In pixels: the size of usual text, and the width of a hair line.
    double text = 14;
    double line = 1;
};

}  // namespace spinlab::figure
