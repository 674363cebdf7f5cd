#pragma once

// The system of constrained_system.hpp for a diagonal M, solved for the forces: (J M⁻¹ Jᵀ) λ = −(J M⁻¹ f + bias).
//
// That takes a quarter of the work of elimination, which counts where the rows change with every state. But it loses
// digits if the inertias are far apart or the rows are nearly redundant, and then it declines.

#include "engine/model/model.hpp"

namespace spinlab {

class RangeSpaceSystem {
public:
    explicit RangeSpaceSystem(const Structure& structure);

    /// False if it declines.
    [[nodiscard]] bool prepare(const Equations& equations, RowSet held);
    void solve(const Vector& force, const ByRow& bias, Response& response) const;
    /// How large the terms are that make up each held row's force.
    [[nodiscard]] ByRow terms_of_forces(const Vector& force, const Vector& acceleration) const;

private:
    /// Gram-Schmidt makes the held rows orthogonal under M⁻¹, one after the other.
    struct HeldRow {
        int number = 0;
        Vector entries;
        /// Changes this row's rate by 1 and that of no earlier row.
        Vector motion;
        /// The force that this takes, along what is left of the row.
        double inertia = 0;
        Vector left;
        /// How much of what was left of each earlier row has been taken from this one.
        Vector shares;
    };

    void take_inertias(const Vector& inertias);

    int size_;
    Vector typical_squares_;
    Vector inertias_ = Vector::Zero();
    Vector mobilities_ = Vector::Zero();
    bool inertias_are_alike_ = false;
    std::array<HeldRow, capacity> held_;
    int held_count_ = 0;
};

}  // namespace spinlab
