#include "app/window/panels/energy_panel.hpp"

#include <QPainter>

#include "app/window/panels/energy_shares.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

constexpr std::size_t work_row = 4;
constexpr std::size_t total_row = 5;
constexpr std::array bar_colours{Colour::teal,   Colour::purple, Colour::green,
                                 Colour::orange, Colour::amber,  Colour::grey};
constexpr std::array bar_signs{"", "+", "+", "+", "−", "="};

std::array<double, EnergyPanel::rows> energies_at(const Run& run, double t) {
    const Energy energy = run.read(t).energy;
    return {energy.kinetic, energy.rotational, energy.potential, energy.heat, energy.work, energy.total()};
}

double without_noise(double energy, double scale) { return std::abs(energy) < 1e-10 * scale ? 0 : energy; }

}  // namespace

EnergyPanel::EnergyPanel(Session& session)
    : session_(session),
      names_{ui("translation"), ui("rotation"), ui("potential"), ui("heat"), ui("work put in"), ui("total")},
      job_([this](const std::string& cause) {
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

EnergyPanel::Scale EnergyPanel::scale_for(const Run& run, const std::stop_token& stop) {
    constexpr int samples = 200;
    std::vector<double> times;
    for (int i = 0; i <= samples; ++i) times.push_back(run.end() * (1.0 * i / samples));
    for (const Event& event : std::span(run.events()).first(std::min<std::size_t>(run.events().size(), 50)))
        times.insert(times.end(), {std::nextafter(event.t, 0.0), event.t});
    Scale scale{.highest = 0};
    double most_work = 0;
    for (const double t : times) {
        if (stop.stop_requested()) break;
        const auto energies = energies_at(run, t);
        scale.lowest = std::min(scale.lowest, std::ranges::min(energies));
        scale.highest = std::max(scale.highest, std::ranges::max(energies));
        most_work = std::max(most_work, std::abs(energies[work_row]));
    }
    if (scale.span() == 0) scale.highest = 1;
    scale.stacks = without_noise(scale.lowest, scale.span()) == 0 && without_noise(most_work, scale.span()) == 0;
    scale.first_total = without_noise(energies_at(run, 0)[total_row], scale.span());
    return scale;
}

void EnergyPanel::find_scale() {
    scaled_for_ = session_.results();
    most_in_a_body_ = 0;
    for (const Picture& picture : session_.results()->samples) {
        for (const RigidBody& body : picture.bodies)
            most_in_a_body_ = std::max(most_in_a_body_, body.translation_energy() + body.rotation_energy());
    }
    notice_ = ui("Working out the motion…");
    job_.start([run = session_.results()->run](const std::stop_token& stop) { return scale_for(*run, stop); },
               [this](const Scale& found) {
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
    values_ = energies_at(*session_.results()->run, session_.clock.time());
    QStringList spoken;
    for (std::size_t row = 0; row < rows; ++row) {
        values_[row] = without_noise(values_[row], scale_.span());
        spoken << names_[row] + ' ' + qt(shown_number(values_[row], "J"));
    }
    const ShownRun& shown = *session_.results();
    bodies_.clear();
    if (shown.samples.front().bodies.size() > 1) bodies_ = session_.clock.picture().bodies;
    for (const RigidBody& body : bodies_) {
        const std::string share = share_in_rotation(body, most_in_a_body_);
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
    for (const QString& name : names_) widest = std::max(widest, metrics.horizontalAdvance(name));
    return totals_area().adjusted(widest + 7.2 * metrics.height(), 4, -em(*this, 1), -metrics.height() - 8);
}

double EnergyPanel::x_of(double energy) const {
    // A peak between two samples may stand out a little.
    const double share = std::clamp((energy - scale_.lowest) / scale_.span(), -0.02, 1.02);
    const QRectF area = bar_area();
    return area.left() + share * area.width();
}

QRectF EnergyPanel::bar(std::size_t row) const {
    const QRectF area = bar_area();
    const double pitch = area.height() / (rows + 0.2);
    const double middle = area.top() + pitch * (static_cast<double>(row) + (row == total_row ? 0.7 : 0.5));
    return QRectF(QPointF(x_of(0), middle - 0.36 * pitch), QPointF(x_of(values_.at(row)), middle + 0.36 * pitch))
        .normalized();
}

void EnergyPanel::paint_row(QPainter& painter, std::size_t row) const {
    const QRectF area = bar_area();
    const QRectF filled = bar(row);
    painter.fillRect(QRectF(area.left(), filled.top(), area.width(), filled.height()), palette().alternateBase());
    painter.fillRect(filled, ink(bar_colours.at(row)));
    painter.setFont(row_font(row == total_row));
    const double line = QFontMetricsF(painter.font()).height();
    const QRectF text(0.6 * line, filled.center().y() - line, area.left() - 1.4 * line, 2 * line);
    painter.drawText(text, Qt::AlignVCenter, bar_signs.at(row));
    painter.drawText(text.adjusted(line, 0, 0, 0), Qt::AlignVCenter, names_.at(row));
    painter.drawText(text, Qt::AlignVCenter | Qt::AlignRight, qt(shown_number(values_.at(row), "J")));
}

void EnergyPanel::paint_shares(QPainter& painter) const {
    QRectF share = bar(total_row);
    double sum = 0;
    for (std::size_t row = 0; row < work_row; ++row) {
        share.setLeft(x_of(sum));
        share.setRight(x_of(sum += values_.at(row)));
        painter.fillRect(share, ink(bar_colours.at(row)));
        painter.fillRect(QRectF(share.topLeft(), QSizeF(2, share.height())), palette().base());
    }
}

void EnergyPanel::paint_start(QPainter& painter) const {
    const QRectF area = bar_area();
    const double x = x_of(scale_.first_total);
    painter.setPen(QPen(palette().text(), 2 * look().line_scale(), Qt::DashLine, Qt::FlatCap));
    painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom() + 3));
    const bool kept = std::abs(values_[total_row] - scale_.first_total) < 1e-6 * scale_.span();
    const std::string first = shown_number(scale_.first_total, "J");
    QString text =
        kept ? ui("The total stays at %1, as at the start.", {first}) : ui("The total was %1 at the start.", {first});
    if (!bodies_.empty()) {
        const std::string count = std::to_string(bodies_.size());
        text = kept ? ui("All %1 bodies together keep their %2.", {count, first})
                    : ui("All %1 bodies had %2 at the start.", {count, first});
    }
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

    for (std::size_t row = 0; row < rows; ++row) paint_row(painter, row);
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
                        session_.chosen_body(), most_in_a_body_);
}

}  // namespace spinlab::window
