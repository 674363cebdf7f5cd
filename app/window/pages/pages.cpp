#include "app/window/pages/pages.hpp"

#include <QMenu>

namespace spinlab::window {

Pages::Pages(const Document& document, std::vector<Page*> pages) : document_(document), pages_(std::move(pages)) {
    connect(&document, &Document::topic_changed, this, &Pages::show_present);
}

Page& Pages::present() const {
    const auto found = std::ranges::find_if(pages_, [&](const Page* page) { return page->shows(document_.topic()); });
    if (found == pages_.end()) throw std::logic_error("no page shows " + std::string(document_.topic().name));
    return **found;
}

void Pages::add_commands(MenuPlace place, QWidget& menu) {
    for (Page* page : pages_) {
        const qsizetype before = menu.actions().size();
        page->add_commands(place, menu);
        adopt(page, menu.actions().mid(before));
    }
}

void Pages::adopt(const Page* page, const QList<QAction*>& actions) {
    for (QAction* action : actions) {
        commands_.emplace_back(page, action);
        // The keys of a hidden menu's entries would still work.
        if (const QMenu* menu = action->menu()) adopt(page, menu->actions());
    }
}

void Pages::show_present() {
    Page& chosen = present();
    const auto set_shown = [](Page& page, bool shown) {
        page.setVisible(shown);
        if (QWidget* bar = page.bottom_bar()) bar->setVisible(shown);
    };
    // The keyboard would otherwise pass to whichever control comes next, where Space would not play.
    const bool hands_on_keyboard = std::ranges::any_of(
        pages_, [&](const Page* page) { return page != &chosen && page->isAncestorOf(page->window()->focusWidget()); });
    // One page goes before the other comes, or the window would grow to hold both.
    for (Page* page : pages_) {
        if (page != &chosen) set_shown(*page, false);
    }
    set_shown(chosen, true);
    if (hands_on_keyboard) chosen.canvas().setFocus();
    for (const auto& [page, action] : commands_) action->setVisible(page == &chosen);
}

}  // namespace spinlab::window
