#pragma once

// What a hand does to a mechanism. All these take possible settings of one, and may give some that are refused.

#include "engine/numerics/vectors.hpp"
#include "scenes/settings.hpp"

namespace spinlab::mechanism {

/// Where a hand takes a body.
struct Hold {
    std::string body;
    /// From its centre of mass, as it lies at the start.
    Vector2 offset = Vector2::Zero();
};

/// The mechanism's parts, with all that is pushed.
[[nodiscard]] Field pushed_parts(const Settings& settings);
/// The sliders that only move this body at the start in a way that a hand could, or only set it going.
[[nodiscard]] std::vector<std::string> sliders_of_start(const Settings& settings, const std::string& body);

/// As far as joints, ropes and contacts allow.
[[nodiscard]] Settings with_body_moved(const Settings& settings, const Hold& hold, const Vector2& by);
[[nodiscard]] Settings with_body_launched(const Settings& settings, const std::string& body, const Vector2& velocity);

struct PushedBlow {
    std::string name;
    Hold hold;
    double time = 0;
    Vector2 impulse = Vector2::Zero();
};

[[nodiscard]] std::vector<PushedBlow> pushed_blows(const Settings& settings);
/// It takes the place of one of the same name, or gets a new name. With no impulse it is removed.
[[nodiscard]] Settings with_blow(Settings settings, const PushedBlow& blow);

}  // namespace spinlab::mechanism
