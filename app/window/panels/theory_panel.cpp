#include "app/window/panels/theory_panel.hpp"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPainter>
#include <cmath>

#include "app/window/panels/formula.hpp"
#include "app/window/panels/newton.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// What is left of a value that should be 0 is rounding, if it is this small.
constexpr double rounding_of_zero = 1e-10;

bool both_are_zero(const Prediction& prediction) {
    double largest = 0;
    for (const auto& term : prediction.terms) largest = std::max(largest, std::abs(term.second));
    const double noise = rounding_of_zero * std::min(largest, 1.0);
    return std::abs(prediction.predicted) <= noise * 1e-4 && std::abs(prediction.simulated.value_or(1)) <= noise;
}

/// A formula in symbols and then in numbers: on one line if there is room, and made smaller if even two are too few.
class FormulaView final : public QWidget {
public:
    FormulaView() {
        setObjectName("formula");
        QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        policy.setHeightForWidth(true);
        setSizePolicy(policy);
    }

    void set(std::string_view symbols, const std::string& numbers) {
        if (symbols != symbols_tex_) symbols_ = typeset(symbols, set_size);
        symbols_tex_ = symbols;
        numbers_ = typeset(numbers, set_size);
        setAccessibleName(spoken_formula(symbols_tex_ + " " + numbers));
        updateGeometry();
        update();
    }

    [[nodiscard]] int heightForWidth(int width) const override {
        return qCeil(fitted(width).boundingRect().height()) + 4;
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const QPainterPath outline = fitted(width());
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(1, height() / 2.0 - outline.boundingRect().center().y());
        painter.fillPath(outline, palette().text());
    }

private:
    static constexpr double set_size = 20;

    [[nodiscard]] QPainterPath fitted(int width) const {
        const double room = std::max(width - 3, 1);
        const double wanted = em(*this, 1.25) / set_size;
        Formula whole = symbols_;
        whole.width += 0.3 * set_size;
        if (numbers_.width == 0 || 0.8 * wanted * (whole.width + numbers_.width) <= room) {
            whole.append(numbers_);
        } else {
            whole.width = set_size;
            whole.append(numbers_, symbols_.descent() + numbers_.ascent() + 0.4 * set_size);
            whole.width = std::max(whole.width, symbols_.width);
        }
        const double scale = std::min(wanted, room / whole.width);
        return QTransform::fromScale(scale, scale).map(whole.outline);
    }

    std::string symbols_tex_;
    Formula symbols_;
    Formula numbers_;
};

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
    const auto line = [&](const QString& name, std::optional<double> value) {
        const std::string text = value ? shown_number(both_are_zero(prediction) ? 0 : *value, prediction.unit, 4) : "–";
        return "<tr><td>" + name.toHtmlEscaped() + "&nbsp;&nbsp;</td><td><b>" + with_subscripts(text) +
               "</b></td></tr>";
    };
    return "<table cellspacing=0>" + line(ui("theory"), prediction.predicted) +
           line(ui("simulated"), prediction.simulated) + "</table>" + with_subscripts(agreement(prediction));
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
        formula_->set(prediction.formula, prediction.failed_premise.empty() ? with_numbers(prediction) : "");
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

std::string agreement(const Prediction& prediction) {
    if (!prediction.simulated) return i18n("not measured in this run");
    if (both_are_zero(prediction)) return i18n("they agree");
    const double error = std::abs(*prediction.simulated - prediction.predicted) /
                         std::max(std::abs(*prediction.simulated), std::abs(prediction.predicted));
    const double digits = std::floor(-std::log10(std::max(error, 1e-15)) + 1e-9);
    if (digits >= 3) return i18n("%1 digits agree", {brief(digits)});
    const std::string percent = brief(100 * error, 2);
    return prediction.approximate ? i18n("an estimate, %1% off", {percent}) : i18n("they differ by %1%", {percent});
}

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

// With no body chosen, it is the one in focus, or else the first that can turn.
void TheoryPanel::show_balances() {
    if (!isVisible()) return;
    const ShownRun& shown = *session_.runner.shown();
    std::vector<RigidBody> bodies;
    if (session_.results()) bodies = session_.clock.picture().bodies;
    balances_->setVisible(!bodies.empty());
    if (bodies.empty()) return balances_->clear();
    const auto turning = std::ranges::find_if(bodies, [](const RigidBody& body) { return !body.inertia.isZero(0); });
    const auto& focus = shown.samples.front().focus;
    const auto usual = focus && focus->body ? *focus->body : static_cast<std::size_t>(turning - bodies.begin());
    balances_->setText(newton_text(bodies[session_.chosen_body().value_or(usual) % bodies.size()]));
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
