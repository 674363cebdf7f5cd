#pragma once

#include <QMenu>
#include "app/presenter/controls/hand_menu.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// Those of the plots open the Plots panel, and come with one that asks for a formula.
void add_entries(QMenu& menu, Session& session, const presenter::MenuGroup& group);

}  // namespace spinlab::window
