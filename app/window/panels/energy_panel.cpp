#include "app/window/panels/energy_panel.hpp"

#include <QPainter>

#include "app/window/panels/energy_shares.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

using presenter::total_row;
using presenter::work_row;

EnergyPanel::EnergyPanel(Session& session)
    : session_(session), job_([this](const std::string& cause) {
          notice_ = ui("The energies could not be worked out. %1", {cause});
          refresh();
      }) {
    setObjectName("energy");
    setAccessibleName(ui("Energy"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    // A screen reader reads the values when it is reached.
    setFocusPolicy(Qt::TabFocus);
    connect(&session.clock, &Clock::time_changed, this, &EnergyPanel::refresh);
    connect(&session.view, &ViewState::options_changed, this, &EnergyPanel::refresh);
}

void EnergyPanel::showEvent(QShowEvent* /*event*/) { refresh(); }

void EnergyPanel::find_scale() {
    scaled_for_ = session_.results();
    notice_ = ui("Working out the motion…");
    job_.start(
        [shown = session_.results()](const std::stop_token& stop) { return presenter::EnergyScale(*shown, stop); },
        [this](const presenter::EnergyScale& found) {
            scale_ = found;
            notice_.clear();
            refresh();
        });
    job_.wait(LatestJob::moment);
}

void EnergyPanel::refresh() {
    if (!isVisible()) return;
    update();
    if (!session_.results())
        return setAccessibleDescription(ui("The energies are hidden until the answer is revealed."));
    if (scaled_for_.lock() != session_.results()) find_scale();
    if (!notice_.isEmpty()) return setAccessibleDescription(notice_);
    values_ = scale_.energies_at(*session_.results()->run, session_.clock.time());
    QStringList spoken;
    for (std::size_t row = 0; row < rows_.size(); ++row)
        spoken << qt(rows_[row].name + ' ' + shown_number(values_[row], "J"));
    const ShownRun& shown = *session_.results();
    bodies_.clear();
    if (shown.samples.front().bodies.size() > 1) bodies_ = session_.clock.picture().bodies;
    for (const RigidBody& body : bodies_) {
        const std::string share = scale_.share_in_rotation(body);
        if (!share.empty()) spoken << without_subscripts(i18n("%1 has %2 in rotation", {body.label, share}));
    }
    setAccessibleDescription(spoken.join("; "));
}

QFont EnergyPanel::row_font(bool bold) const {
    return scaled(
        font(),
        std::clamp(std::min(totals_area().height() / 11.5, totals_area().width() / 24) / em(*this, 1), 0.75, 1.3),
        bold);
}

QRectF EnergyPanel::totals_area() const {
    const bool is_wide = width() > 1.5 * height();
    if (is_wide) return {0, 0, (bodies_.empty() ? 1 : 0.6) * width(), 1.0 * height()};
    return {0, 0, 1.0 * width(), (bodies_.empty() ? 0.85 : 0.55) * height()};
}

QRectF EnergyPanel::bar_area() const {
    const QFontMetricsF metrics(row_font(false));
    double widest = 0;
    for (const presenter::EnergyRow& row : rows_) widest = std::max(widest, metrics.horizontalAdvance(qt(row.name)));
    return totals_area().adjusted(widest + 7.2 * metrics.height(), 4, -em(*this, 1), -metrics.height() - 8);
}

double EnergyPanel::x_of(double energy) const {
    const QRectF area = bar_area();
    return area.left() + scale_.place_of(energy) * area.width();
}

QRectF EnergyPanel::bar(std::size_t row) const {
    const QRectF area = bar_area();
    const double pitch = area.height() / (total_row + 1.2);
    const double middle = area.top() + pitch * (static_cast<double>(row) + (row == total_row ? 0.7 : 0.5));
    return QRectF(QPointF(x_of(0), middle - 0.36 * pitch), QPointF(x_of(values_.at(row)), middle + 0.36 * pitch))
        .normalized();
}

void EnergyPanel::paint_row(QPainter& painter, std::size_t row) const {
    const QRectF area = bar_area();
    const QRectF filled = bar(row);
    painter.fillRect(QRectF(area.left(), filled.top(), area.width(), filled.height()), palette().alternateBase());
    painter.fillRect(filled, ink(rows_.at(row).colour));
    painter.setFont(row_font(row == total_row));
    const double line = QFontMetricsF(painter.font()).height();
    const QRectF text(0.6 * line, filled.center().y() - line, area.left() - 1.4 * line, 2 * line);
    painter.drawText(text, Qt::AlignVCenter, qt(rows_.at(row).sign));
    painter.drawText(text.adjusted(line, 0, 0, 0), Qt::AlignVCenter, qt(rows_.at(row).name));
    painter.drawText(text, Qt::AlignVCenter | Qt::AlignRight, qt(shown_number(values_.at(row), "J")));
}

void EnergyPanel::paint_shares(QPainter& painter) const {
    QRectF share = bar(total_row);
    double sum = 0;
    for (std::size_t row = 0; row < work_row; ++row) {
        share.setLeft(x_of(sum));
        share.setRight(x_of(sum += values_.at(row)));
        painter.fillRect(share, ink(rows_.at(row).colour));
        painter.fillRect(QRectF(share.topLeft(), QSizeF(2, share.height())), palette().base());
    }
}

void EnergyPanel::paint_start(QPainter& painter) const {
    const QRectF area = bar_area();
    const double x = x_of(scale_.first_total);
    painter.setPen(QPen(palette().text(), 2 * look().line_scale(), Qt::DashLine, Qt::FlatCap));
    painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom() + 3));
    const QString text = qt(scale_.remark(values_[total_row], bodies_.size()));
    const double excess = QFontMetricsF(row_font(false)).horizontalAdvance(text) / (totals_area().width() - 20);
    painter.setFont(scaled(row_font(false), std::min(1.0, 1 / excess)));
    const QFontMetricsF metrics(painter.font());
    const double length = metrics.horizontalAdvance(text);
    const double left = std::max(0.0, std::min(x - length / 2, totals_area().width() - length - 8));
    painter.drawText(QPointF(left, area.bottom() + 4 + metrics.ascent()), text);
}

void EnergyPanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(palette().highlight(), 3));
    if (hasFocus()) painter.drawRect(rect());
    painter.setPen(QPen(palette().text(), look().line_scale()));
    if (!session_.results() || !notice_.isEmpty())
        return painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, accessibleDescription());

    for (std::size_t row = 0; row < rows_.size(); ++row) paint_row(painter, row);
    if (scale_.stacks) paint_shares(painter);
    const QRectF area = bar_area();
    const double rule = (bar(work_row).bottom() + bar(total_row).top()) / 2;
    painter.drawLine(QPointF(em(*this, 0.6), rule), QPointF(area.right(), rule));
    painter.drawLine(QPointF(x_of(0), area.top()), QPointF(x_of(0), area.bottom()));
    paint_start(painter);
    if (bodies_.empty()) return;
    const QRectF totals = totals_area();
    const QPointF corner =
        totals.width() < width() ? totals.topRight() : totals.bottomLeft() + QPointF(0, em(*this, 0.6));
    paint_energy_shares(painter, QRectF(corner, rect().bottomRight()).adjusted(10, 4, -10, -4), bodies_,
                        session_.chosen_body(), scale_);
}

}  // namespace spinlab::window
