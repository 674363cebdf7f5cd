#pragma once

#include <algorithm>
#include <cmath>

#include "engine/dynamics/dynamics.hpp"
#include "engine/model/tolerances.hpp"

namespace spinlab {

/// Of the velocities of `state`, with the inertias that the dynamics have now.
template <typename Size>
[[nodiscard]] double kinetic_energy(const BasicDynamics<Size>& dynamics, const BasicState<Size>& state) {
    return dynamics.equations().inertias().dot(state.u.cwiseAbs2()) / 2;
}

/// At a dead centre, rows are all but redundant. A tiny gap then stands for a long way, and impulses are so great that
/// their rounding counts. Both show in the energy, and the run must stop before they do.
template <typename Size>
class EnergyAudit {
public:
    EnergyAudit(const BasicDynamics<Size>& dynamics, double typical_energy)
        : dynamics_(dynamics), typical_energy_(typical_energy) {}

    [[nodiscard]] bool is_negligible(double energy) const {
        const BasicState<Size>& now = dynamics_.state();
        return std::abs(energy) <= tolerance::accuracy * std::max({typical_energy_, kinetic_energy(dynamics_, now),
                                                                   now.heat, std::abs(now.work)});
    }

    /// Whether heat and work account for an impact that has led from `before` to the present state.
    [[nodiscard]] bool balances_since(const BasicState<Size>& before) const {
        const BasicState<Size>& now = dynamics_.state();
        return Size::is_fixed || is_negligible(kinetic_energy(dynamics_, now) - kinetic_energy(dynamics_, before) +
                                               (now.heat - before.heat) - (now.work - before.work));
    }

private:
    const BasicDynamics<Size>& dynamics_;
    double typical_energy_;
};

}  // namespace spinlab
