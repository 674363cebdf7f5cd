#pragma once

#include <QFrame>

#include "app/window/state/session.hpp"

namespace spinlab::window {

/// The outcomes of the present scene's run. Each can be clicked, to solve for a setting.
class ResultList final : public QFrame {
public:
    explicit ResultList(Session& session);
};

}  // namespace spinlab::window
