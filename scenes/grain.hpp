#pragma once

#include "engine/grains/probe.hpp"
#include "scenes/scene.hpp"

namespace spinlab {

/// In a clump of the user's own.
inline constexpr std::size_t most_spheres = 100'000;

/// The user's own clumps, which take the place of those that the settings make.
struct OwnClumps {
    std::optional<grains::Clump> central;
    std::optional<grains::Clump> tracer;

    bool operator==(const OwnClumps&) const = default;
};

[[nodiscard]] const Topic& grain_topic();
[[nodiscard]] inline bool is_grain(const Topic& topic) { return &topic == &grain_topic(); }

[[nodiscard]] grains::Experiment grain_experiment(const Settings& settings, const OwnClumps& own);
/// Whether a setting only shapes a clump that the user has replaced.
[[nodiscard]] bool is_replaced(std::string_view setting, const OwnClumps& own);
/// A scene in motion that has this friction.
[[nodiscard]] Settings illustration_of(double mu);

}  // namespace spinlab
