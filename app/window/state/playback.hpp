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

    /// Playing reveals what was hidden.
    void toggle();
    void pause();
    void rewind();
    void step(int direction);
    void jump_to_next_event();
    void change_speed(int doublings);

signals:
    void changed();

private:
    void tick();

    Session& session_;
    QTimer timer_;
    QElapsedTimer clock_;
    int doublings_ = 0;
};

}  // namespace spinlab::window
