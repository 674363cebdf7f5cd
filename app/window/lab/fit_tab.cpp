#include "app/window/lab/fit_tab.hpp"

#include <QPushButton>
#include <QScrollBar>

#include "app/window/support/long_task.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// The error has two digits, and the value as many places.
std::string value_with_error(const Estimate& estimate) {
    if (!estimate.standard_error) return i18n("not determined");
    const double ratio = std::abs(estimate.value) / *estimate.standard_error;
    const int digits = std::isfinite(ratio) && ratio > 0
                           ? static_cast<int>(std::floor(std::log10(std::abs(estimate.value))) -
                                              std::floor(std::log10(*estimate.standard_error))) +
                                 2
                           : 6;
    return with_unit(
        shown_number(estimate.value, "", std::clamp(digits, 1, 12)) + " ± " + rounded(*estimate.standard_error, 2),
        estimate.unit);
}

QString report_of(const FitResult& result) {
    QString text;
    for (const Estimate& estimate : result.estimates)
        text += with_subscripts(estimate.label) + ": <b>" + qt(value_with_error(estimate)).toHtmlEscaped() + "</b><br>";
    const std::vector<Column> columns = result.settings.scene().all_columns();
    for (std::size_t i = 0; const Match& match : result.recording.matches) {
        const Column& column = *std::ranges::find(columns, match.column, &Column::name);
        text += with_subscripts(i18n("rms residual of %1: %2",
                                     {column.label, shown_number(result.residuals.at(i++), column.unit, 2)})) +
                "<br>";
    }
    for (const std::string& warning : result.warnings)
        text += QString("<span style='color:%1'>⚠ ").arg(ink(Colour::orange).name()) + with_subscripts(warning) +
                "</span><br>";
    return text.chopped(std::string_view("<br>").size());
}

}  // namespace

FitTab::FitTab(Session& session) : session_(session) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(&session.document, &Document::topic_changed, this, &FitTab::rebuild);
    const auto show_report = [this] {
        report_->setVisible(fitted_ && fitted_ == session_.document.measured() && !session_.view.options().concealed);
    };
    connect(&session.document, &Document::recording_changed, this, show_report);
    connect(&session.view, &ViewState::options_changed, this, show_report);
    rebuild();
}

void FitTab::rebuild() {
    fitted_.reset();
    delete takeWidget();
    auto* sheet = new QWidget;
    auto* column = new QVBoxLayout(sheet);
    column->setContentsMargins(6, 4, 6, 4);
    auto* button = new QPushButton(ui("Fit what is ticked"));
    button->setObjectName("fit");
    connect(button, &QPushButton::clicked, this, &FitTab::run_fit);
    column->addWidget(button);
    report_ = symbol_label("");
    report_->setObjectName("fit_report");
    report_->setWordWrap(true);
    report_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    report_->hide();
    column->addWidget(report_);

    boxes_ = new QGridLayout;
    boxes_->setSpacing(1);
    column->addLayout(boxes_);
    const auto add = [&](const QString& name, const QString& label) {
        auto* box = new QCheckBox(label, sheet);
        box->setObjectName("free_" + name);
        box->setToolTip(literal(label));
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    };
    add("time_zero", ui("time of the start"));
    add("zeros", ui("zero of the readings"));
    for (const Setting& setting : session_.document.topic().settings) {
        if (setting.choices.empty())
            add(qt(setting.name), without_subscripts(std::string(setting.symbol) + " " + setting.label));
    }
    column->addStretch();
    setWidget(sheet);
    arrange_boxes();
}

void FitTab::resizeEvent(QResizeEvent* event) {
    SidePanel::resizeEvent(event);
    if (widget()) arrange_boxes();
}

void FitTab::arrange_boxes() {
    const QList<QCheckBox*> boxes = widget()->findChildren<QCheckBox*>();
    // The scroll bar's room is always left, since it comes and goes with the number of columns.
    const int room = width() - verticalScrollBar()->sizeHint().width() - em(*this, 1);
    const bool two_fit =
        std::ranges::all_of(boxes, [&](const QCheckBox* box) { return 2 * box->sizeHint().width() <= room; });
    const int columns = two_fit ? 2 : 1;
    for (int i = 0; i < boxes.size(); ++i) {
        boxes_->removeWidget(boxes[i]);
        boxes_->addWidget(boxes[i], i / columns, i % columns);
    }
}

void FitTab::run_fit() {
    if (!session_.document.measured()) return;
    const auto ticked = [this](std::string_view name) {
        const auto* box = findChild<QCheckBox*>("free_" + qt(name));
        return box && box->isChecked();
    };
    FitRequest request{session_.document.settings(),
                       session_.document.measured()->recording,
                       {},
                       ticked("time_zero"),
                       ticked("zeros")};
    for (const Setting& setting : session_.document.topic().settings) {
        if (ticked(setting.name)) request.free.push_back(setting.name);
    }
    if (request.free.empty() && !request.free_time_zero && !request.free_zeros)
        return show_problem(this, ui("Tick what the fit may change."));
    std::optional<FitResult> result;
    if (!attempt_long(this, ui("Fitting"), [&](const Progress& progress) { result = fit(request, progress); })) return;
    // A lesson may have been reloaded with another scene meanwhile.
    if (&result->settings.topic() != &session_.document.topic()) return;
    session_.document.change(result->settings);
    session_.document.set_recording(result->recording);
    fitted_ = session_.document.measured();
    report_->setText(report_of(*result));
    report_->show();
    verticalScrollBar()->setValue(0);
}

}  // namespace spinlab::window
