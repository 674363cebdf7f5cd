#include "app/window/plots/plot_panel.hpp"

#include "app/presenter/controls/hand_menu.hpp"
#include "app/window/plots/plot_chart.hpp"
#include "app/window/plots/plot_choice.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

std::vector<SharedRun> runs_to_plot(const Session& session) {
    std::vector<SharedRun> runs{session.runner.shown()};
    runs.insert(runs.end(), session.runner.ghosts().begin(), session.runner.ghosts().end());
    return runs;
}

PlotPanel::PlotPanel(Session& session)
    : session_(session),
      chart_(new PlotChart(this)),
      choice_(new PlotChoice(session, this)),
      job_([this](const std::string& cause) {
          problem_ = ui("The plots could not be worked out. %1", {cause});
          chart_->show_notice(problem_);
      }) {
    setObjectName("plots");
    setAccessibleName(ui("Plots"));
    chart_->setObjectName("chart");
    chart_->setAccessibleName(ui("Plots against time"));
    chart_->setFocusPolicy(Qt::StrongFocus);
    chart_->time_chosen = [this](double t) { session_.clock.set_time(t); };
    chart_->zoomed = [this](double t, double factor) { zoom(t, factor); };
    chart_->cursors_moved = [this](Range cursors) { session_.view.inspect(&Inspection::cursors, cursors); };
    chart_->peak_chosen = [this](const std::string& column, bool is_maximum) {
        session_.handle([&](presenter::Handled& now) {
            toggle_mark(now, column, is_maximum ? PlotMark::Reading::max : PlotMark::Reading::min);
        });
    };
    connect(&session.runner, &Runner::run_changed, this, &PlotPanel::refresh);
    connect(&session.runner, &Runner::ghost_runs_changed, this, &PlotPanel::refresh);
    connect(&session.view, &ViewState::options_changed, this, &PlotPanel::refresh);
    connect(&session.document, &Document::recording_changed, this, &PlotPanel::refresh);
    connect(&session.document, &Document::dragging_changed, this, &PlotPanel::refresh);
    connect(&session.document, &Document::topics_changed, this, [this] {
        stop_tracing();
        traces_.clear();
        chart_->show_notice({});
        refresh();
    });
    connect(&session.clock, &Clock::time_changed, this, [this] {
        if (isVisible()) chart_->set_time(session_.clock.time());
    });
}

void PlotPanel::refresh() {
    if (!isVisible()) return;
    const bool concealed = !session_.results();
    if (concealed || &session_.runner.shown()->run->scene() != &session_.document.topic()) {
        stop_tracing();
        return chart_->show_notice(concealed ? ui("The plots are hidden until the answer is revealed.")
                                             : ui("Working out the motion…"));
    }
    TracedRuns found;
    SharedRun missing;
    for (const SharedRun& run : runs_to_plot(session_)) {
        const auto known = std::ranges::find(traces_, run, &Traces::shown);
        if (known != traces_.end())
            found.push_back(*known);
        else if (!missing)
            missing = run;
    }
    traces_ = found;
    if (!missing) {
        stop_tracing();
    } else if (missing != tracing_) {
        trace(missing);
        // If it is ready by then, this function has been called again and has drawn it.
        if (job_.wait(LatestJob::moment)) return;
    }
    if (!problem_.isEmpty()) return chart_->show_notice(problem_);
    if (missing != session_.runner.shown()) {
        chart_->set_measured(session_.document.measured());
        chart_->set_abscissa(session_.view.inspection().abscissa);
        chart_->show_runs(found, session_.show().plotted(), session_.document.dragging());
    } else if (!session_.document.dragging()) {
        chart_->show_notice(ui("Working out the motion…"));
    }
}

// Each run is traced by itself, so that the present one is drawn without waiting for its ghosts.
void PlotPanel::trace(const SharedRun& run) {
    stop_tracing();
    tracing_ = run;
    job_.start([run](const std::stop_token& stop) { return std::make_shared<const Traces>(run, stop); },
               [this](const std::shared_ptr<const Traces>& found) {
                   traces_.push_back(found);
                   refresh();
               });
}

void PlotPanel::stop_tracing() {
    job_.drop();
    tracing_.reset();
    problem_.clear();
}

void PlotPanel::settle() {
    while (tracing_ && problem_.isEmpty()) job_.wait(-1);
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
    chart_->set_time(session_.clock.time());
}

void PlotPanel::hideEvent(QHideEvent* /*event*/) { stop_tracing(); }

void PlotPanel::resizeEvent(QResizeEvent* /*event*/) {
    if (!isVisible()) return;
    const bool was_tall = chart_->is_tall();
    arrange();
    if (chart_->is_tall() != was_tall) refresh();
}

void PlotPanel::changeEvent(QEvent* event) {
    if (event->type() != QEvent::PaletteChange && event->type() != QEvent::FontChange) return;
    // The children may not have heard of it yet.
    QTimer::singleShot(0, this, [this] {
        if (isVisible()) arrange();
        refresh();
    });
}

void PlotPanel::zoom(double t, double factor) {
    session_.view.inspect(&Inspection::zoom,
                          zoomed_times(*session_.runner.shown(), session_.view.inspection().zoom, t, factor));
}

void PlotPanel::keyPressEvent(QKeyEvent* event) {
    const ShownRun& shown = *session_.runner.shown();
    const double end = shown.run->end();
    const double step = (plotted_times(shown).high - plotted_times(shown).low) / 100;
    switch (event->key()) {
        case Qt::Key_Plus:
        case Qt::Key_Equal:
        case Qt::Key_Minus:
            return zoom(session_.clock.time(), event->key() == Qt::Key_Minus ? 0.5 : 2);
        case Qt::Key_1:
        case Qt::Key_2:
            return session_.view.inspect(
                &Inspection::cursors,
                with_cursor_moved(
                    shown, session_.view.inspection().cursors.value_or(Range{0, std::max(end, duration_limits.low)}),
                    event->key() == Qt::Key_2, session_.clock.time()));
        case Qt::Key_Left:
            return session_.clock.set_time(session_.clock.time() - step);
        case Qt::Key_Right:
            return session_.clock.set_time(session_.clock.time() + step);
        case Qt::Key_Home:
            return session_.clock.set_time(0);
        case Qt::Key_End:
            return session_.clock.set_time(end);
        default:
            QWidget::keyPressEvent(event);
    }
}

}  // namespace spinlab::window
