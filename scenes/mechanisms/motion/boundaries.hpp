#pragma once

#include <functional>

#include "scenes/mechanisms/motion/leg_model.hpp"
#include "scenes/mechanisms/motion/touches.hpp"

namespace spinlab::mechanism {

/// Why a leg was interrupted. If nothing is given, the rows only need another look.
struct Handover {
    SiteChange sites;
    /// The number of the `LoopPlace` whose vertex has crossed its loop's diameter.
    std::optional<std::size_t> loop;
    /// The number of the link that has come to its end.
    std::optional<std::size_t> link;
    bool is_at_kink = false;
};

/// A value that falls below zero where a leg must end, whether it is exact or approximate.
struct Boundary {
    std::function<double(const Frame&, const Eigen::VectorXd& positions)> room_left;
    Handover handover;
};

/// A value that starts on its limit may pass it by this share of the touching distance, which is above its errors.
inline constexpr double wavering = 3e-3;

/// Of the loops, the tangled pairs and the links that can end. The model must outlive them.
[[nodiscard]] std::vector<Boundary> boundaries_of(const LegModel& model);

/// Whether a link's rows no longer suit this mode.
[[nodiscard]] bool needs_other_rows(const LegModel& model, const BasicMode<Large>& mode);

}  // namespace spinlab::mechanism
