#pragma once

// What happens in a run, in the words that the programs report.

#include <cstdint>
#include <string_view>

namespace spinlab {

/// What a contact is doing. A motion that has no contact is `free`.
enum class Regime : std::uint8_t { slipping, rolling, holding, airborne, free };

struct Event {
    double t = 0;
    std::string_view name;
    std::string_view part;
};

/// Of a built-in scene.
inline constexpr int max_steps = 200'000;
inline constexpr int max_events = 50'000;

enum class Ending : std::uint8_t {
    duration_reached,
    terminal_event,
    /// Whoever supervised the run has asked for it; see simulate.hpp.
    interrupted,
    /// Painlevé's paradox.
    no_consistent_mode,
    /// The rows leave something massless free to move.
    undetermined,
    /// Too many contacts rattle together to follow each change; see rattle.hpp.
    crowded,
    /// Any other motion that the engine cannot follow.
    unresolved,
    too_many_events,
    too_many_steps,
    cancelled,
};

}  // namespace spinlab
