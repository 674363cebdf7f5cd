#include "app/window/panels/momentum_panel.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>

#include "app/presenter/pivots.hpp"
#include "app/window/controls/fields.hpp"
#include "app/window/panels/momentum_table.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

double beyond_rounding(double value, double largest) { return std::abs(value) < 1e-9 * largest ? 0 : value; }

}  // namespace

MomentumPanel::MomentumPanel(Session& session) : session_(session) {
    setObjectName("momentum");
    setAccessibleName(ui("Momentum"));
    setFocusPolicy(Qt::TabFocus);
    auto* about = new QLabel(ui("P is"));
    about->setBuddy(pivot_);
    pivot_->setObjectName("pivot");
    pivot_->setAccessibleName(ui("The point about which angular momentum is taken"));
    axis_->setObjectName("axis");
    axis_->setAccessibleName(ui("The sense that counts as positive"));
    auto* row = new QHBoxLayout;
    row->addWidget(about);
    for (QComboBox* box : {pivot_, axis_}) {
        // A box that fits its contents resizes itself a moment after each new run.
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(box == pivot_ ? 16 : 12);
        box->setMinimumWidth(1);
        row->addWidget(box);
    }
    row->addWidget(spoken_label(*axis_));
    row->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 3, 4, 0);
    column->addLayout(row);
    column->addStretch();
    connect(pivot_, &QComboBox::activated, this,
            [this](int index) { session_.view.inspect(&Inspection::pivot, static_cast<std::size_t>(index)); });
    connect(axis_, &QComboBox::activated, this, [this] {
        axis_chosen_for_ = &session_.runner.shown()->run->scene();
        follow_run();
    });
    connect(&session.runner, &Runner::run_changed, this, &MomentumPanel::follow_run);
    connect(&session.view, &ViewState::options_changed, this, &MomentumPanel::follow_run);
    connect(&session.clock, &Clock::time_changed, this, &MomentumPanel::refresh);
}

void MomentumPanel::showEvent(QShowEvent* /*event*/) { follow_run(); }

std::vector<presenter::Turning> MomentumPanel::turnings_in(const Picture& picture, const Vector3& axis) const {
    const presenter::Pivot pivot =
        presenter::pivot_of(session_.runner.shown()->samples.front(), picture, session_.view.inspection().pivot);
    return presenter::turnings_of(picture.bodies, pivot.at, axis);
}

// Until the user chooses, it is the axis along which the whole has the most angular momentum.
void MomentumPanel::offer_axes(const ShownRun& shown) {
    const std::vector<RigidBody>& bodies = shown.samples.front().bodies;
    int chosen = axis_chosen_for_ == &shown.run->scene() ? axis_->currentIndex() : -1;
    axis_->clear();
    if (!bodies.empty() && bodies.front().along) {
        axes_ = {-Vector3::UnitY(), Vector3::UnitY()};
        axis_->addItems({ui("counter-clockwise"), ui("clockwise")});
    } else {
        axes_ = {Vector3::UnitX(), Vector3::UnitY(), Vector3::UnitZ()};
        for (const char* name : {"x", "y", "z"}) axis_->addItem(ui("about %1", {name}));
    }
    if (chosen < 0 && session_.results()) {
        std::vector<double> sums(axes_.size());
        for (std::size_t i = 0; i < axes_.size(); ++i) {
            // In space, the later samples only decide if it starts with none.
            for (double weight = 1; const Picture& picture : shown.samples) {
                const double momentum = turnings_in(picture, axes_[i]).back().angular_momentum;
                sums[i] += axes_.size() == 2 ? momentum : std::exchange(weight, 1e-9) * std::abs(momentum);
            }
        }
        chosen = static_cast<int>(std::ranges::max_element(sums) - sums.begin());
    }
    axis_->setCurrentIndex(std::clamp(chosen, 0, axis_->count() - 1));
}

void MomentumPanel::find_scale() {
    const ShownRun& shown = *session_.runner.shown();
    const Vector3& axis = axes_.at(axis_->currentIndex());
    largest_ = {.spin = 0};
    for (const Picture& picture : shown.samples) {
        for (const presenter::Turning& each : turnings_in(picture, axis)) {
            largest_.inertia = std::max(largest_.inertia, each.inertia);
            largest_.spin = std::max(largest_.spin.value_or(0), std::abs(each.spin.value_or(0)));
            largest_.angular_momentum = std::max(largest_.angular_momentum, std::abs(each.angular_momentum));
            largest_.kinetic_energy = std::max(largest_.kinetic_energy, each.kinetic_energy);
        }
    }
    // An angular momentum that is zero throughout must not have its rounding blown up.
    largest_.angular_momentum =
        std::max(largest_.angular_momentum, 1e-2 * std::sqrt(largest_.inertia * largest_.kinetic_energy));
    first_ = turnings_in(shown.samples.front(), axis).back();
}

