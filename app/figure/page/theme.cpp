#include "app/figure/page/theme.hpp"

#include <algorithm>

namespace spinlab::figure {

Rgba with_opacity(Rgba colour, double opacity) {
    return (colour & 0xffffff) | static_cast<Rgba>(std::lround(255 * opacity)) << 24;
}

Rgba mixed(Rgba one, Rgba other, double share) {
    Rgba mix = 0;
    for (const int shift : {0, 8, 16, 24}) {
        const double channel = std::lerp(one >> shift & 0xff, other >> shift & 0xff, share);
        mix |= static_cast<Rgba>(std::lround(channel)) << shift;
    }
    return mix;
}

Theme Theme::for_page(const Vector2& size, Paper paper) {
    const double scale =
        std::max(std::min({0.7, size.x() / 700, size.y() / 380}), std::min(size.x() / 1100, size.y() / 620));
    return {paper, 14 * scale, scale};
}

Rgba Theme::ink(Colour colour) const {
    if (paper == Paper::print) return 0xff000000;
    if (paper == Paper::light) return opaque(colour);
    return colour == Colour::black ? 0xfff2f4f8 : mixed(opaque(colour), 0xffffffff, 0.35);
}

Rgba Theme::solid(Colour colour) const {
    if (colour == Colour::black) return ink();
    const bool is_pale = colour == Colour::steel || colour == Colour::ivory || colour == Colour::wood;
    return paper == Paper::dark && is_pale ? mixed(opaque(colour), 0xff000000, 0.47) : opaque(colour);
}

Rgba Theme::tint(Colour colour) const {
    if (colour == Colour::black) return ink();
    return paper == Paper::print ? 0xfff0f0f0 : mixed(opaque(colour), backdrop(), paper == Paper::dark ? 0.62 : 0.7);
}

}  // namespace spinlab::figure
