#include "app/window/lab/fit_tab.hpp"

#include <QScrollBar>

#include "app/window/lab/fit_html.hpp"
#include "app/window/lab/lab_page.hpp"
#include "app/window/lab/laying.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

FitTab::FitTab(Session& session) : session_(session), choices_(new FitChoices(session)) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* sheet = new QWidget;
    auto* column = new QVBoxLayout(sheet);
    column->setContentsMargins(6, 4, 6, 4);
    column->setSpacing(3);
    auto* row = new QHBoxLayout;
    column->addLayout(row);
    add_button(*row, "fit", ui("Fit what is ticked"), [this] { run_fit(); });
    page_ = add_button(*row, "lab_page", ui("Page to hand in…"), [this] {
        if (const FitResult* result = current_result()) export_lab_page(this, session_, FitResult(*result));
    });
    outliers_ = add_button(*column, "leave_out", ui("Leave out the outliers"), [this] { leave_out_outliers(); });
    report_->setObjectName("fit_report");
    report_->setWordWrap(true);
    report_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    column->addWidget(report_);
    column->addWidget(choices_);
    add_button(*column, "errors", ui("Errors of what you measured…"), [this] { choices_->ask_for_errors(); });
    residuals_ =
        add_button(*column, "residuals", ui("Export the residuals…"), [this] { export_residuals(this, session_); });
    column->addStretch();
    setWidget(sheet);

    for (const auto change : {&Document::recording_changed, &Document::settings_changed, &Document::dragging_changed})
        connect(&session.document, change, this, &FitTab::refresh);
    connect(&session.view, &ViewState::options_changed, this, &FitTab::refresh);
    // The result must not keep a mechanism alive that has gone.
    connect(&session.document, &Document::topic_changed, this, [this] { result_.reset(); });
}

QPushButton* FitTab::add_button(QBoxLayout& row, const char* name, const QString& text, std::function<void()> act) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(button, &QPushButton::clicked, this, std::move(act));
    row.addWidget(button);
    return button;
}

void FitTab::resizeEvent(QResizeEvent* event) {
    SidePanel::resizeEvent(event);
    // The scroll bar's room is always left, since it comes and goes with the number of columns.
    choices_->arrange(width() - verticalScrollBar()->sizeHint().width() - em(*this, 1));
}

void FitTab::showEvent(QShowEvent* event) {
    SidePanel::showEvent(event);
    refresh();
}

const FitResult* FitTab::current_result() const {
    const SharedMeasured& measured = session_.document.measured();
    if (!result_ || !measured || !session_.results()) return nullptr;
    Settings settings = session_.document.settings();
    settings.duration = result_->settings.duration;
    return settings == result_->settings && measured->recording == result_->recording ? &*result_ : nullptr;
}

void FitTab::refresh() {
    if (!isVisible() || session_.document.dragging()) return;
    const SharedMeasured& measured = session_.document.measured();
    const bool is_open = measured && session_.results();
    const FitResult* result = current_result();
    page_->setEnabled(result != nullptr);
    residuals_->setEnabled(is_open && !measured->series.empty());
    outliers_->setVisible(result && !result->outliers.empty());
    if (result) {
        report_->setText(estimates_html(result->estimates, true) + remarks_html(*result) +
                         estimates_html(result->further, false) + fixed_html(*result));
    } else {
        report_->setText(is_open ? acceleration_html(measured->recording) : QString());
    }
    report_->setVisible(!report_->text().isEmpty());
}

void FitTab::run_fit() {
    if (!session_.document.measured()) return;
    const FitRequest request = choices_->request();
    if (request.free.empty() && !request.free_time_zero && !request.free_zeros)
        return show_problem(this, ui("Tick what the fit may change."));
    std::optional<FitResult> result;
    if (!attempt_long(this, ui("Fitting"), [&](const Progress& progress) { result = fit(request, progress); })) return;
    // A lesson may have been reloaded with another scene meanwhile.
    if (!result || &request.settings.topic() != &session_.document.topic()) return;
    take_settings(session_, result->settings);
    session_.document.set_recording(result->recording);
    choices_->remember(*result);
    result_ = std::move(result);
    refresh();
    verticalScrollBar()->setValue(0);
}

void FitTab::leave_out_outliers() {
    const FitResult* result = current_result();
    if (!result) return;
    Recording recording = result->recording;
    for (const std::size_t row : result->outliers) recording.set_left_out(row, true);
    session_.document.set_recording(std::move(recording));
    run_fit();
}

}  // namespace spinlab::window
