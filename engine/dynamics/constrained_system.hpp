#pragma once

// The linear system of a small model:    M a − Jᵀ λ = f,    J a + bias = 0 on the held rows.
//
// Elimination gives one velocity to each held row, a = P bias + Z z, and the rest follow from (Zᵀ M Z) z =
// Zᵀ (f − M P bias). Then λ = Pᵀ (f − M a). M itself is never inverted, so a part may be massless, and a velocity that
// the rows forbid gets exactly no acceleration, so that nothing at rest creeps.

#include "engine/dynamics/range_space_system.hpp"

namespace spinlab {

class ConstrainedSystem {
public:
    explicit ConstrainedSystem(int velocity_count) : size_(velocity_count) {}
    explicit ConstrainedSystem(const Structure& structure);

    /// False if the system is singular. The work is reused while the matrices stay the same.
    [[nodiscard]] bool prepare(const Equations& equations, RowSet held);
    void solve(const Vector& force, const ByRow& bias, Response& response) const;
    /// The response to a unit force along a row that is not held.
    [[nodiscard]] const Response& unit_response(int row);
    /// force · velocity, for a velocity that the held rows allow.
    [[nodiscard]] double power(const Vector& force, const Vector& velocity, const ByRow& carried) const;
    /// How large each held row's force could be from rounding alone.
    [[nodiscard]] ByRow force_noise(const Vector& force, const Vector& acceleration) const;

private:
    [[nodiscard]] bool eliminate();
    [[nodiscard]] bool reduce_mass();
    [[nodiscard]] Vector free_acceleration(const Vector& force) const;

    int size_;
    std::optional<RangeSpaceSystem> shortcut_;
    bool takes_shortcut_ = false;
    bool prepared_ = false;
    bool regular_ = false;
    RowSet held_;
    Matrix mass_;
    RowMatrix rows_;
    Eigen::Matrix<double, capacity, row_capacity, Eigen::RowMajor> per_bias_;  // P
    Matrix free_motions_;                                                      // Z
    int free_count_ = 0;
    Vector mobilities_;  // the diagonal of (Zᵀ M Z)⁻¹
    Matrix per_force_;   // Z (Zᵀ M Z)⁻¹ Zᵀ, while no row is held
    RowSet known_responses_;
    std::array<Response, row_capacity> unit_responses_;
};

}  // namespace spinlab
