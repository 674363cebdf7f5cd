#pragma once

#include "app/presenter/controls/sight.hpp"

namespace spinlab::presenter {

struct MenuEntry {
    std::string name;
    std::string label;
    /// Of a switch.
    std::optional<bool> is_on;
    /// Null while it cannot be chosen.
    std::function<void(Handled&)> act;
};

struct MenuGroup {
    std::string title;
    std::vector<MenuEntry> entries;
    /// Its work is seen in the Plots panel.
    bool is_of_plots = false;
};

/// All that shows, measures and pushes the motion, for the time `t`.
[[nodiscard]] std::vector<MenuGroup> hand_menu(const Show& show, double t);
/// It reads between the cursors, if there are any.
void toggle_mark(Handled& now, const std::string& column, PlotMark::Reading reads);
/// Throws an InputError that says what is wrong with it.
void plot_formula(Handled& now, std::string_view formula);

}  // namespace spinlab::presenter
