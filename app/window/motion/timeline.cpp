#include "app/window/motion/timeline.hpp"

#include <QMouseEvent>
#include <QPainter>

#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {
constexpr int positions = 200;
constexpr std::size_t crowd = 100;

bool is_within(const std::vector<Range>& stretches, double t) {
    const auto stretch = std::ranges::lower_bound(stretches, t, {}, &Range::high);
    return stretch != stretches.end() && stretch->low <= t;
}

}  // namespace

Timeline::Timeline(Session& session, Playback& playback)
    : QSlider(Qt::Horizontal), session_(session), playback_(playback) {
    setObjectName("timeline");
    setAccessibleName(ui("Time"));
    setRange(0, positions);
    setPageStep(positions / 10);
    setFocusPolicy(Qt::StrongFocus);
    connect(this, &QSlider::valueChanged, this,
            [this](int position) { playback_.seek(span() * position / positions); });
    const auto follow_time = [this] {
        const QSignalBlocker quiet(this);
        setValue(span() > 0 ? qRound(session_.clock.time() / span() * positions) : 0);
        update(knob_painted_);
        update(knob().toRect().adjusted(-3, -3, 3, 3));
    };
    connect(&session.clock, &Clock::time_changed, this, follow_time);
    connect(&session.view, &ViewState::options_changed, this, follow_time);
    connect(&session.runner, &Runner::run_changed, this, &Timeline::repaint_all);
    connect(&session.view, &ViewState::options_changed, this, &Timeline::repaint_all);
}

QSize Timeline::sizeHint() const { return {em(*this, 20), em(*this, 3.1)}; }

QRectF Timeline::band() const {
    return QRectF(rect()).adjusted(em(*this, 0.6), em(*this, 1.35), -em(*this, 0.6), -em(*this, 0.3));
}

double Timeline::span() const { return session_.show().time_span(); }

Timeline::TimeAxis Timeline::time_axis() const {
    const double end = span();
    return {band().left(), end > 0 ? band().width() / end : 0};
}

void Timeline::paint_regimes(QPainter& painter) const {
    const std::vector<ContactHistory>& contacts = session_.results()->contacts;
    if (contacts.empty()) return fill_regime(painter, band(), Regime::free);
    const double lane = band().height() / static_cast<double>(contacts.size());
    // The lanes of a crowd are too thin to be set apart.
    const double seam = contacts.size() > 1 && lane > 2 ? 0.8 : 0;
    const TimeAxis x_at = time_axis();
    double top = band().top();
    for (const auto& [name, holds_as, stretches] : contacts) {
        // Of a crowd of short stretches, each pixel shows the one that covers its right edge.
        double left = band().left();
        for (const Stretch& stretch : stretches) {
            const double right = x_at(stretch.end);
            if (stretches.size() > crowd && std::floor(right) <= left) continue;
            fill_regime(painter, {left, top, right - left, lane - seam}, stretch.regime);
            left = right;
        }
        top += lane;
    }
}

QRectF Timeline::paint_approximate_stretches(QPainter& painter) const {
    const std::vector<Range>& stretches = session_.results()->approximate_stretches;
    if (stretches.empty()) return {};
    const TimeAxis x_at = time_axis();
    const double least_width = 3 * look().line_scale();
    QColor veil = paint(Colour::amber);
    veil.setAlpha(215);
    double veiled_to = 0;
    for (const Range& stretch : stretches) {
        const double left = std::max(veiled_to, std::floor(x_at(stretch.low)));
        veiled_to = std::max(left, std::ceil(std::max(x_at(stretch.high), x_at(stretch.low) + least_width)));
        painter.fillRect(QRectF(left, band().top(), veiled_to - left, band().height()), veil);
    }

    const Range longest = std::ranges::max(stretches, {}, [](const Range& each) { return each.high - each.low; });
    const QString word = ui("approximate");
    painter.setFont(scaled(font(), 0.93, true));
    const double word_width = QFontMetricsF(painter.font()).horizontalAdvance(word) + em(*this, 0.8);
    const double left = (x_at(longest.low) + x_at(longest.high) - word_width) / 2;
    const bool fits_within = left >= x_at(longest.low);
    QRectF place(left, band().top(), word_width, band().height());
    if (!fits_within) {
        place = QRectF(std::max(0.0, std::min(left, width() - word_width)), 0, word_width, band().top());
        painter.fillRect(place, veil);
    }
    painter.setPen(paint(Colour::black));
    painter.drawText(place, Qt::AlignCenter, word);
    return fits_within ? QRectF() : place;
}

