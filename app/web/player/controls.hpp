#pragma once

#include "app/web/player/reply.hpp"
#include "app/web/visit.hpp"

namespace spinlab::web {

/// Which controls the scene has.
[[nodiscard]] Json controls_of(const Visit& visit, const presenter::ShownRun& shown);
/// Where they stand.
[[nodiscard]] Json positions_of(const Visit& visit);
/// The question and the answer, and the buttons beside them.
[[nodiscard]] Json lesson_bar_of(const Visit& visit, const presenter::RunOf& run_of);
[[nodiscard]] Json results_of(const Visit& visit, const presenter::Show& show);

/// Carries out a command of a slider, a pad, a field or a button beside them, and says whether it is one. Throws an
/// InputError for a value that is refused.
bool change_settings(Visit& visit, const Json& command);

}  // namespace spinlab::web
