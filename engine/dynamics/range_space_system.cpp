#include "engine/dynamics/range_space_system.hpp"

#include "engine/model/tolerances.hpp"

namespace spinlab {

RangeSpaceSystem::RangeSpaceSystem(const Structure& structure)
    : size_(static_cast<int>(structure.velocities.size())),
      typical_squares_(structure.gather<Small>(&Coordinate::size).u.cwiseAbs2()) {}

void RangeSpaceSystem::take_inertias(const Vector& inertias) {
    inertias_ = inertias;
    const Vector energies = inertias.cwiseProduct(typical_squares_);
    inertias_are_alike_ = energies.head(size_).minCoeff() > tolerance::well_conditioned * energies.maxCoeff();
    mobilities_.head(size_) = inertias.head(size_).cwiseInverse();
}

[[gnu::flatten]] bool RangeSpaceSystem::prepare(const Equations& equations, RowSet held) {
    if (equations.mass.diagonal() != inertias_) take_inertias(equations.mass.diagonal());
    if (!inertias_are_alike_) return false;
    held_count_ = 0;
    for (int number = 0; held.any(); ++number, held >>= 1) {
        if (!held[0]) continue;
        if (held_count_ == size_) return false;
        HeldRow& row = held_[held_count_];
        row.number = number;
        row.left = row.entries = equations.rows.row(number);
        for (int earlier = 0; earlier < held_count_; ++earlier) {
            row.shares[earlier] = row.left.dot(held_[earlier].motion);
            row.left -= row.shares[earlier] * held_[earlier].left;
        }
        row.motion = mobilities_.cwiseProduct(row.left);
        const double mobility = row.left.dot(row.motion);
        if (!(mobility > tolerance::well_conditioned * row.entries.cwiseAbs2().dot(mobilities_))) return false;
        row.inertia = 1 / mobility;
        row.motion *= row.inertia;
        ++held_count_;
    }
    return true;
}

[[gnu::flatten]] void RangeSpaceSystem::solve(const Vector& force, const ByRow& bias, Response& response) const {
    const Vector unhindered = mobilities_.cwiseProduct(force);
    Vector acceleration = unhindered;
    response.force.setZero();
    for (int k = 0; k < held_count_; ++k) {
        const HeldRow& row = held_[k];
        const double change = -(row.entries.dot(acceleration) + bias[row.number]);
        acceleration += change * row.motion;
        response.force[row.number] = change * row.inertia;
    }
    // What rounding leaves of a balanced force would make a body at rest creep.
    const Vector excess = acceleration.cwiseAbs() - tolerance::rounding * unhindered.cwiseAbs();
    response.acceleration = (excess.array() < 0).select(0, acceleration);
    for (int k = held_count_ - 1; k > 0; --k) {
        for (int earlier = 0; earlier < k; ++earlier)
            response.force[held_[earlier].number] -= held_[k].shares[earlier] * response.force[held_[k].number];
    }
}

// By reciprocity, a row's force weighs the entries of f as the motion does that a unit bias on that row causes.
ByRow RangeSpaceSystem::terms_of_forces(const Vector& force, const Vector& acceleration) const {
    const Vector terms = force.cwiseAbs() + inertias_.cwiseProduct(acceleration.cwiseAbs());
    ByRow sizes = ByRow::Zero();
    Response response;
    for (int k = 0; k < held_count_; ++k) {
        solve(Vector::Zero(), ByRow::Unit(held_[k].number), response);
        sizes[held_[k].number] = response.acceleration.cwiseAbs().dot(terms);
    }
    return sizes;
}

}  // namespace spinlab
