#pragma once

#include <QPainter>
#include "app/figure/page/figure.hpp"

namespace spinlab::window {

using figure::Lens;

[[nodiscard]] inline QPointF to_qt(const Eigen::Ref<const figure::Point>& point) { return {point.x(), point.y()}; }
template <std::same_as<figure::Box> Box>
[[nodiscard]] QRectF to_qt(const Box& box) {
    return {to_qt(box.min()), to_qt(box.max())};
}
[[nodiscard]] inline figure::Point from_qt(QPointF point) { return {point.x(), point.y()}; }
[[nodiscard]] inline Vector2 from_qt(QSizeF size) { return {size.width(), size.height()}; }

/// On any device. Text stays text.
void paint_items(QPainter& painter, std::span<const figure::Item> items);
/// The figure must have no solid views.
void paint_line_art(QPainter& painter, const figure::Figure& figure);

}  // namespace spinlab::window
