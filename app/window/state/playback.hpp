#pragma once

#include <QElapsedTimer>
#include <QTimer>

#include "app/window/state/session.hpp"

namespace spinlab::window {

/// Moves the session's time by the clock, however slowly frames are drawn.
class Playback final : public QObject {
    Q_OBJECT
public:
    explicit Playback(Session& session);

    [[nodiscard]] bool playing() const { return timer_.isActive(); }
    [[nodiscard]] double speed() const;

    /// What is hidden is revealed when the run reaches its end, by playing or in any of the ways below.
    void toggle();
    void pause();
    void rewind();
    void seek(double t);
    /// Goes to the end and reveals at once, even if the run is still being found.
    void finish();
    void step(int direction);
    void jump_to_next_event();
    void change_speed(int doublings);

signals:
    void changed();

private:
    void tick();
    [[nodiscard]] bool is_at_end() const;
    void reveal();

    Session& session_;
    QTimer timer_;
    QElapsedTimer clock_;
    int doublings_ = 0;
};

}  // namespace spinlab::window