void Timeline::paint_events(QPainter& painter, const QRectF& taken) const {
    const Run& run = *session_.results()->run;
    painter.setFont(scaled(font(), 0.93));
    painter.setPen(QPen(palette().windowText(), 1.5));
    const QFontMetricsF metrics(painter.font());
    const double baseline = band().top() - em(*this, 0.3);
    const TimeAxis x_at = time_axis();
    double free_from = 0;
    const auto is_free = [&](double left, double text_width) {
        return left >= free_from && (taken.isEmpty() || left > taken.right() || left + text_width < taken.left());
    };
    const std::vector<Range>& veiled = session_.results()->approximate_stretches;
    double last_tick = -10;
    bool end_named = false;
    for (auto next = run.events().begin(); next != run.events().end();) {
        const Event& event = *next++;
        const double x = x_at(event.t);
        if (x - last_tick < 3 || event.name == approximate_event || event.name == exact_event) continue;
        last_tick = x;
        // A crowd's many ticks would hide the veil and its word.
        painter.drawLine(QPointF(x, band().top() - 3),
                         QPointF(x, is_within(veiled, event.t) ? band().top() : band().bottom()));
        const auto first = std::prev(next);
        next = std::find_if(next, run.events().end(),
                            [&](const Event& other) { return other.name != event.name || x_at(other.t) - x > 0.01; });
        const std::string label = event_label(run.scene(), {first, next});
        const QString text = qt(label + (event.t > 0 ? " " + shown_number(event.t, "s") : ""));
        const double text_width = metrics.horizontalAdvance(text);
        const double left = std::max(0.0, std::min(x - text_width / 2, width() - text_width));
        if (!is_free(left, text_width)) continue;
        painter.drawText(QPointF(left, baseline), text);
        free_from = left + text_width + em(*this, 0.8);
        end_named = event.t == run.end();
    }
    const QString end = qt(with_unit(brief(run.end(), 3), "s"));
    const double left = width() - metrics.horizontalAdvance(end) - 4;
    painter.setPen(palette().placeholderText().color());
    if (is_free(left, metrics.horizontalAdvance(end)) && !end_named) painter.drawText(QPointF(left, baseline), end);
}

void Timeline::repaint_all() {
    background_ = {};
    update();
}

void Timeline::changeEvent(QEvent* event) {
    repaint_all();
    QSlider::changeEvent(event);
}

QRectF Timeline::knob() const {
    const double half = em(*this, 0.4);
    return {x_of(session_.clock.time()) - half, band().top() - 2, 2 * half, band().height() + 4};
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    if (background_.size() != size() * devicePixelRatioF()) {
        background_ = QPixmap(size() * devicePixelRatioF());
        background_.setDevicePixelRatio(devicePixelRatioF());
        background_.fill(palette().window().color());
        QPainter painter(&background_);
        painter.setRenderHint(QPainter::Antialiasing);
        QColor empty = palette().mid().color();
        empty.setAlpha(120);
        painter.fillRect(band(), empty);
        if (session_.results()) {
            paint_regimes(painter);
            paint_events(painter, paint_approximate_stretches(painter));
        }
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, background_);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(hasFocus() ? palette().highlight() : palette().windowText(), hasFocus() ? 3 : 2));
    painter.setBrush(Qt::white);
    painter.drawRoundedRect(knob(), 4, 4);
    knob_painted_ = knob().toRect().adjusted(-3, -3, 3, 3);
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    playback_.pause();
    mouseMoveEvent(event);
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton) return;
    // No hand hits the very end, whose numbers are the ones that matter most.
    const bool is_at_end = event->position().x() > band().right() - 4;
    playback_.seek(is_at_end ? span() : span() * (event->position().x() - band().left()) / band().width());
}

}  // namespace spinlab::window
