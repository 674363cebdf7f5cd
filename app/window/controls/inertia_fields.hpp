#pragma once

#include <QLayout>

#include "app/window/controls/fields.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// A row with two more ways to type a β: as I/(m r²), and as I.
[[nodiscard]] QLayout* inertia_fields(Session& session, const Setting& beta, ProblemLabel* problem);

}  // namespace spinlab::window