void MomentumPanel::follow_run() {
    if (!isVisible()) return;
    const ShownRun& shown = *session_.runner.shown();
    pivot_->clear();
    for (const presenter::Pivot& pivot : presenter::pivots_of(shown.samples.front())) pivot_->addItem(qt(pivot.label));
    pivot_->setCurrentIndex(std::min(static_cast<int>(session_.view.inspection().pivot), pivot_->count() - 1));
    offer_axes(shown);
    find_scale();
    refresh();
}

void MomentumPanel::refresh() {
    if (!isVisible() || axes_.empty()) return;
    update();
    rows_.clear();
    if (!session_.results())
        return setAccessibleDescription(ui("The momentum is hidden until the answer is revealed."));
    const Picture& now = session_.clock.picture();
    if (now.bodies.empty()) return setAccessibleDescription(ui("This scene names no bodies."));
    const std::vector<presenter::Turning> turnings = turnings_in(now, axes_.at(axis_->currentIndex()));
    // Of many bodies, the table has room for the first few and the chosen one.
    const auto most = static_cast<std::size_t>(std::max(5.0, height() / 2.0 / em(*this, 1) - 5));
    for (std::size_t i = 0; i < now.bodies.size(); ++i) {
        const bool is_chosen = session_.chosen_body() == i;
        if (i < most || is_chosen) rows_.push_back({now.bodies[i].label, turnings[i], is_chosen});
    }
    if (now.bodies.size() > 1)
        rows_.push_back({i18n("all %1", {std::to_string(now.bodies.size())}), turnings.back(), true});
    QStringList spoken;
    for (const Row& row : rows_) {
        const auto cells = cells_of(row);
        spoken << without_subscripts(cells[0] + ": I " + cells[2] + ", ω " + cells[3] + ", L " + cells[4] + ", K " +
                                     cells[5]);
    }
    setAccessibleDescription(spoken.join("; ") + ". " + comparison());
}

std::array<std::string, 6> MomentumPanel::cells_of(const Row& row) const {
    const auto text = [](std::optional<double> value, double largest) {
        return value ? shown_number(beyond_rounding(*value, largest), "") : "–";
    };
    const presenter::Turning& own = row.turning;
    return {row.label,
            text(own.own_inertia, 0),
            text(own.inertia, 1e-6 * largest_.inertia),
            text(own.spin, largest_.spin.value_or(0)),
            text(own.angular_momentum, largest_.angular_momentum),
            text(own.kinetic_energy, largest_.kinetic_energy)};
}

QString MomentumPanel::comparison() const {
    const std::string momentum =
        shown_number(beyond_rounding(first_.angular_momentum, largest_.angular_momentum), momentum_unit);
    const std::string energy = shown_number(first_.kinetic_energy, "J");
    const bool is_kept =
        std::abs(rows_.back().turning.angular_momentum - first_.angular_momentum) <= 1e-7 * largest_.angular_momentum;
    return is_kept ? ui("L is %1, as at the start. K was %2.", {momentum, energy})
                   : ui("At the start, L was %1 and K was %2.", {momentum, energy});
}

void MomentumPanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setPen(QPen(palette().highlight(), 3));
    if (hasFocus()) painter.drawRect(rect());
    painter.setPen(palette().text().color());
    const QRectF area = QRectF(rect()).adjusted(8, pivot_->geometry().bottom() + 3, -10, -2);
    if (rows_.empty()) return painter.drawText(area, Qt::AlignCenter | Qt::TextWordWrap, accessibleDescription());

    std::vector<MomentumLine> lines;
    const auto share = [](double value, double largest) { return largest > 0 ? value / largest : 0; };
    for (const Row& row : rows_) {
        lines.push_back({cells_of(row), share(row.turning.angular_momentum, largest_.angular_momentum),
                         share(row.turning.kinetic_energy, largest_.kinetic_energy), row.stands_out});
    }
    paint_momentum_table(painter, *this, area, lines, comparison());
}

}  // namespace spinlab::window
