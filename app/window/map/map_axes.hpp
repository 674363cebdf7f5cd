#pragma once

#include <QPainter>
#include <QPalette>

#include "app/explore/sweeps/sweep.hpp"

namespace spinlab::window {

/// The frame of a map within some room, with ticks and the names of both settings round it.
class MapAxes {
public:
    MapAxes(const Sweep& sweep, const QRect& room, const QFont& font);

    [[nodiscard]] const QRect& area() const { return area_; }
    [[nodiscard]] QPointF place_of(QPointF values) const;
    /// How far along each axis a place is, from 0 to 1.
    [[nodiscard]] QPointF shares_at(QPointF place) const;

    void paint_frame(QPainter& painter, const QPalette& palette) const;
    void paint_dot(QPainter& painter, const Settings& settings) const;

private:
    [[nodiscard]] std::vector<double> up_ticks() const;

    SweepAxis across_;
    SweepAxis up_;
    QRect room_;
    QFont font_;
    int line_;
    QRect area_;
};

/// Such as "μ = 0.2".
[[nodiscard]] std::string stated_value(const Setting& setting, double value);

}  // namespace spinlab::window
