#pragma once

// Rows of the inspector that ask in a textbook's words, and write whatever keys that takes.

#include "app/workbench/rows.hpp"

namespace spinlab::workbench {

/// Those of a pulley, a wedge or a force.
[[nodiscard]] std::vector<Row> shortcuts_of_part(const Draft& draft, const Field& part);
/// Whether a rope's end in the room is tied or pulled.
[[nodiscard]] Row shortcut_of_end(const Draft& draft, const Field& rope, std::size_t index);
/// Which kind of motion a part's motor forces, if any.
[[nodiscard]] Row shortcut_of_motor(const Field& part);
/// The keys of that kind.
[[nodiscard]] Names keys_of_motion(const Field& motor);
[[nodiscard]] Row shortcut_of_view(const Draft& draft);
[[nodiscard]] Row shortcut_to_new_measure();

}  // namespace spinlab::workbench
