#include "app/web/player/hands.hpp"

#include "app/presenter/controls/hand_menu.hpp"
#include "app/presenter/panels/plots.hpp"
#include "scenes/mechanisms/pushes/pushes.hpp"

namespace spinlab::web {

Json menu_of(const presenter::Show& show, double t) {
    Json groups = Json::array();
    for (const presenter::MenuGroup& group : hand_menu(show, t)) {
        Json entries = Json::array();
        for (const auto& [name, label, is_on, act] : group.entries)
            entries.push_back({{"name", name},
                               {"label", label},
                               {"isOn", is_on ? Json(*is_on) : Json()},
                               {"isEnabled", act != nullptr}});
        groups.push_back({{"title", group.title}, {"entries", std::move(entries)}, {"isOfPlots", group.is_of_plots}});
    }
    return groups;
}

Json blows_of(const presenter::Show& show, const figure::Box& band) {
    Json places = Json::array();
    for (const mechanism::PushedBlow& blow : mechanism::pushed_blows(show.handled().run->settings()))
        places.push_back(band.min().x() + std::min(blow.time / show.time_span(), 1.0) * band.sizes().x());
    return places;
}

bool is_of_hands(std::string_view verb) {
    return verb == "choose" || verb == "plot" || verb == "magnify" || verb == "cursor";
}

void use_hands(Visit& visit, const presenter::Show& show, const Json& command) {
    const std::string verb = command.at("do");
    Inspection& inspection = visit.view.inspection;
    if (verb == "plot") {
        visit.handle([&](presenter::Handled& now) { plot_formula(now, command.at("text").get<std::string>()); });
        visit.panel = Panel::plots;
    } else if (verb == "magnify") {
        inspection.zoom = zoomed_times(show.handled(), inspection.zoom, command.at("time"), command.at("factor"));
    } else if (verb == "cursor" && inspection.cursors) {
        inspection.cursors =
            with_cursor_moved(show.handled(), *inspection.cursors, command.at("index") == 1, command.at("time"));
    }
    if (verb != "choose") return;
    for (const presenter::MenuGroup& group : hand_menu(show, std::min(visit.time, show.handled().run->end()))) {
        const auto entry =
            std::ranges::find(group.entries, command.at("name").get<std::string>(), &presenter::MenuEntry::name);
        if (entry == group.entries.end() || !entry->act) continue;
        visit.handle(entry->act);
        if (group.is_of_plots) visit.panel = Panel::plots;
    }
}

}  // namespace spinlab::web
