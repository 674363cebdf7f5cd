#pragma once

#include <QMenu>
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// It is filled as it opens.
[[nodiscard]] QMenu* make_hand_menu(Session& session, QWidget& parent);

}  // namespace spinlab::window
