#pragma once

// What a column of a file measures, as its unit and its name tell.

#include "app/lessons/recording/recording.hpp"

namespace spinlab {

/// As written, or its name if that is a unit, as in the heading "ms,cm".
[[nodiscard]] std::string_view unit_of(const TableColumn& column);
/// The SI unit of what it measures, or nothing if that cannot be told. A unit counts for more than a name.
[[nodiscard]] std::string_view quantity_of(const TableColumn& column);
/// x, y or z in a name such as "x", "v_{x}", "body_wx" or "Gyroscope x", or else 0.
[[nodiscard]] char axis_of(std::string_view name);
/// A place or an angle, whose zero is a matter of choice.
[[nodiscard]] inline bool is_position(std::string_view scene_unit) { return scene_unit == "m" || scene_unit == "rad"; }

}  // namespace spinlab
