#pragma once

#include "scenes/mechanisms/motion/step_motion.hpp"

namespace spinlab::mechanism {

struct Encounter {
    Site site;
    double offset = 0;
};

/// The first time, up to the offset `reach`, at which a site that owns no rows comes to need them: a vertex runs into a
/// feature from its free side, or slides onto it over one of its ends. None is missed, however long the step.
[[nodiscard]] std::optional<Encounter> first_encounter(const StepMotion& motion, double reach);

}  // namespace spinlab::mechanism
