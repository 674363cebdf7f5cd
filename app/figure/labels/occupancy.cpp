#include "app/figure/labels/occupancy.hpp"

#include <algorithm>

namespace spinlab::figure {
namespace {

constexpr int word_length = 64;

/// The bits of one word that lie from the first to the last of a row's.
std::uint64_t bits_between(int word, int first, int last) {
    constexpr std::uint64_t all = ~std::uint64_t{0};
    return all << std::max(first - word * word_length, 0) & all >> std::max((word + 1) * word_length - 1 - last, 0);
}

}  // namespace

Occupancy::Occupancy(const Box& area, double cell)
    : area_(area),
      cells_per_pixel_(1 / cell),
      counts_{std::max(1, static_cast<int>(area.sizes().x() / cell) + 1),
              std::max(1, static_cast<int>(area.sizes().y() / cell) + 1)},
      words_in_row_((counts_[0] - 1) / word_length + 1),
      words_(static_cast<std::size_t>(words_in_row_) * counts_[1]) {}

int Occupancy::cell_of(double place, int axis) const {
    return static_cast<int>(
        std::min(counts_[axis] - 1.0, std::max(0.0, (place - area_.min()[axis]) * cells_per_pixel_)));
}

void Occupancy::add_run(int row, double left, double right, Layer layer) {
    const int first = cell_of(left, 0);
    const int last = cell_of(right, 0);
    for (int word = first / word_length; word <= last / word_length; ++word)
        words_[row * words_in_row_ + word][layer] |= bits_between(word, first, last);
}

void Occupancy::add(const Box& box, Layer layer) {
    if (!box.intersects(area_)) return;
    for (int row = cell_of(box.min().y(), 1); row <= cell_of(box.max().y(), 1); ++row)
        add_run(row, box.min().x(), box.max().x(), layer);
}

void Occupancy::add_segment(const Point& from, const Point& to, double half_width, Layer layer) {
    const Point& top = from.y() < to.y() ? from : to;
    const Point& bottom = from.y() < to.y() ? to : from;
    const auto [left, right] = std::minmax(from.x(), to.x());
    if (bottom.y() < area_.min().y() || top.y() > area_.max().y() || right < area_.min().x() || left > area_.max().x())
        return;
    const double height = bottom.y() - top.y();
    const int last = cell_of(bottom.y() + half_width, 1);
    for (int row = cell_of(top.y() - half_width, 1); row <= last; ++row) {
        const double above = area_.min().y() + row / cells_per_pixel_ - half_width - top.y();
        const double below = above + 1 / cells_per_pixel_ + 2 * half_width;
        const double one = above <= 0 ? top.x() : std::lerp(top.x(), bottom.x(), std::min(1.0, above / height));
        const double other =
            below >= height ? bottom.x() : std::lerp(top.x(), bottom.x(), std::max(0.0, below / height));
        add_run(row, std::min(one, other) - half_width, std::max(one, other) + half_width, layer);
    }
}

void Occupancy::add_inside(const Polyline& polygon, Layer layer) {
    const Box bounds = box_round(polygon);
    if (!bounds.intersects(area_)) return;
    const int first = cell_of(bounds.min().y(), 1);
    std::vector<Eigen::AlignedBox1d> runs(cell_of(bounds.max().y(), 1) - first + 1);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Point& from = polygon[i];
        const Point& to = polygon[i + 1 < polygon.size() ? i + 1 : 0];
        if (from.y() == to.y()) continue;
        const int last = cell_of(std::max(from.y(), to.y()), 1);
        for (int row = cell_of(std::min(from.y(), to.y()), 1); row <= last; ++row) {
            const double share = (area_.min().y() + (row + 0.5) / cells_per_pixel_ - from.y()) / (to.y() - from.y());
            if (share >= 0 && share <= 1)
                runs[row - first].extend(Eigen::Vector<double, 1>(from.x() + share * (to.x() - from.x())));
        }
    }
    for (int row = first; const Eigen::AlignedBox1d& run : runs) {
        if (!run.isEmpty()) add_run(row, run.min()[0], run.max()[0], layer);
        ++row;
    }
}

void Occupancy::add(const Item& item) {
    const Layer layer = item.role == Item::Role::ink  ? ink
                        : item.role < Item::Role::ink ? fills_and_trails
                                                      : arrows_and_notes;
    if (item.text) add(item.text->box, layer);
    for (const Path& path : item.paths) {
        const std::size_t count = path.points.size();
        if (path.style == Path::Style::closed && !item.part.empty() && layer == ink)
            add_inside(path.points, fills_and_trails);
        const std::size_t step = path.style == Path::Style::dots ? 0 : 1;
        for (std::size_t i = 0; i + (path.style == Path::Style::open ? 1 : 0) < count; ++i)
            add_segment(path.points[i], path.points[i + step < count ? i + step : 0], path.width / 2 + 0.5, layer);
    }
}

Occupancy::Layers Occupancy::under(const Box& box) const {
    const int first = cell_of(box.min().x(), 0);
    const int last = cell_of(box.max().x(), 0);
    const int top = cell_of(box.min().y(), 1);
    const int bottom = cell_of(box.max().y(), 1);
    std::array<std::uint64_t, 3> found{};
    for (int word = first / word_length; word <= last / word_length; ++word) {
        const std::uint64_t wanted = bits_between(word, first, last);
        for (int row = top; row <= bottom; ++row) {
            const auto& [soft, lines, hard] = words_[row * words_in_row_ + word];
            found = {found[0] | (soft & wanted), found[1] | (lines & wanted), found[2] | (hard & wanted)};
        }
    }
    return {found[0] != 0, found[1] != 0, found[2] != 0};
}

}  // namespace spinlab::figure
