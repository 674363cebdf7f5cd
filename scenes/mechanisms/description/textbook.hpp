#pragma once

// The formulas that a mechanism's file states under [theory], to stand beside its run.

#include "scenes/mechanisms/description/keys.hpp"
#include "scenes/run.hpp"

namespace spinlab::mechanism {

[[nodiscard]] std::span<const Key> theory_keys();
/// Throws a MechanismError for an entry that is at fault at these settings.
void require_sound_theory(const Mechanism& mechanism, const Settings& settings);
[[nodiscard]] std::vector<Prediction> predictions_of(const Mechanism& mechanism, const Run& run);

}  // namespace spinlab::mechanism
