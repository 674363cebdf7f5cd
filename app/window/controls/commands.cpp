#include "app/window/controls/commands.hpp"

#include <QEvent>
#include "app/window/support/look.hpp"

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

QAction* add_action(QWidget& menu, const char* name, const QString& text, const QKeySequence& key,
                    std::function<void()> act) {
    auto* action = new QAction(text, &menu);
    menu.addAction(action);
    action->setObjectName(name);
    action->setShortcut(key);
    if (!key.isEmpty()) action->setToolTip(action->iconText() + " (" + key.toString(QKeySequence::NativeText) + ")");
    QObject::connect(action, &QAction::triggered, &menu, std::move(act));
    return action;
}

bool is_asking_the_class(const Session& session) {
    return look().projector && !session.results() && !session.view.is_editing();
}

QToolButton* button_for(QAction* action, double icon_ems) {
    auto* button = new ScaledButton(icon_ems);
    button->setDefaultAction(action);
    button->setObjectName(action->objectName());
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

void keep_up(Session& session, QAction* action, const std::function<void()>& refresh) {
    refresh();
    QObject::connect(&session.document, &Document::settings_changed, action, refresh);
    QObject::connect(&session.document, &Document::ghosts_changed, action, refresh);
    QObject::connect(&session.view, &ViewState::options_changed, action, refresh);
}

QAction* add_switch(QWidget& menu, Session& session, const char* name, const QString& text, Qt::Key key,
                    bool ViewOptions::*option) {
    QAction* action = add_action(menu, name, text, key, [&session, option] {
        ViewOptions options = session.view.options();
        options.*option = !(options.*option);
        session.view.set_options(options);
    });
    action->setCheckable(true);
    keep_up(session, action, [&session, action, option] { action->setChecked(session.view.options().*option); });
    return action;
}

}  // namespace spinlab::window
