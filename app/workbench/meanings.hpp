#pragma once

// What the entries of a part stand for, from the declarations of its kind.

#include "scenes/mechanisms/parts/kind.hpp"

namespace spinlab::workbench {
using namespace mechanism;

/// Visits every text in a part, or in an entry of the theory, with what it stands for: a `part`, a `column`,
/// a `word`, or else a `quantity`, which is a formula.
void for_each_text(Field& table, std::span<const Key> keys, const std::function<void(Field&, Meaning)>& visit);
/// The keys of one end in a list of them, which may also be a rope's pulley or hand.
[[nodiscard]] std::span<const Key> keys_of_end(const Field& end);
/// The name of the part's key with this meaning. It is empty if its kind has none, so that the part has no such entry.
[[nodiscard]] std::string_view key_with(const Field& part, Meaning meaning);
[[nodiscard]] inline bool is_of(const Field& part, Family family) { return kind_of(part).family == family; }
[[nodiscard]] inline bool is_of(const Field& part, Joint joint) { return kind_of(part).joint == joint; }
/// The key of the force or the impulse that acts at the part's end, and what an arrow as long as a new body stands for.
[[nodiscard]] std::string_view arrow_key(const Field& part);
[[nodiscard]] double arrow_unit(const Field& part, const Scale& scale);
/// It is nothing but its place, as a pin or a trace is.
[[nodiscard]] bool is_spot(const Field& part);

}  // namespace spinlab::workbench
