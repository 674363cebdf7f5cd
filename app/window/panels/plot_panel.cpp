#include "app/window/panels/plot_panel.hpp"

#include "app/window/panels/plot_chart.hpp"
#include "app/window/panels/plot_choice.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

std::vector<SharedRun> runs_to_plot(const Session& session) {
    std::vector<SharedRun> runs{session.shown()};
    runs.insert(runs.end(), session.ghosts().begin(), session.ghosts().end());
    return runs;
}

PlotPanel::PlotPanel(Session& session)
    : session_(session), chart_(new PlotChart(this)), choice_(new PlotChoice(session, this)) {
    setObjectName("plots");
    setAccessibleName(ui("Plots"));
    chart_->setObjectName("chart");
    chart_->setAccessibleName(ui("Plots against time"));
    chart_->setFocusPolicy(Qt::StrongFocus);
    chart_->time_chosen = [this](double t) { session_.set_time(t); };
    connect(&session, &Session::run_changed, this, &PlotPanel::refresh);
    connect(&session, &Session::view_changed, this, &PlotPanel::refresh);
    connect(&session, &Session::time_changed, this, [this] {
        if (isVisible()) chart_->set_time(session_.time());
    });
}

void PlotPanel::refresh() {
    if (!isVisible()) return;
    job_.drop();
    if (session_.options().concealed)
        return chart_->show_notice(ui("The plots are hidden until the answer is revealed."));
    const Scene* scene = &session_.scene();
    const bool at_hand = &session_.shown()->run->scene() == scene;
    if (!at_hand || traces_.empty() || &traces_.front()->shown->run->scene() != scene)
        chart_->show_notice(ui("Working out the motion…"));
    if (!at_hand) return;
    job_.start([this, runs = runs_to_plot(session_), known = traces_](const std::stop_token& stop,
                                                                      const LatestJob::Post& post) {
        post([this, found = traced(runs, known, stop)] {
            traces_ = found;
            chart_->set_measured(session_.measured());
            chart_->show_runs(traces_, session_.options().plotted, session_.dragging());
        });
    });
    // All but long runs are ready by then, and move in the same frame as the picture.
    job_.wait(12);
}

void PlotPanel::settle() {
    job_.wait(-1);
    if (isVisible()) chart_->replot();
}

void PlotPanel::arrange() {
    choice_->resize(choice_->sizeHint());
    choice_->move(width() - choice_->width() - 3, 2);
    chart_->keep_corner_clear(choice_->size());
    chart_->setGeometry(rect());
}

void PlotPanel::showEvent(QShowEvent* /*event*/) {
    arrange();
    refresh();
    chart_->set_time(session_.time());
}

void PlotPanel::hideEvent(QHideEvent* /*event*/) { job_.drop(); }

void PlotPanel::resizeEvent(QResizeEvent* /*event*/) {
    if (isVisible()) arrange();
}

void PlotPanel::changeEvent(QEvent* event) {
    if (event->type() != QEvent::PaletteChange && event->type() != QEvent::FontChange) return;
    // The children may not have heard of it yet.
    QTimer::singleShot(0, this, [this] {
        if (isVisible()) arrange();
        refresh();
    });
}

void PlotPanel::keyPressEvent(QKeyEvent* event) {
    const double end = session_.shown()->run->end();
    switch (event->key()) {
        case Qt::Key_Left:
            return session_.set_time(session_.time() - end / 100);
        case Qt::Key_Right:
            return session_.set_time(session_.time() + end / 100);
        case Qt::Key_Home:
            return session_.set_time(0);
        case Qt::Key_End:
            return session_.set_time(end);
        default:
            QWidget::keyPressEvent(event);
    }
}

}  // namespace spinlab::window
