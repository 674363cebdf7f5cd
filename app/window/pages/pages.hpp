#pragma once

#include "app/window/pages/page.hpp"
#include "app/window/state/document.hpp"

namespace spinlab::window {

/// All pages of the window. It shows the one for the document's topic, with that page's bar and commands.
class Pages final : public QObject {
public:
    /// The caller gives the pages and their bars a parent.
    Pages(const Document& document, std::vector<Page*> pages);

    [[nodiscard]] const std::vector<Page*>& all() const { return pages_; }
    [[nodiscard]] Page& present() const;
    /// Lets each page add its commands at the end of the menu.
    void add_commands(MenuPlace place, QWidget& menu);
    /// Call it once the pages have their parent. From then on it calls itself for each new topic.
    void show_present();

private:
    void adopt(const Page* page, const QList<QAction*>& actions);

    const Document& document_;
    std::vector<Page*> pages_;
    std::vector<std::pair<const Page*, QAction*>> commands_;
};

}  // namespace spinlab::window
