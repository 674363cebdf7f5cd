#include "app/window/controls/transport.hpp"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>

#include "app/window/controls/timeline.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// Its icon grows with the text.
class ScaledButton final : public QToolButton {
public:
    explicit ScaledButton(double icon_ems) : icon_ems_(icon_ems) { scale_icon(); }

protected:
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::FontChange) scale_icon();
        QToolButton::changeEvent(event);
    }

private:
    void scale_icon() { setIconSize({em(*this, icon_ems_), em(*this, icon_ems_)}); }

    double icon_ems_;
};

}  // namespace

QAction* add_action(QMenu& menu, const char* name, const QString& text, const QKeySequence& key,
                    std::function<void()> act) {
    QAction* action = menu.addAction(text);
    action->setObjectName(name);
    action->setShortcut(key);
    if (!key.isEmpty()) action->setToolTip(action->iconText() + " (" + key.toString(QKeySequence::NativeText) + ")");
    QObject::connect(action, &QAction::triggered, &menu, std::move(act));
    return action;
}

void show_only_if_moving(Session& session, QAction* action, bool moving) {
    const auto show = [&session, action, moving] { action->setVisible((session.scene() != nullptr) == moving); };
    show();
    QObject::connect(&session, &Session::topic_changed, action, show);
}

QToolButton* button_for(QAction* action, double icon_ems) {
    auto* button = new ScaledButton(icon_ems);
    button->setDefaultAction(action);
    button->setObjectName(action->objectName());
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

Transport::Transport(Session& session, Playback& playback, QMenu& menu) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 2, 8, 4);
    row->setSpacing(2);
    const auto add = [&](const char* name, const QString& text, const QKeySequence& key, std::function<void()> act) {
        QAction* action = add_action(menu, name, text, key, std::move(act));
        action->setIcon(icon(name));
        show_only_if_moving(session, action);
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
