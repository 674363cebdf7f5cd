#include "app/window/motion/transport.hpp"

#include <QBoxLayout>
#include <QLabel>

#include "app/window/controls/commands.hpp"
#include "app/window/motion/timeline.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

Transport::Transport(Session& session, Playback& playback) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 2, 8, 4);
    row->setSpacing(2);
    const auto add = [&](const char* name, const QString& text, const QKeySequence& key, std::function<void()> act) {
        QAction* action = add_action(*this, name, text, key, std::move(act));
        action->setIcon(icon(name));
        row->addWidget(button_for(action));
        return action;
    };
    add("rewind", ui("Back to the start"), Qt::Key_R, [&playback] { playback.rewind(); });
    add("step_back", ui("Step back"), Qt::Key_Comma, [&playback] { playback.step(-1); });
    QAction* play = add("play", ui("Play or pause"), Qt::Key_Space, [&playback] { playback.toggle(); });
    add("step_on", ui("Step on"), Qt::Key_Period, [&playback] { playback.step(1); });
    add("next_event", ui("Jump to the next event"), Qt::Key_N, [&playback] { playback.jump_to_next_event(); });
    row->addSpacing(8);
    row->addWidget(new Timeline(session, playback), 1);
    row->addSpacing(8);
    add("slower", ui("Slower"), Qt::Key_Less, [&playback] { playback.change_speed(-1); });
    auto* speed = new QLabel;
    speed->setAccessibleName(ui("Speed of playback"));
    speed->setAlignment(Qt::AlignCenter);
    speed->setMinimumWidth(em(*this, 3.6));
    row->addWidget(speed);
    add("faster", ui("Faster"), Qt::Key_Greater, [&playback] { playback.change_speed(1); });

    const auto show = [&playback, play, speed] {
        play->setIcon(icon(playback.playing() ? "pause" : "play"));
        speed->setText(qt(playback.speed() < 1 ? "1/" + brief(1 / playback.speed()) : brief(playback.speed())) + "×");
    };
    show();
    connect(&playback, &Playback::changed, this, show);
}

}  // namespace spinlab::window
