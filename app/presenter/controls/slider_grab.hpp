#pragma once

#include "app/presenter/controls/sight.hpp"

namespace spinlab::presenter {

/// Where something is on the page at the start of a run, in pixels.
using PlaceOnPage = std::function<Vector2(const Picture& start)>;

/// Those of the settings that move it.
[[nodiscard]] std::vector<std::string> settings_that_move(const ShownRun& shown, std::vector<std::string> names,
                                                          const PlaceOnPage& place);
/// Moves these settings within their sliders, so that it comes as near to the pointer as it can.
[[nodiscard]] Grab slider_grab(const ShownRun& shown, std::vector<std::string> names, PlaceOnPage place);

}  // namespace spinlab::presenter
