#pragma once

#include <QProgressDialog>

#include "app/window/state/session.hpp"

namespace spinlab::window {

/// Lets the window answer in the midst of long work, and throws `Cancelled` if the user has asked for that.
using Breathe = std::function<void()>;

/// Progress and Cancel for long work that the window's thread must lead, a short step at a time.
class StepwiseTask final : public QProgressDialog {
public:
    StepwiseTask(QWidget* parent, const QString& title);

    /// These do what a `Breathe` does.
    void breathe();
    void advance(double share);
    /// From here on the bar shows only that work goes on.
    void lose_count() { setRange(0, 0); }
};

/// Calls `wait(milliseconds)` until it says that the work is done, with a way to cancel if that takes long. False if it
/// was cancelled.
[[nodiscard]] bool wait_for(QWidget* parent, const std::function<bool(int)>& wait);

/// True once the present run and its ghosts are on show. False if the user cancels, or has been told that one failed.
[[nodiscard]] bool wait_for_runs(QWidget* parent, Session& session);

}  // namespace spinlab::window
