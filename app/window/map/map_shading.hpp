#pragma once

#include <QPalette>
#include <memory>

#include "app/explore/sweeps/sweep_map.hpp"
#include "app/window/support/colour_scale.hpp"

namespace spinlab::window {

/// How one outcome of a map looks: a scale with contours for its numbers, and a colour and a pattern for all else.
class MapShading {
public:
    /// The map must have been refined at least once.
    MapShading(std::shared_ptr<const SweepMap> map, std::size_t outcome);

    [[nodiscard]] const SweepMap& map() const { return *map_; }
    /// What the point's outcome is, or why it has none.
    [[nodiscard]] std::string text_of(const SweepPoint& point) const;
    /// The legend in words.
    [[nodiscard]] QString summary() const;

    /// The ends of the axes are at the edges of the area.
    void paint_cells(QPainter& painter, const QRect& area, const QPalette& palette) const;
    void paint_legend(QPainter& painter, const QRectF& area, const QPalette& palette) const;

private:
    /// A kind is the index of one of the column's words, or one of these. No patch is of the kind `approximate`, which
    /// is laid over the others.
    enum Kind : int { number = -1, no_value = -2, impossible = -3, stopped = -4, approximate = -5 };
    struct Patch {
        int kind = no_value;
        double value = 0;
        bool is_approximate = false;

        [[nodiscard]] bool shows(int other) const { return other == approximate ? is_approximate : other == kind; }
    };

    [[nodiscard]] const Column& column() const { return map_->sweep().scene().outcomes.at(outcome_); }
    [[nodiscard]] const Patch& patch(int x, int y) const { return patches_[y * size_.width() + x]; }
    [[nodiscard]] Patch patch_of(const SweepPoint& point) const;
    [[nodiscard]] std::string label_of(int kind) const;
    [[nodiscard]] QString title() const;
    /// The place of a patch's middle.
    [[nodiscard]] QPointF place(const QRectF& area, double x, double y) const;
    [[nodiscard]] QRect bounds(const QRect& area, int left, int right, int y) const;
    [[nodiscard]] QRegion region_of(int kind, const QRect& area) const;
    void add_contour(QList<QLineF>& lines, const QRectF& area, QPoint corner, double level) const;
    void paint_numbers(QPainter& painter, const QRect& area) const;
    void fill(QPainter& painter, const QRectF& area, int kind, const QPalette& palette) const;

    std::shared_ptr<const SweepMap> map_;
    std::size_t outcome_;
    /// One patch for each solved point, in rows from the bottom.
    QSize size_;
    std::vector<Patch> patches_;
    /// Those that occur, other than numbers, in the order in which they are painted.
    std::vector<int> kinds_;
    std::optional<ColourScale> scale_;
};

}  // namespace spinlab::window
