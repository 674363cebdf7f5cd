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

void MomentumPanel::follow_run() {
    if (!isVisible()) return;
    const ShownRun& shown = *session_.runner.shown();
    pivot_->clear();
    for (const presenter::Pivot& pivot : presenter::pivots_of(shown.samples.front())) pivot_->addItem(qt(pivot.label));
    pivot_->setCurrentIndex(std::min(static_cast<int>(session_.view.inspection().pivot), pivot_->count() - 1));
    std::optional<std::size_t> axis;
    if (axis_chosen_for_ == &shown.run->scene()) axis = axis_->currentIndex();
    axis_->clear();
    for (const std::string& name : presenter::momentum_axes(shown)) axis_->addItem(qt(name));
    table_.reset();
    if (session_.results()) axis = table_.emplace(session_.results(), session_.view.inspection().pivot, axis).axis();
    axis_->setCurrentIndex(static_cast<int>(axis.value_or(0)));
    refresh();
}

void MomentumPanel::refresh() {
    if (!isVisible()) return;
    update();
    lines_.clear();
    if (!table_ || !session_.results())
        return setAccessibleDescription(ui("The momentum is hidden until the answer is revealed."));
    const Picture& now = session_.clock.picture();
    lines_ = table_->lines(now, session_.chosen_body(),
                           static_cast<std::size_t>(std::max(5.0, height() / 2.0 / em(*this, 1) - 5)));
    remark_ = qt(table_->remark(now));
    QStringList spoken;
    for (const MomentumLine& line : lines_) {
        const auto& cells = line.cells;
        spoken << without_subscripts(cells[0] + ": I " + cells[2] + ", ω " + cells[3] + ", L " + cells[4] + ", K " +
                                     cells[5]);
    }
    setAccessibleDescription(spoken.isEmpty() ? remark_ : spoken.join("; ") + ". " + remark_);
}

void MomentumPanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setPen(QPen(palette().highlight(), 3));
    if (hasFocus()) painter.drawRect(rect());
    painter.setPen(palette().text().color());
    const QRectF area = QRectF(rect()).adjusted(8, pivot_->geometry().bottom() + 3, -10, -2);
    if (lines_.empty()) return painter.drawText(area, Qt::AlignCenter | Qt::TextWordWrap, accessibleDescription());

    paint_momentum_table(painter, *this, area, lines_, remark_);
}

}  // namespace spinlab::window
