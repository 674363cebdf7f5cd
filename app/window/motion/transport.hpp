#pragma once

#include <QWidget>
#include "app/window/state/playback.hpp"

namespace spinlab::window {

/// The bar with the time slider and its buttons. Its `actions` are the buttons' commands.
class Transport final : public QWidget {
    Q_OBJECT
public:
    Transport(Session& session, Playback& playback);
};

}  // namespace spinlab::window
