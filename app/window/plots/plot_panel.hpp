#pragma once

#include <QWidget>

#include "app/presenter/panels/plots.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

class PlotChart;

/// The session's run, and then its ghosts.
[[nodiscard]] std::vector<SharedRun> runs_to_plot(const Session& session);

/// The chosen columns against time or another column, with a cursor at the present time.
class PlotPanel final : public QWidget {
    Q_OBJECT
public:
    explicit PlotPanel(Session& session);

    /// Waits until the plots are those of the run on show.
    void settle();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void zoom(double t, double factor);
    void refresh();
    void trace(const SharedRun& run);
    void stop_tracing();
    void arrange();

    Session& session_;
    PlotChart* chart_;
    QWidget* choice_;
    presenter::TracedRuns traces_;
    /// The run that the job is tracing, or has failed to trace.
    SharedRun tracing_;
    QString problem_;
    LatestJob job_;
};

}  // namespace spinlab::window
