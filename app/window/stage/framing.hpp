#pragma once

#include <array>

#include "app/window/state/session.hpp"

namespace spinlab::window {

inline constexpr std::size_t quantity_count = 5;
[[nodiscard]] std::string_view unit_of(Quantity quantity);

struct Scales {
    /// The side of a grid square, in metres.
    double ruler = 1;
    /// What an arrow as long as the ruler stands for; 0 for a quantity that has no straight arrow.
    std::array<double, quantity_count> per_ruler{};
    std::array<double, quantity_count> largest{};
    /// The length of an arc for one unit of its quantity, in metres.
    std::array<double, quantity_count> arc_per_unit{};
};

struct PlacedArrow {
    Arrow arrow;
    std::vector<Vector3> points;
};

/// To scale, without those that are zero.
[[nodiscard]] std::vector<PlacedArrow> place_arrows(std::span<const Arrow> arrows, const Scales& scales);

/// What has to be in view throughout a run, and at what scales. It counts from the focus if the camera follows that.
struct Framing {
    std::vector<Vector3> points;
    Vector3 middle = Vector3::Zero();
    double extent = 1;
    Scales scales;
};

/// `held` scales are kept while they will do, so that an arrow is seen to grow under a slider.
[[nodiscard]] Framing frame(const Session& session, const Scales* held);

}  // namespace spinlab::window
