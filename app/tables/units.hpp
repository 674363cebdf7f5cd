#pragma once

// The units in which labs measure, and how files spell them.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spinlab {

/// The units in which a quantity of this SI unit may be measured, that one first.
[[nodiscard]] std::vector<std::string_view> units_for(std::string_view scene_unit);
/// How many of the scene's unit one of these is. A pixel has no size of its own, and counts as 1.
[[nodiscard]] double size_of_unit(std::string_view unit);
[[nodiscard]] inline bool is_in_pixels(std::string_view unit) { return unit.starts_with("px"); }
/// A video's frame, such as 1/30 s.
[[nodiscard]] inline bool is_in_frames(std::string_view time_unit) { return time_unit.starts_with("1/"); }
/// The scene's unit for one of `units_for`.
[[nodiscard]] std::string_view si_unit_of(std::string_view unit);

/// Which of `units_for(scene_unit)` the text means, however it is spelt.
[[nodiscard]] std::optional<std::string_view> unit_meant(std::string_view written, std::string_view scene_unit);
/// The same for any quantity. Empty if it is none.
[[nodiscard]] std::string_view known_unit(std::string_view written);
[[nodiscard]] bool are_different_units(std::string_view one, std::string_view other);

/// In small letters, and without the spaces, braces and signs in which spellings differ.
[[nodiscard]] std::string without_punctuation(std::string_view text);
/// `spaced` has a space after each word.
[[nodiscard]] bool is_among(std::string_view word, std::string_view spaced);

}  // namespace spinlab
