#pragma once

#include "app/figure/text/numbers.hpp"
#include "scenes/run.hpp"

namespace spinlab::presenter {

[[nodiscard]] std::string shown_cell(const Column& column, const Cell& cell, int digits = 3);
/// For events of one kind that happen together.
[[nodiscard]] std::string event_label(const Scene& scene, std::span<const Event> events);
/// As one would say it: "speed of block" for "block: speed v". Other labels stay as they are.
[[nodiscard]] std::string spoken_name(const Column& column);
/// The same for an outcome, which may be a column at the end.
[[nodiscard]] std::string spoken_name(const Scene& scene, const Column& outcome);

[[nodiscard]] Colour ghost_colour(std::size_t index);
/// The settings in which a ghost differs.
[[nodiscard]] std::string ghost_label(const Settings& ghost, const Settings& present);

}  // namespace spinlab::presenter
