#include "app/window/motion/hand_menu.hpp"

#include "app/presenter/controls/hand_menu.hpp"
#include "app/window/plots/plot_measuring.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

QMenu* make_hand_menu(Session& session, QWidget& parent) {
    auto* menu = new QMenu(ui("H&ands on"), &parent);
    menu->setObjectName("hand_menu");
    QObject::connect(menu, &QMenu::aboutToShow, menu, [&session, menu] {
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        menu->clear();
        if (!session.document.scene() || !session.runner.is_current())
            return menu->addAction(ui("Working out the motion…"))->setEnabled(false);
        for (const presenter::MenuGroup& group : presenter::hand_menu(session.show(), session.clock.time())) {
            // The first group needs no second click.
            const bool is_first = menu->isEmpty();
            add_entries(is_first ? *menu : *menu->addMenu(qt(group.title)), session, group);
            if (is_first) menu->addSeparator();
        }
        menu->addSeparator();
        for (const QString& hint : {ui("Drag a body to move it, or later to flick it"),
                                    ui("With Shift, set its velocity"), ui("Keys: Alt and the arrows")})
            menu->addAction(hint)->setEnabled(false);
    });
    return menu;
}

}  // namespace spinlab::window
