#include "app/window/panels/theory_panel.hpp"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPainter>

#include "app/presenter/panels/theory.hpp"
#include "app/window/picture/figure_painter.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// A formula in symbols and then in numbers: on one line if there is room, and made smaller if even two are too few.
class FormulaView final : public QWidget {
public:
    FormulaView() {
        setObjectName("formula");
        QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        policy.setHeightForWidth(true);
        setSizePolicy(policy);
    }

    void set(const Prediction& prediction) {
        prediction_ = prediction;
        formula_ = {prediction, palette().text().color().rgba()};
        setAccessibleName(qt(formula_.spoken));
        updateGeometry();
        update();
    }

    [[nodiscard]] int heightForWidth(int width) const override {
        const auto [set, scale] = fitted(width);
        return qCeil(scale * (set.ascent + set.descent)) + 4;
    }

protected:
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::PaletteChange) set(prediction_);
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        const auto [set, scale] = fitted(width());
        QPainter painter(this);
        painter.translate(1, (height() + scale * (set.ascent - set.descent)) / 2);
        painter.scale(scale, scale);
        paint_items(painter, set.items);
    }

private:
    [[nodiscard]] std::pair<figure::Formula, double> fitted(int width) const {
        const double room = std::max(width - 3, 1);
        const double wanted = em(*this, 1.2) / presenter::WorkedFormula::size;
        const figure::Formula set = formula_.within(room / (0.8 * wanted));
        return {set, std::min(wanted, room / set.width)};
    }

    Prediction prediction_;
    presenter::WorkedFormula formula_;
};

QString newton_text(const presenter::NewtonSheet& sheet) {
    QString text = "<div><b>" + with_subscripts(sheet.title) + "</b></div>";
    for (const auto& [direction, start, terms, sum, effect] : sheet.lines) {
        text += "<div><i>" + with_subscripts(direction) + ":</i> " + qt(start);
        for (const auto& [number, name, colour] : terms)
            text += QString(" <nobr>%1 <font color=%2>(%3)</font></nobr>")
                        .arg(qt(number), ink(colour).name(), with_subscripts(name));
        text += QString(" <nobr>= <b>%1</b></nobr> <nobr>= %2</nobr></div>").arg(qt(sum), qt(effect));
    }
    return text + qt(sheet.remark);
}

QLabel* wrapping_label(const QString& name) {
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::RichText);
    label->setWordWrap(true);
    return label;
}

QString verdict_on(const Prediction& prediction) {
    if (!prediction.failed_premise.empty())
        return "<b>" + ui("Does not apply.").toHtmlEscaped() + "</b> " + with_subscripts(prediction.failed_premise);
    QString table = "<table cellspacing=0>";
    for (const auto& [name, value] : presenter::compared_values(prediction))
        table +=
            "<tr><td>" + with_subscripts(name) + "&nbsp;&nbsp;</td><td><b>" + with_subscripts(value) + "</b></td></tr>";
    return table + "</table>" + with_subscripts(presenter::agreement(prediction));
}

}  // namespace

class PredictionRow final : public QWidget {
public:
    PredictionRow() {
        columns_->setContentsMargins(8, 4, 6, 5);
        columns_->addWidget(title_);
        columns_->addWidget(formula_, 1);
        columns_->addWidget(verdict_);
    }

    /// In a narrow panel the formula gets a line of its own, so that it need not shrink.
    void fit_into(int width) {
        room_ = width;
        const bool stacked = width < em(*this, 42);
        columns_->setDirection(stacked ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
        columns_->setSpacing(stacked ? 2 : 10);
        for (const auto& [label, ems] : {std::pair(title_, 8.5), std::pair(verdict_, 14.0)}) {
            label->setMinimumWidth(stacked ? 1 : em(*this, ems));
            label->setMaximumWidth(stacked ? QWIDGETSIZE_MAX : em(*this, ems));
        }
    }

    void set(const Prediction& prediction) {
        title_->setText(with_subscripts(prediction.title));
        formula_->set(prediction);
        verdict_->setText(verdict_on(prediction));
        setAccessibleName(without_subscripts(prediction.title));
    }

protected:
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::FontChange) fit_into(room_);
    }
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).fillRect(8, height() - 1, width() - 16, 1, palette().mid());
    }

private:
    int room_ = 0;
    QHBoxLayout* columns_ = new QHBoxLayout(this);
    QLabel* title_ = wrapping_label("prediction");
    FormulaView* formula_ = new FormulaView;
    QLabel* verdict_ = wrapping_label("verdict");
};

TheoryPanel::TheoryPanel(Session& session)
    : session_(session),
      list_(new QVBoxLayout),
      notice_(new QLabel),
      balances_(wrapping_label("balances")),
      job_([this](const std::string& cause) {
          show_predictions({}, ui("The theory could not be worked out. %1", {cause}));
      }) {
    setObjectName("theory");
    setAccessibleName(ui("Theory"));
    setAccessibleDescription(ui("Textbook formulas beside the simulated values. The arrow keys scroll."));
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::StrongFocus);
    notice_->setObjectName("theory_notice");
    notice_->setAlignment(Qt::AlignCenter);
    notice_->setWordWrap(true);
    notice_->setTextFormat(Qt::PlainText);
    list_->setContentsMargins({});
    list_->setSpacing(0);
    balances_->setContentsMargins(8, 4, 6, 6);
    balances_->setAlignment(Qt::AlignTop);
    balances_->setMinimumWidth(1);
    list_->addWidget(balances_);
    list_->addWidget(notice_);
    auto* sheet = new QWidget;
    sheet->setLayout(list_);
    sheet->setBackgroundRole(QPalette::Base);
    setWidget(sheet);
    connect(&session.runner, &Runner::run_changed, this, &TheoryPanel::refresh);
    connect(&session.view, &ViewState::options_changed, this, &TheoryPanel::refresh);
    connect(&session.clock, &Clock::time_changed, this, &TheoryPanel::show_balances);
}

void TheoryPanel::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    for (PredictionRow* row : rows_) row->fit_into(width());
}

void TheoryPanel::show_balances() {
    if (!isVisible()) return;
    const auto sheet = presenter::newton_sheet(session_.show(), session_.clock.picture());
    balances_->setVisible(sheet.has_value());
    balances_->setText(sheet ? newton_text(*sheet) : QString());
}

void TheoryPanel::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    refresh();
}

void TheoryPanel::refresh() {
    if (!isVisible()) return;
    show_balances();
    if (!session_.results()) {
        job_.drop();
        asked_for_.reset();
        return show_predictions({}, ui("The theory is hidden until the answer is revealed."));
    }
    if (asked_for_.lock() == session_.results()) return;
    asked_for_ = session_.results();
    job_.start([run = session_.results()->run](const std::stop_token& /*stop*/) { return run->theory(); },
               [this](const std::vector<Prediction>& found) {
                   show_predictions(found, ui("This scene has no textbook formula."));
               });
    if (!job_.wait(LatestJob::moment) && !session_.document.dragging())
        show_predictions({}, ui("Working out the motion…"));
}

void TheoryPanel::show_predictions(const std::vector<Prediction>& predictions, const QString& if_none) {
    notice_->setText(if_none);
    notice_->setVisible(predictions.empty());
    for (; rows_.size() > predictions.size(); rows_.pop_back()) delete rows_.back();
    while (rows_.size() < predictions.size()) list_->addWidget(rows_.emplace_back(new PredictionRow));
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        rows_[i]->set(predictions[i]);
        rows_[i]->fit_into(width());
        rows_[i]->show();
    }
}

}  // namespace spinlab::window
