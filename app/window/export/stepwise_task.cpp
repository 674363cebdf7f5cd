#include "app/window/export/stepwise_task.hpp"

#include <QApplication>

#include "app/window/support/long_task.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

StepwiseTask::StepwiseTask(QWidget* parent, const QString& title)
    : QProgressDialog(title, ui("Cancel"), 0, 1000, parent) {
    setWindowModality(Qt::ApplicationModal);
    setAutoReset(false);
    show();
}

void StepwiseTask::breathe() {
    QApplication::processEvents();
    if (wasCanceled()) throw Cancelled();
}

void StepwiseTask::advance(double share) {
    if (!wasCanceled()) setValue(qRound(share * maximum()));
    breathe();
}

bool wait_for(QWidget* parent, const std::function<bool(int)>& wait) {
    constexpr int unnoticed = 80;
    return wait(unnoticed) || attempt(parent, [&] {
               StepwiseTask task(parent, ui("Working…"));
               task.lose_count();
               while (!wait(LatestJob::moment)) task.breathe();
           });
}

bool wait_for_runs(QWidget* parent, Session& session) {
    if (!wait_for(parent, [&](int milliseconds) { return session.runner.wait(milliseconds); })) return false;
    if (session.runner.problem().empty()) return true;
    show_problem(parent, qt(session.runner.problem()));
    return false;
}

}  // namespace spinlab::window
