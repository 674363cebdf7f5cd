#include "engine/dynamics/constrained_system.hpp"

#include <cmath>
#include <cstring>

#include "engine/model/tolerances.hpp"

namespace spinlab {
namespace {

using tolerance::cancelled;

template <typename Dense>
bool same_bits(const Dense& a, const Dense& b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false "differs" only repeats some work.
    return std::memcmp(a.data(), b.data(), sizeof(double) * Dense::SizeAtCompileTime) == 0;
}

template <typename Columns>
auto times(const Columns& matrix, const Vector& vector, int count) {
    auto product = zero_or_empty<Eigen::Matrix<double, Columns::RowsAtCompileTime, 1>>();
    for (int j = 0; j < count; ++j) {
        if (vector[j] != 0) product += matrix.col(j) * vector[j];
    }
    return product;
}

double difference(double a, double b) { return std::abs(a - b) <= cancelled * std::abs(a) ? 0 : a - b; }

/// The row and the velocity of the entry through which a force moves most. Both are −1 if the rows are all zero.
/// A row with only one entry goes first, since it is eliminated from the others without any cancellation.
std::pair<int, int> most_mobile(const RowMatrix& rows, RowSet among, const Matrix& mass, int velocity_count) {
    std::pair found(-1, -1);
    double best = 0;
    for (int row = 0; row < row_capacity; ++row) {
        if (!among[row]) continue;
        int entries = 0;
        int last = 0;
        for (int j = 0; j < velocity_count; ++j) {
            if (rows(row, j) == 0) continue;
            ++entries;
            last = j;
            const double mobility = rows(row, j) * rows(row, j) / std::max(mass(j, j), tolerance::no_mass);
            if (mobility > best) {
                best = mobility;
                found = {row, j};
            }
        }
        if (entries == 1) return {row, last};
    }
    return found;
}

}  // namespace

ConstrainedSystem::ConstrainedSystem(const Structure& structure)
    : size_(static_cast<int>(structure.velocities.size())) {
    if (structure.has_turning_rows) shortcut_.emplace(structure);
}

bool ConstrainedSystem::prepare(const Equations& equations, RowSet held) {
    takes_shortcut_ = shortcut_ && shortcut_->prepare(equations, held);
    if (takes_shortcut_) {
        prepared_ = false;
        rows_ = equations.rows;
        known_responses_.reset();
        return true;
    }
    if (prepared_ && held == held_ && same_bits(mass_, equations.mass) && same_bits(rows_, equations.rows)) {
        return regular_;
    }
    prepared_ = true;
    held_ = held;
    mass_ = equations.mass;
    rows_ = equations.rows;
    known_responses_.reset();
    regular_ = eliminate() && reduce_mass();
    return regular_;
}

// Gauss-Jordan on the held rows. The lightest velocities are eliminated first: a force is then read off the lightest
// body that it acts on, where no large terms cancel.
bool ConstrainedSystem::eliminate() {
    RowMatrix reduced = rows_;
    auto combination = Eigen::Matrix<double, row_capacity, row_capacity, Eigen::RowMajor>::Zero().eval();
    combination.diagonal().setOnes();
    std::array<int, capacity> row_of_velocity{};
    row_of_velocity.fill(-1);

    for (RowSet waiting = held_; waiting.any();) {
        const auto [row, velocity] = most_mobile(reduced, waiting, mass_, size_);
        if (row < 0) return false;
        waiting.reset(row);
        row_of_velocity[velocity] = row;
        const double pivot = reduced(row, velocity);
        reduced.row(row) /= pivot;
        combination.row(row) /= pivot;
        for (int r = 0; r < row_capacity; ++r) {
            const double factor = reduced(r, velocity);
            if (r == row || !held_[r] || factor == 0) continue;
            combination.row(r) -= factor * combination.row(row);
            for (int j = 0; j < size_; ++j) reduced(r, j) = difference(reduced(r, j), factor * reduced(row, j));
        }
    }

    per_bias_.setZero();
    free_count_ = 0;
    for (int j = 0; j < size_; ++j) {
        if (row_of_velocity[j] >= 0) {
            per_bias_.row(j) = -combination.row(row_of_velocity[j]);
            continue;
        }
        auto motion = free_motions_.col(free_count_++);
        motion = Vector::Unit(j);
        for (int k = 0; k < size_; ++k) {
            if (row_of_velocity[k] >= 0) motion[k] = -reduced(row_of_velocity[k], j);
        }
    }
    return true;
}

// Makes the free motions orthogonal under M, so that Zᵀ M Z is diagonal. One that has no inertia left is singular.
bool ConstrainedSystem::reduce_mass() {
    per_force_.setZero();
    Vector whole_inertia = Vector::Zero();
    for (int k = 0; k < free_count_; ++k) {
        const Vector motion = free_motions_.col(k);
        const Vector momentum = times(mass_, motion, size_);
        const double inertia = motion.dot(momentum);
        // Rounding may be all that is left of the motion itself, or of the terms that M sums over it.
        const double terms = motion.cwiseAbs().dot(times(mass_.cwiseAbs(), motion.cwiseAbs(), size_));
        if (!(inertia > cancelled * (cancelled * whole_inertia[k] + terms))) return false;
        for (int later = k + 1; later < free_count_; ++later) {
            const double share = free_motions_.col(later).dot(momentum) / inertia;
            free_motions_.col(later) -= share * motion;
            whole_inertia[later] += share * share * inertia;
        }
        mobilities_[k] = 1 / inertia;
        for (int j = 0; j < size_ && held_.none(); ++j) {
            if (motion[j] != 0) per_force_.col(j) += motion * (motion[j] / inertia);
        }
    }
    return true;
}

// Taken one free motion at a time, rounding cannot leak into a direction that the rows forbid. Forces that cancel along
// a motion leave it exactly at rest.
Vector ConstrainedSystem::free_acceleration(const Vector& force) const {
    Vector acceleration = Vector::Zero();
    for (int k = 0; k < free_count_; ++k) {
        const Vector terms = free_motions_.col(k).cwiseProduct(force);
        const double sum = terms.sum();
        if (std::abs(sum) < cancelled * terms.cwiseAbs().sum()) continue;
        acceleration += sum * mobilities_[k] * free_motions_.col(k);
    }
    return acceleration;
}

void ConstrainedSystem::solve(const Vector& force, const ByRow& bias, Response& response) const {
    if (takes_shortcut_) return shortcut_->solve(force, bias, response);
    if (held_.none()) {
        response = {times(per_force_, force, size_), ByRow::Zero()};
        return;
    }
    if ((bias.array() == 0).all()) {
        response.acceleration = free_acceleration(force);
    } else {
        const Vector forced = per_bias_.lazyProduct(bias);
        response.acceleration = forced + free_acceleration(force - times(mass_, forced, size_));
    }
    response.force = times(per_bias_.transpose(), force - times(mass_, response.acceleration, size_), size_);
}

const Response& ConstrainedSystem::unit_response(int row) {
    if (!known_responses_[row]) {
        solve(rows_.row(row), ByRow::Zero(), unit_responses_[row]);
        unit_responses_[row].force[row] = 1;
        known_responses_.set(row);
    }
    return unit_responses_[row];
}

// With u = P carried + Z z, the power is f · P carried + (Z (Zᵀ M Z)⁻¹ Zᵀ f) · M Z z. Taken through the acceleration
// that the force causes, it matches the gain in energy even where the force's parts all but cancel along the motion.
double ConstrainedSystem::power(const Vector& force, const Vector& velocity, const ByRow& carried) const {
    if ((force.array() == 0).all()) return 0;
    if (takes_shortcut_) return force.dot(velocity);
    const Vector forced = per_bias_.lazyProduct(carried);
    return force.dot(forced) + free_acceleration(force).dot(times(mass_, velocity - forced, size_));
}

ByRow ConstrainedSystem::force_noise(const Vector& force, const Vector& acceleration) const {
    if (takes_shortcut_) return tolerance::rounding * shortcut_->terms_of_forces(force, acceleration);
    const Vector terms = force.cwiseAbs() + times(mass_.cwiseAbs(), acceleration.cwiseAbs(), size_);
    return tolerance::rounding * times(per_bias_.transpose().cwiseAbs(), terms, size_);
}

}  // namespace spinlab
