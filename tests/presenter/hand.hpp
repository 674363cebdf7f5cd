#pragma once

#include "app/presenter/controls/grab.hpp"
#include "app/presenter/controls/hand_menu.hpp"
#include "app/presenter/stills.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {

/// A pointer on a figure of 1280 × 720, with no front end between them.
class Hand {
public:
    explicit Hand(const Settings& settings) : now{settings} { look(); }
    /// Of a mechanism's parts, which other tables may follow.
    explicit Hand(const std::string& parts) : Hand(parse_lesson("format = 2\n[parts]\n" + parts, "file").settings) {}

    void look(double time = 0) {
        t = time;
        ViewOptions view(now.settings.topic());
        view.inspection = now.inspection;
        show.emplace(presenter::shown_run_of(now.settings, presenter::Outlook::of(view)), view);
        layout.emplace(std::make_shared<const figure::Subject>(show->subject()), figure::Viewport());
        picture = show->handled().clean_picture(t);
        drawn = layout->figure_at(show->moment(t));
    }
    [[nodiscard]] presenter::Sight sight() const { return {*show, t, picture, *drawn, layout->arrows()}; }
    [[nodiscard]] figure::Point on_page(const Vector2& place) const {
        return drawn->lens.project(Vector3(place.x(), 0, place.y()));
    }

    /// False if there is nothing to take hold of.
    bool drag_on_page(const figure::Point& from, const Vector2& pixels, bool launches = false) {
        const auto grab = grab_at(sight(), from, 14, launches);
        for (int i = 1; grab && i <= 4; ++i) grab->follow(pixels * i / 4, now);
        look(t);
        return grab.has_value();
    }
    bool drag(const Vector2& from, const Vector2& to, bool launches = false) {
        return drag_on_page(on_page(from), on_page(to) - on_page(from), launches);
    }
    void choose(const std::string& name) {
        for (const presenter::MenuGroup& group : hand_menu(*show, t)) {
            const auto entry = std::ranges::find(group.entries, name, &presenter::MenuEntry::name);
            if (entry == group.entries.end()) continue;
            entry->act(now);
            return look(t);
        }
        throw std::runtime_error("the menu has no " + name);
    }

    [[nodiscard]] const Run& run() const { return *show->handled().run; }
    [[nodiscard]] Vector2 place_of(const std::string& body) const {
        return {number_at(run(), body + "_x", t), number_at(run(), body + "_y", t)};
    }
    /// The tip of the arrow with this symbol.
    [[nodiscard]] figure::Point tip_of(const std::string& symbol) const {
        return std::ranges::find(drawn->items, symbol, &figure::Item::symbol)->paths.back().points.front();
    }

    presenter::Handled now;
    double t = 0;
    std::optional<presenter::Show> show;
    std::optional<figure::Layout> layout;
    Picture picture;
    std::optional<figure::Figure> drawn;
};

}  // namespace spinlab::test
