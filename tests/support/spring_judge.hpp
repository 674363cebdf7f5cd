#pragma once

#include "scenes/run.hpp"
#include "tests/support/soak.hpp"
#include "tests/support/spring_model.hpp"

namespace spinlab::test {

/// The motion that ever stiffer springs at the contacts tend to.
struct RigidLimit {
    /// As `move_on_springs` gives them.
    std::vector<SmallPoses> poses;
    /// In metres: how far a point of a body may be from where it is in those.
    double tolerance = 0;
};

/// Nothing if the springs do not agree among themselves, or if bodies collide almost at once.
[[nodiscard]] std::optional<RigidLimit> rigid_limit_of(const SmallCase& small);

[[nodiscard]] std::unique_ptr<Run> run_small_case(const SmallCase& small);

/// Where a run of the case first strays from the limit, or nothing.
[[nodiscard]] std::string departure_from(const RigidLimit& limit, const SmallCase& small, const Run& motion);

/// One random small case for each seed from `first` up to, but without, `last`.
[[nodiscard]] SoakReport soak_springs(std::int64_t first, std::int64_t last);

}  // namespace spinlab::test
