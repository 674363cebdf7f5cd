#include "app/window/support/colour_scale.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// Nine even samples of viridis, by Stéfan van der Walt and Nathaniel Smith (CC0).
constexpr std::array<QRgb, 9> scale_stops{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                          0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
constexpr double most_scale_steps = 6;

double multiple_of(double step, double times) { return step < 1 ? times / std::round(1 / step) : times * step; }

}  // namespace

QColor scale_colour(double share) {
    const double place = (share > 0 ? std::min(share, 1.0) : 0.0) * (scale_stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), scale_stops.size() - 2);
    const auto mixed = [&](int (*channel)(QRgb)) {
        return qRound(std::lerp(channel(scale_stops[below]), channel(scale_stops[below + 1]),
                                place - static_cast<double>(below)));
    };
    return {mixed(qRed), mixed(qGreen), mixed(qBlue)};
}

std::vector<double> round_ticks(Range range, double most, double least_step) {
    if (!(range.high > range.low)) return {range.low};
    const double step = std::max(least_step, round_step((range.high - range.low) / std::max(most, 1.0)));
    std::vector<double> ticks;
    const double first = std::ceil(range.low / step - 1e-6);
    for (int i = 0; i <= range.high / step + 1e-6 - first; ++i) ticks.push_back(multiple_of(step, first + i));
    return ticks;
}

std::string tick_text(double value) { return (value < 0 ? "−" : "") + brief(std::abs(value), 9); }

ColourScale ColourScale::fitted_to(std::vector<double> values, bool counts) {
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    if (values.empty()) return {.counts = counts};
    std::ranges::sort(values);
    const auto quantile = [&](double share) {
        return values[std::lround(share * static_cast<double>(values.size() - 1))];
    };
    // Tukey's fences, moved out where they would cut off more than a twentieth.
    const double reach = 1.5 * (quantile(0.75) - quantile(0.25));
    double low = std::clamp(quantile(0.25) - reach, values.front(), quantile(0.05));
    double high = std::clamp(quantile(0.75) + reach, quantile(0.95), values.back());
    // Rounding errors must not be spread over the whole scale.
    const double noise = 1e-7 * std::max(std::abs(low), std::abs(high)) + 1e-12;
    if (high - low <= noise) {
        low = values.front();
        high = values.back();
    }
    if (high - low <= noise) {
        const double margin = std::abs(low) > noise ? std::abs(low) / 2 : 1;
        low -= margin;
        high += margin;
    }
    const double step = std::max(counts ? 1.0 : 0.0, round_step((high - low) / (2 * most_scale_steps)));
    const Range range{multiple_of(step, std::floor(low / step + 1e-6)),
                      multiple_of(step, std::ceil(high / step - 1e-6))};
    return {range, values.front() < range.low - 1e-5 * step, values.back() > range.high + 1e-5 * step, counts};
}

QColor ColourScale::colour(double value) const { return scale_colour((value - range.low) / (range.high - range.low)); }

std::vector<double> ColourScale::ticks() const { return round_ticks(range, most_scale_steps, counts ? 1 : 0); }

void paint_scale_bar(QPainter& painter, const QRectF& area, const ColourScale& scale, const QColor& text) {
    const double line = painter.fontMetrics().height();
    const QRectF bar(area.left(), area.top() + line / 2, 1.2 * line, area.height() - line);
    QLinearGradient gradient(bar.bottomLeft(), bar.topLeft());
    for (std::size_t i = 0; i < scale_stops.size(); ++i)
        gradient.setColorAt(static_cast<double>(i) / (scale_stops.size() - 1), QColor::fromRgb(scale_stops[i]));
    painter.save();
    painter.setPen(text);
    painter.setBrush(gradient);
    painter.drawRect(bar);
    const auto height_of = [&](double value) {
        return bar.bottom() - bar.height() * (value - scale.range.low) / (scale.range.high - scale.range.low);
    };
    const auto draw_tick = [&](double value, const std::string& sign) {
        const double y = height_of(value);
        painter.drawLine(QPointF(bar.right(), y), QPointF(bar.right() + 4, y));
        painter.drawText(QRectF(QPointF(bar.right() + 7, y - line), QPointF(area.right(), y + line)), Qt::AlignVCenter,
                         qt(sign + tick_text(value)));
    };
    draw_tick(scale.range.low, scale.open_below ? "≤ " : "");
    draw_tick(scale.range.high, scale.open_above ? "≥ " : "");
    for (const double tick :
         round_ticks(scale.range, std::min(most_scale_steps, bar.height() / line), scale.counts ? 1 : 0)) {
        if (std::min(bar.bottom() - height_of(tick), height_of(tick) - bar.top()) > 0.85 * line) draw_tick(tick, "");
    }
    painter.restore();
}

}  // namespace spinlab::window
