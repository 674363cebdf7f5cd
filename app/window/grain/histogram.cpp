#include "app/window/grain/histogram.hpp"

#include "app/presenter/controls/slider_scale.hpp"
#include "app/window/picture/lettering.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

Histogram::Histogram(GrainState& state) : state_(state) {
    setObjectName("histogram");
    setAccessibleName(ui("Histogram of μ"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    connect(&state, &GrainState::changed, this, qOverload<>(&QWidget::update));
}

void Histogram::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    const auto& map = state_.map();
    if (!map || !map->survey.summary.mean_mu || !state_.session().results()) return;
    constexpr int bins = 40;
    const Range range = map->scale.range;
    std::array<double, bins> percent{};
    for (const double mu : map->survey.sample) {
        percent.at(std::min(bins - 1, static_cast<int>(bins * share_of(range, mu)))) +=
            100.0 / static_cast<double>(map->survey.sample.size());
    }
    const Range heights{0, std::ranges::max(percent)};
    const QRectF area = QRectF(rect()).adjusted(em(*this, 3.6), em(*this, 1.6), -em(*this, 2.6), -em(*this, 1.6));
    const QColor text = palette().windowText().color();
    const auto place = [&](double mu, double height) {
        return QPointF(area.left() + area.width() * share_of(range, mu),
                       area.bottom() - area.height() * share_of(heights, height));
    };
    const auto write = [&](const std::string& words, QPointF at, QPointF anchor) {
        const Lettering lettering(words, font());
        lettering.draw(painter, at - QPointF(anchor.x() * lettering.width(), anchor.y() * lettering.size().height()),
                       text);
    };
    for (const double tick : round_ticks(heights, area.height() / em(*this, 2))) {
        painter.setPen(palette().mid().color());
        painter.drawLine(place(0, tick), place(range.high, tick));
        write(tick_text(tick) + " % ", place(0, tick), {1, 0.5});
    }
    painter.setPen(QPen(palette().placeholderText(), 1));
    for (int bin = 0; bin < bins; ++bin) {
        if (percent.at(bin) == 0) continue;
        painter.setBrush(scale_colour((bin + 0.5) / bins));
        painter.drawRect(
            QRectF(place(range.high * bin / bins, percent.at(bin)), place(range.high * (bin + 1) / bins, 0)));
    }
    for (const double tick : round_ticks(range, area.width() / em(*this, 4))) {
        write((tick == range.high && map->scale.open_above ? "≥" : "") + tick_text(tick),
              place(tick, 0) + QPointF(0, 2), {0.5, 0});
    }
    write("μ", area.bottomRight() + QPointF(em(*this, 1.2), 0), {0, 0.75});
    const double mean = *map->survey.summary.mean_mu;
    painter.setPen(QPen(text, 2 * look().line_scale(), Qt::DashLine));
    painter.drawLine(place(mean, 0), place(mean, heights.high));
    write(i18n("mean"), place(mean, heights.high), {0.5, 1.1});
}

}  // namespace spinlab::window
