#pragma once

// Several contacts can hand small impacts to each other without end, and a perfectly elastic one can rattle for ever.
// Such a chain is finished with no restitution, as gently as will do: the longer it goes on, the faster a rebound must
// be to count. One contact that bounces alone needs none of this, since its rebounds shrink by a steady factor.

#include <algorithm>
#include <cmath>

#include "engine/contacts/impact.hpp"

namespace spinlab {

template <typename Size>
class Chatter {
public:
    explicit Chatter(const Structure& structure) : structure_(structure) {
        if (!structure.velocities.empty()) short_time_ = 1e-2 * structure.length / structure.velocities.front().size;
    }

    /// A phase has lasted this long.
    void wait(double time) {
        if (time > short_time_) count_ = handovers_ = 0;
    }

    void note(const Impact<Size>& impact) {
        const auto is_elastic = [&](const Constraint& each) {
            return impact.struck[each.row] && each.restitution == 1;
        };
        ++count_;
        if (impact.struck != last_struck_ || impact.count > 1 ||
            std::ranges::any_of(structure_.constraints, is_elastic))
            ++handovers_;
        last_struck_ = impact.struck;
    }

    /// As a share of a row's typical rate.
    [[nodiscard]] double least_rebound() const {
        if (count_ < 50 || handovers_ < 4) return 0;
        // The hop that a rebound would have made goes with its square, so leaving out the slowest costs 1e-10 of a
        // length.
        constexpr double slowest = 1e-5;
        constexpr int patience = 200;
        return std::clamp(slowest * std::pow(10, std::min((count_ - patience) / 50.0, 9.0)), slowest, 0.03);
    }

private:
    const Structure& structure_;
    double short_time_ = 0;
    int count_ = 0;
    int handovers_ = 0;
    typename Size::RowSet last_struck_;
};

}  // namespace spinlab
