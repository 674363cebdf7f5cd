#pragma once

#include <QPainter>
#include <QWidget>
#include <array>
#include <span>
#include <string>
#include "app/presenter/panels/momentum_table.hpp"

namespace spinlab::window {

using presenter::MomentumLine;

/// As large as the area allows, in the font and the colours of the `panel`, with a remark under it.
void paint_momentum_table(QPainter& painter, const QWidget& panel, const QRectF& area,
                          std::span<const MomentumLine> lines, const QString& remark);

}  // namespace spinlab::window
