#include "app/window/stage/side_notes.hpp"

#include <QApplication>

#include "app/window/picture/lettering.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

QFont board_font() { return scaled(QApplication::font(), 1.1, true); }

/// A tab in a line of the board starts the text that is set to the right.
std::pair<Lettering, Lettering> board_line(std::string_view line) {
    const std::size_t tab = std::min(line.find('\t'), line.size());
    return {{line.substr(0, tab), board_font()}, {line.substr(std::min(tab + 1, line.size())), board_font()}};
}

std::pair<Lettering, Lettering> gauge_line(const Gauge& gauge) {
    return {{gauge.label, QApplication::font()},
            {shown_number(gauge.used, "", 2) + " / " + shown_number(gauge.limit, gauge.unit, 2), QApplication::font()}};
}

std::pair<Lettering, Lettering> gauge_heading(const std::vector<Gauge>& gauges) {
    const bool all_forces = std::ranges::all_of(gauges, [](const Gauge& gauge) { return gauge.unit == "N"; });
    const QFont font = scaled(QApplication::font(), 0.95, true);
    return {{"", font}, {all_forces ? i18n("in use / μ_s N") : i18n("in use / limit"), font}};
}

/// How many lines of text they are high.
double lines_for(std::size_t board, std::size_t gauges) {
    return 1.3 * static_cast<double>(board) + (gauges > 0 ? 1 + 1.9 * static_cast<double>(gauges) : 0);
}

}  // namespace

QSize side_notes_size(const ShownRun& shown, const ViewOptions& options) {
    if (options.concealed) return {0, 0};
    double width = 0;
    const auto include = [&](const std::pair<Lettering, Lettering>& line) {
        width = std::max(width, line.first.width() + line.second.width() + 1.6 * line.first.size().height());
    };
    for (const Picture* picture : {&shown.samples.front(), &shown.samples.at(ShownRun::sample_at_end)}) {
        for (const std::string& line : picture->board) include(board_line(line));
        if (options.free_body && !picture->gauges.empty()) include(gauge_heading(picture->gauges));
        for (const Gauge& gauge : picture->gauges) {
            if (options.free_body) include(gauge_line({gauge.label, 0.88, 0.88, gauge.unit}));
        }
    }
    const Picture& last = shown.samples.at(ShownRun::sample_at_end);
    const double lines = lines_for(last.board.size(), options.free_body ? last.gauges.size() : 0);
    return {qRound(width), qRound(lines * QFontMetrics(QApplication::font()).height())};
}

QRectF paint_side_notes(QPainter& painter, const Shot& shot, double top, double bottom) {
    const double width = side_notes_size(*shot.shown, shot.options).width();
    if (width == 0) return {};
    const double unit = QFontMetrics(QApplication::font()).height();
    const double right = shot.lens.size().width() - 0.7 * unit;
    double y = top;
    const auto write = [&](const std::pair<Lettering, Lettering>& line) {
        line.first.draw(painter, {right - width, y}, ink(Colour::black), backdrop());
        line.second.draw(painter, {right - line.second.width(), y}, ink(Colour::black), backdrop());
        y += line.first.size().height();
    };
    const std::size_t lines = shot.shown->samples.at(ShownRun::sample_at_end).board.size();
    const std::size_t gauges = shot.options.free_body ? shot.picture.gauges.size() : 0;
    for (const std::string& line : shot.picture.board) {
        if (gauges > 0 && top + lines_for(lines, gauges) * unit > bottom) break;
        write(board_line(line));
        y += 0.15 * unit;
    }
    if (shot.options.free_body && !shot.picture.gauges.empty()) write(gauge_heading(shot.picture.gauges));
    for (const Gauge& gauge : shot.picture.gauges) {
        if (!shot.options.free_body) break;
        y += 0.25 * unit;
        write(gauge_line(gauge));
        const QRectF bar(right - width, y + 1, width, 0.6 * unit);
        const double share = gauge.limit > 0 ? std::min(1.0, gauge.used / gauge.limit) : 0;
        painter.fillRect(bar, backdrop());
        fill_regime(painter, {bar.topLeft(), QSizeF(share * width, bar.height())},
                    gauge.slipping ? Regime::slipping : Regime::holding);
        painter.setPen(QPen(ink(Colour::black), 1));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(bar);
        y = bar.bottom();
    }
    return {right - width, top, width, y - top};
}

}  // namespace spinlab::window
