#pragma once

#include "app/web/player/reply.hpp"
#include "app/web/visit.hpp"

namespace spinlab::web {

[[nodiscard]] Json menu_of(const presenter::Show& show, double t);
/// Where the handles of the blows by hand stand along a time line's band, in pixels.
[[nodiscard]] Json blows_of(const presenter::Show& show, const figure::Box& band);
[[nodiscard]] bool is_of_hands(std::string_view verb);
/// Carries out a command of that menu, or of the pointer on a plot.
void use_hands(Visit& visit, const presenter::Show& show, const Json& command);

}  // namespace spinlab::web
