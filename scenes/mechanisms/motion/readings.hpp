#pragma once

// From the engine's forces and states to the columns of a row.

#include "scenes/mechanisms/motion/leg_model.hpp"
#include "scenes/run.hpp"

namespace spinlab::mechanism {

/// The columns of the whole that follow those of the parts: px, py, L and the five energies.
inline constexpr std::size_t total_count = 8;

/// The forces of one touch on the solid that has its vertex.
struct TouchForces {
    /// Where they act.
    Vector2 at;
    Vector2 normal;
    Vector2 friction;
};
[[nodiscard]] TouchForces forces_of(const LegModel& model, const Touch& touch, const Frame& frame,
                                    const LegSnapshot& now);

/// Of x, y and the angle.
[[nodiscard]] Vector3 acceleration_of(const LegModel& model, int body, const LegSnapshot& now);

/// A row with the totals at zero, and with every contact apart.
[[nodiscard]] std::vector<Cell> empty_row(const Assembly& assembly);
/// Fills in the columns of one island's parts, but for the regimes, and adds the island to the totals.
void read_island(const LegModel& model, const LegSnapshot& now, std::span<Cell> row);
/// Of a row that has its time and all the islands that the column is about. It is not a number where there is none.
[[nodiscard]] double number_in(const Assembly& assembly, std::span<const Cell> row, std::size_t column);
/// Completes such a row.
void read_measures(const Assembly& assembly, std::span<Cell> row);
/// Against which a column's errors are judged. The model must have the bodies that it is about.
[[nodiscard]] double typical_size(const LegModel& model, std::size_t column);
/// Those whose columns it names.
[[nodiscard]] std::vector<int> bodies_of_formula(const Assembly& assembly, const Expression& formula);
/// The regime's cell, for each pair that has one.
[[nodiscard]] std::vector<std::pair<Pair, std::size_t>> regime_columns(const Assembly& assembly);

/// The bodies that a column is about: all for a total, and the first for the time.
[[nodiscard]] std::vector<int> bodies_of_column(const Assembly& assembly, std::size_t column);
/// If not, it depends only on positions and velocities.
[[nodiscard]] bool needs_forces(const Assembly& assembly, std::size_t column);
/// For the columns that do not.
[[nodiscard]] LegSnapshot without_forces(const LegModel& model, BasicState<Large> state, double t,
                                         const BasicMode<Large>& mode);

}  // namespace spinlab::mechanism
