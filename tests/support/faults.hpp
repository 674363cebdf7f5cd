#pragma once

// What must hold for any run of any scene. Each check lists what it finds wrong.

#include "tests/support/runs.hpp"

namespace spinlab::test {

using Faults = std::vector<std::string>;

/// It reaches its end in few phases.
[[nodiscard]] Faults ending_faults(const Run& run);
/// Rows and their biases agree with finite differences of the gaps.
[[nodiscard]] Faults row_faults(const Run& run);
/// Closed constraints do not drift, open ones are not penetrated, and what holds does not creep.
[[nodiscard]] Faults constraint_faults(const Run& run);
/// Energy plus heat less work is constant to 1e-9, and heat never falls.
[[nodiscard]] Faults energy_faults(const Run& run);
/// Each prediction whose premise holds agrees with the run, to 1e-8 or, if it is approximate, to a tenth.
[[nodiscard]] Faults theory_faults(const Run& run);
/// At every change of mode, no contact slips from rest that static friction could have held, and none holds without the
/// load for it.
[[nodiscard]] Faults contact_faults(const Run& run);
[[nodiscard]] Faults contact_faults_in(const Trajectory& motion);

/// The faults of its ending, constraints, contacts, energy and theory together.
[[nodiscard]] Faults motion_faults(const Run& run);

/// Cells and outcomes fit their columns, and events are declared and in order.
[[nodiscard]] Faults table_faults(const Run& run);
/// Every number in the stage and the pictures is finite, and handles name settings.
[[nodiscard]] Faults picture_faults(const Run& run);

/// Times throughout the run, with both sides of its first changes of mode.
[[nodiscard]] std::vector<double> times_to_check(const Run& run);

}  // namespace spinlab::test
