#pragma once

#include "app/figure/art/arrows.hpp"
#include "app/figure/page/subject.hpp"

namespace spinlab::figure {

/// What the tracks' colours mean, and a key to each scale, along the figure's lower edge.
class Legend {
public:
    Legend() = default;
    /// `has_lengthened` asks for the key to hollow arrows.
    Legend(const Subject& subject, const ArrowPlan& arrows, bool has_lengthened, const Vector2& size,
           const Theme& theme);

    [[nodiscard]] double height() const { return height_; }
    /// The ruler is drawn for pixels of this many metres.
    void add_to(std::vector<Item>& items, double pixel, const Theme& theme) const;

private:
    std::vector<Item> items_;
    /// Where the ruler ends.
    std::optional<Point> ruler_;
    double height_ = 0;
};

/// In metres: the length of the ruler, and the side of the floor's squares.
[[nodiscard]] double ruler_for(double pixel, const Theme& theme);

}  // namespace spinlab::figure
