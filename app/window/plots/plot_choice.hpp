#pragma once

#include <QToolButton>

#include "app/window/state/session.hpp"

namespace spinlab::window {

/// A button with a menu of all that can be plotted, sorted by unit.
class PlotChoice final : public QToolButton {
public:
    PlotChoice(Session& session, QWidget* parent);

private:
    void empty_menu();
    void fill_menu();
    void plot(std::vector<std::string> names);

    Session& session_;
};

}  // namespace spinlab::window
