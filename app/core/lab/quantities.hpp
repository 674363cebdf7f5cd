#pragma once

// What a column of a file measures, as its unit and its name tell.

#include "app/core/lab/recording.hpp"

namespace spinlab {

/// Which of `units_for(scene_unit)` the text means, however it is spelt.
[[nodiscard]] std::optional<std::string_view> unit_meant(std::string_view written, std::string_view scene_unit);
/// The scene's unit for one of `units_for`.
[[nodiscard]] std::string_view si_unit_of(std::string_view unit);
/// The SI unit of what it measures, or nothing if that cannot be told. A unit counts for more than a name.
[[nodiscard]] std::string_view quantity_of(const TableColumn& column);
/// x, y or z in a name such as "x", "v_{x}", "body_wx" or "Gyroscope x", or else 0.
[[nodiscard]] char axis_of(std::string_view name);
/// A place or an angle, whose zero is a matter of choice.
[[nodiscard]] inline bool is_position(std::string_view scene_unit) { return scene_unit == "m" || scene_unit == "rad"; }

}  // namespace spinlab
