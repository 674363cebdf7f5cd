#pragma once

#include <array>
#include "app/figure/page/figure.hpp"

namespace spinlab::figure {

/// Where a pane is drawn on, in small square cells, so that a label's place is judged in a few steps.
class Occupancy {
public:
    /// From what a label may cover at a pinch to what it must not.
    enum Layer : std::uint8_t { fills_and_trails, ink, arrows_and_notes };
    using Layers = std::array<bool, 3>;

    Occupancy(const Box& area, double cell);

    void add(const Item& item);
    void add(const Box& box, Layer layer);
    [[nodiscard]] Layers under(const Box& box) const;

private:
    void add_segment(const Point& from, const Point& to, double half_width, Layer layer);
    /// A dent in it counts as filled.
    void add_inside(const Polyline& polygon, Layer layer);
    void add_run(int row, double left, double right, Layer layer);
    [[nodiscard]] int cell_of(double place, int axis) const;

    Box area_;
    double cells_per_pixel_;
    std::array<int, 2> counts_;
    int words_in_row_;
    std::vector<std::array<std::uint64_t, 3>> words_;
};

}  // namespace spinlab::figure
