#include "app/window/stage/heading.hpp"

#include "app/window/stage/overlay_style.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {
using namespace overlay;

std::string time_text(double t, double end) {
    const int decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(std::max(end, 1e-9)))), 1, 9);
    return "t = " + QLocale().toString(t, 'f', decimals).toStdString() + " s";
}

/// It sets how many decimals the time has, which must not tell how long a hidden run lasts.
double time_span(const Run& run, const ViewOptions& options) {
    return options.concealed ? std::min(run.settings().duration, 1.0) : run.end();
}

/// Each is a label and a value.
std::vector<std::pair<std::string, std::string>> readouts(const ShownRun& shown, double t) {
    const std::vector<Cell> row = shown.clean_row(t);
    std::vector<double> ends = shown.run->column_ends();
    std::ranges::sort(ends, std::greater());
    std::vector<std::pair<std::string, std::string>> texts;
    for (const std::string_view name : shown.run->scene().readouts) {
        const auto column = std::ranges::find(shown.columns, name, &Column::name);
        const auto index = static_cast<std::size_t>(column - shown.columns.begin());
        Cell cell = row.at(index);
        // A lane that has finished keeps its value at the line, to be compared with the others.
        for (const double end : ends) {
            if (end < t && std::holds_alternative<std::monostate>(cell)) cell = shown.clean_row(end).at(index);
        }
        texts.emplace_back(column->label, shown_cell(*column, cell));
    }
    return texts;
}

/// Returns its area, which is empty if there is no one regime.
QRectF paint_regime(QPainter& painter, const Shot& shot, QPointF top_left) {
    const Regime regime = shot.shown->sole_regime(shot.t);
    // Of a machine in motion, "holding" would be taken to mean the whole, and not its rope or its foot.
    if (regime == Regime::free || regime == Regime::holding) return {top_left, QSizeF(0, 0)};
    const Lettering word(qt(word_for(regime).label).toUpper().toStdString(), font(1.2, true));
    const QRectF pill(top_left, QSizeF(word.width() + 1.1 * line_height(), 1.6 * line_height()));
    painter.setPen(Qt::NoPen);
    painter.setBrush(paint(colour_of(regime)));
    painter.drawRoundedRect(pill, 6, 6);
    word.draw(painter, pill.center() - QPointF(word.width(), word.size().height()) / 2, Qt::white);
    return pill;
}

void paint_readout(QPainter& painter, const std::pair<std::string, std::string>& readout, QPointF at, double width) {
    fitting(readout.first, 1, false, width).draw(painter, at, faint_colour());
    fitting(readout.second, 1.25, true, width).draw(painter, at + QPointF(0, 1.02 * line_height()), text_colour());
}

void paint_down_the_left(QPainter& painter, const Shot& shot, double width, double bottom) {
    const double pad = 0.55 * line_height();
    const Lettering time =
        fitting(time_text(shot.t, time_span(*shot.shown->run, shot.options)), 1.6, true, width - pad);
    time.draw(painter, {pad, pad / 2}, text_colour());
    if (shot.options.concealed) return;
    double y = paint_regime(painter, shot, {pad, 0.7 * pad + time.size().height()}).bottom() + pad / 2;
    for (const auto& readout : readouts(*shot.shown, shot.t)) {
        if (y + 2.3 * line_height() > bottom) break;
        paint_readout(painter, readout, {pad, y}, width - pad);
        y += 2.45 * line_height();
    }
}

void paint_along_the_top(QPainter& painter, const Shot& shot, double middle) {
    const double end = time_span(*shot.shown->run, shot.options);
    const double pad = 0.7 * line_height();
    const Lettering time(time_text(shot.t, end), font(1.75, true));
    time.draw(painter, {pad, middle - time.size().height() / 2}, text_colour());
    if (shot.options.concealed) return;
    const double after_time = 1.8 * pad + Lettering(time_text(end, end), font(1.75, true)).width();
    const double left = paint_regime(painter, shot, {after_time, middle - 0.8 * line_height()}).right();
    const auto texts = readouts(*shot.shown, shot.t);
    // Widths do not depend on the values, so that the numbers stay in place. Those that do not fit are left out.
    std::vector<double> widths;
    double x = shot.lens.size().width();
    for (const auto& [label, value] : texts) {
        const double width =
            std::max(Lettering(label, font(1)).width(), (look().projector ? 6.0 : 6.9) * line_height()) + pad;
        if (x - width < left + pad / 2) break;
        widths.push_back(width);
        x -= width;
    }
    for (std::size_t i = 0; i < widths.size(); x += widths[i++])
        paint_readout(painter, texts[i], {x, middle - 1.15 * line_height()}, widths[i] - pad);
}

}  // namespace

bool is_squat(QSize size) { return size.width() > 1.95 * size.height() && size.height() < 26 * line_height(); }

QMargins heading_room(HeadingPlace place) {
    return place == HeadingPlace::left ? QMargins(qRound(8.2 * line_height()), line_height() / 3, 0, 0)
                                       : QMargins(0, qRound(3.1 * line_height()), 0, 0);
}

void paint_heading(QPainter& painter, const Shot& shot, double bottom) {
    const QMargins room = heading_room(shot.heading);
    const bool at_left = room.left() > 0;
    const QPointF edge = at_left ? QPointF(room.left(), 0) : QPointF(0, room.top());
    QLinearGradient fade(0.75 * edge, 1.12 * edge);
    fade.setStops({{0, veil(215)}, {1, veil(0)}});
    painter.fillRect(
        at_left ? QRectF(0, 0, 1.12 * edge.x(), bottom) : QRectF(0, 0, shot.lens.size().width(), 1.12 * edge.y()),
        fade);
    if (at_left)
        paint_down_the_left(painter, shot, room.left(), bottom);
    else
        paint_along_the_top(painter, shot, room.top() / 2.0);
}

QString spoken_summary(const Session& session, const std::string& notice) {
    const ShownRun& shown = *session.runner.shown();
    QStringList phrases{qt(shown.run->scene().title),
                        qt(time_text(session.clock.time(), time_span(*shown.run, session.view.options())))};
    if (!notice.empty()) phrases << qt(notice);
    if (session.view.options().concealed) return phrases.join(", ");
    phrases << qt(word_for(shown.sole_regime(session.clock.time())).label);
    for (const auto& [label, value] : readouts(shown, session.clock.time()))
        phrases << without_subscripts(label + " " + value);
    for (const std::string& line : session.clock.picture().board) phrases << without_subscripts(line);
    phrases.removeAll(QString());
    return phrases.join(", ");
}

}  // namespace spinlab::window
