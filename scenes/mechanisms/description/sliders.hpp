#pragma once

#include "scenes/mechanisms/description/keys.hpp"

namespace spinlab::mechanism {

[[nodiscard]] std::span<const Key> slider_keys();
[[nodiscard]] std::span<const Key> measure_keys();

/// Their units are views of the table. Throws a MechanismError.
[[nodiscard]] std::vector<Column> columns_of_measures(const Field& measures);

/// One for each slider, and `g` if that is none of them. Throws a MechanismError.
[[nodiscard]] std::vector<Setting> settings_of(const Mechanism& mechanism);

/// Refuses a name that is not made of letters, digits and _, or that `taken` has in any letter case. Then adds it.
void claim_name(const Field& entry, std::vector<std::string_view>& taken);

}  // namespace spinlab::mechanism
