#pragma once

#include <QPainter>
#include <QWidget>
#include <array>
#include <span>
#include <string>

namespace spinlab::window {

inline constexpr std::string_view momentum_unit = "kg m²/s";

struct MomentumLine {
    /// The name, then I_cm, I_P, ω, L_P and K.
    std::array<std::string, 6> cells;
    /// The lengths of the bars for L and K, from −1 to 1.
    double momentum_share = 0;
    double energy_share = 0;
    bool stands_out = false;
};

/// As large as the area allows, in the font and the colours of the `panel`, with a remark under it.
void paint_momentum_table(QPainter& painter, const QWidget& panel, const QRectF& area,
                          std::span<const MomentumLine> lines, const QString& remark);

}  // namespace spinlab::window
