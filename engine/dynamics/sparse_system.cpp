#include "engine/dynamics/sparse_system.hpp"

#include <algorithm>

#include "engine/model/tolerances.hpp"

namespace spinlab {

SparseSystem::SparseSystem(const Structure& structure)
    : velocity_sizes_(structure.gather<Large>(&Coordinate::size).u),
      no_bias_(Vector::Zero(structure.row_count())),
      unit_responses_(no_bias_.size()) {}

bool SparseSystem::prepare(const SparseMatrices& matrices, const Large::RowSet& held) {
    const bool same_rows = is_ranked_ && held == held_;
    if (same_rows && matrices.rows == matrices_.rows && matrices.mass == matrices_.mass) return is_regular_;
    matrices_ = matrices;
    held_ = held;
    known_responses_.reset();
    if (!same_rows) find_rank();
    list_entries();
    is_regular_ = is_planned_ && factors_.factor(entries_);
    if (!is_regular_) {
        plan();
        if (!same_rows) idle_count_ = factors_.unpivoted().size();
        // A plan that was made at a state where the system is singular must not outlive that state.
        is_regular_ = is_planned_ = factors_.unpivoted().size() == idle_count_ && factors_.factor(entries_);
    }
    if (is_regular_) find_self_stresses();
    return is_regular_;
}

void SparseSystem::find_rank() {
    const SparseRows& rows = matrices_.rows;
    energy_ = std::max(matrices_.mass.dot(velocity_sizes_.cwiseAbs2()), tolerance::no_mass);
    rate_sizes_.resize(rows.count());
    std::vector<int> held;
    entries_.clear();
    for (int row = 0; row < rows.count(); ++row) {
        const double terms = rows.terms(row, velocity_sizes_);
        rate_sizes_[row] = terms > 0 ? terms : 1;
        if (!held_[row]) continue;
        for (const auto& [column, value] : rows[row])
            entries_.push_back({column, static_cast<int>(held.size()), value});
        held.push_back(row);
    }
    SparseLu transposed;
    transposed.plan(entries_, velocity_sizes_, rate_sizes_(held).cwiseInverse(), tolerance::redundant, false);
    left_out_.clear();
    for (const int column : transposed.unpivoted()) left_out_.push_back(held[column]);
    std::erase_if(held, [&](int row) { return std::ranges::binary_search(left_out_, row); });
    is_planned_ = is_planned_ && held == kept_;
    kept_ = std::move(held);
    is_ranked_ = true;
}

void SparseSystem::list_entries() {
    entries_.clear();
    int index = 0;
    for (; index < matrices_.mass.size(); ++index) entries_.push_back({index, index, matrices_.mass[index]});
    for (const int row : kept_) {
        for (const auto& [column, value] : matrices_.rows[row]) {
            entries_.push_back({index, column, -value});
            entries_.push_back({column, index, -value});
        }
        ++index;
    }
}

void SparseSystem::plan() {
    const double root = std::sqrt(energy_ / static_cast<double>(velocity_sizes_.size()));
    Vector scales(velocity_sizes_.size() + std::ssize(kept_));
    scales << velocity_sizes_ / root, root * rate_sizes_(kept_).cwiseInverse();
    factors_.plan(entries_, scales, scales, tolerance::no_inertia, true);
    known_.resize(scales.size());
    unknown_.resize(scales.size());
}

std::optional<int> SparseSystem::undetermined_velocity() const {
    if (is_determined() || factors_.unpivoted().front() >= velocity_sizes_.size()) return std::nullopt;
    return factors_.unpivoted().front();
}

SparseSystem::Vector SparseSystem::row_as_force(int row) const {
    Vector force = Vector::Zero(velocity_sizes_.size());
    for (const auto& [column, value] : matrices_.rows[row]) force[column] += value;
    return force;
}

// A unit force along a row that was left out is met entirely by the others.
void SparseSystem::find_self_stresses() {
    self_stresses_.resize(no_bias_.size(), std::ssize(left_out_));
    Response response;
    for (int k = 0; k < self_stresses_.cols(); ++k) {
        solve_without_left_out(row_as_force(left_out_[k]), no_bias_, response);
        auto stress = self_stresses_.col(k);
        stress = response.force;
        stress[left_out_[k]] = 1;
        for (int i = 0; i < k; ++i) stress -= self_stresses_.col(i).dot(stress) * self_stresses_.col(i);
        stress.normalize();
    }
}

void SparseSystem::solve_without_left_out(const Vector& force, const Vector& bias, Response& response) {
    const Eigen::Index size = force.size();
    known_.head(size) = force;
    for (Eigen::Index i = size; const int row : kept_) known_[i++] = bias[row];
    factors_.solve(known_, unknown_);
    response.acceleration = unknown_.head(size);
    response.force.setZero(no_bias_.size());
    for (Eigen::Index i = size; const int row : kept_) response.force[row] = unknown_[i++];

    // Forces that cancel but for rounding leave everything exactly at rest, so that nothing creeps.
    const double rounding =
        tolerance::cancelled * force.cwiseProduct(velocity_sizes_).lpNorm<Eigen::Infinity>() / energy_;
    if ((response.acceleration.array().abs() <= rounding * velocity_sizes_.array()).all())
        response.acceleration.setZero();
}

void SparseSystem::solve(const Vector& force, const Vector& bias, Response& response) {
    solve_without_left_out(force, bias, response);
    for (const auto& stress : self_stresses_.colwise()) response.force -= stress.dot(response.force) * stress;
}

const SparseSystem::Response& SparseSystem::unit_response(int row) {
    if (!known_responses_[row]) {
        solve(row_as_force(row), no_bias_, unit_responses_[row]);
        unit_responses_[row].force[row] = 1;
        known_responses_.set(row);
    }
    return unit_responses_[row];
}

// All forces are compared by their power at the typical velocities.
SparseSystem::Vector SparseSystem::force_noise(const Vector& force, const Response& response, double pace) const {
    const Vector on_bodies = force.cwiseAbs() + matrices_.mass.cwiseProduct(response.acceleration.cwiseAbs());
    const double largest = std::max(on_bodies.cwiseProduct(velocity_sizes_).maxCoeff(),
                                    response.force.cwiseProduct(rate_sizes_).lpNorm<Eigen::Infinity>());
    return (tolerance::force_error * largest + tolerance::force_rounding * energy_ * pace) * rate_sizes_.cwiseInverse();
}

SparseSystem::Vector SparseSystem::acceleration_noise(const Vector& force_noise) const {
    return force_noise.cwiseProduct(rate_sizes_.cwiseAbs2()) / energy_;
}

}  // namespace spinlab
