#include "engine/dynamics/sparse_system.hpp"

#include <algorithm>
#include <cstring>

#include "engine/model/tolerances.hpp"

namespace spinlab {
namespace {

double largest_product(const Eigen::VectorXd& one, const Eigen::VectorXd& other) {
    double largest = 0;
    for (Eigen::Index i = 0; i < one.size(); ++i) largest = std::max(largest, std::abs(one[i] * other[i]));
    return largest;
}

}  // namespace

SparseSystem::SparseSystem(const Structure& structure)
    : velocity_sizes_(structure.gather<Large>(&Coordinate::size).u),
      typical_time_(structure.typical_time()),
      no_bias_(Vector::Zero(structure.row_count())),
      unit_responses_(no_bias_.size()) {}

bool SparseSystem::prepare(const SparseMatrices& matrices, const Large::RowSet& held) {
    const bool same_rows = is_ranked_ && held == held_;
    const std::span<const double> of_rows = matrices.rows.values();
    matrices_ = &matrices;
    if (same_rows && std::memcmp(of_rows.data(), values_.data(), of_rows.size_bytes()) == 0) return is_regular_;
    if (!same_rows) {
        held_ = held;
        values_.assign(of_rows.size() + 2 * matrices.mass.size(), 0);
        std::ranges::copy(matrices.mass, values_.begin() + std::ssize(of_rows));
    }
    std::ranges::copy(of_rows, values_.begin());
    known_responses_.reset();
    if (!same_rows) find_rank();
    takes_shortcut_ = same_rows && is_planned_ && factor_by_shortcut();
    is_regular_ = takes_shortcut_ || factor_whole();
    if (is_regular_ && !left_out_.empty()) find_self_stresses();
    return is_regular_;
}

bool SparseSystem::factor_by_shortcut() {
    if (!has_shortcut_) has_shortcut_ = shortcut_.plan(*matrices_, kept_, velocity_sizes_);
    return *has_shortcut_ && shortcut_.factor(matrices_->rows.values());
}

bool SparseSystem::factor_whole() {
    if (is_planned_ && factors_.factor(values_)) return true;
    plan();
    // A plan that was made at a state where the system is singular must not outlive that state.
    is_planned_ = factors_.unpivoted().empty() && factors_.factor(values_);
    return is_planned_;
}

void SparseSystem::find_rank() {
    const SparseRows& rows = matrices_->rows;
    energy_ = std::max(matrices_->mass.dot(velocity_sizes_.cwiseAbs2()), tolerance::no_mass);
    rate_sizes_.resize(rows.count());
    std::vector<int> held;
    held.reserve(rows.count());
    entries_.clear();
    for (int row = 0; row < rows.count(); ++row) {
        const double terms = rows.terms(row, velocity_sizes_);
        rate_sizes_[row] = terms > 0 ? terms : 1;
        if (!held_[row]) continue;
        for (int k = rows.start(row); k < rows.start(row + 1); ++k)
            entries_.push_back({rows.column(k), static_cast<int>(held.size()), k});
        held.push_back(row);
    }
    scales_.resize(std::ssize(held));
    for (Eigen::Index i = 0; const int row : held) scales_[i++] = 1 / rate_sizes_[row];
    ranking_.find_rank(entries_, values_, {velocity_sizes_, scales_, tolerance::compliance});
    left_out_.clear();
    for (const int column : ranking_.unpivoted()) left_out_.push_back(held[column]);
    std::erase_if(held, [&](int row) { return std::ranges::binary_search(left_out_, row); });
    if (held != kept_) {
        is_planned_ = false;
        has_shortcut_.reset();
    }
    kept_ = std::move(held);
    is_ranked_ = true;
    self_stresses_.setZero(no_bias_.size(), std::ssize(left_out_));
    find_loose_velocities();
}

// The rows determine the massless velocities if their columns are independent.
void SparseSystem::find_loose_velocities() {
    const SparseRows& rows = matrices_->rows;
    massless_.clear();
    for (int j = 0; j < velocity_sizes_.size(); ++j) {
        if (matrices_->mass[j] * velocity_sizes_[j] * velocity_sizes_[j] <= tolerance::rounding * energy_)
            massless_.push_back(j);
    }
    if (massless_.empty() && loose_.empty()) return;
    entries_.clear();
    for (const int row : kept_) {
        for (int k = rows.start(row); k < rows.start(row + 1); ++k) {
            const auto found = std::ranges::find(massless_, rows.column(k));
            if (found != massless_.end()) entries_.push_back({row, static_cast<int>(found - massless_.begin()), k});
        }
    }
    ranking_.find_rank(entries_, values_, {rate_sizes_.cwiseInverse(), velocity_sizes_(massless_), tolerance::unseen});
    std::vector<int> loose;
    for (const int column : ranking_.unpivoted()) loose.push_back(massless_[column]);
    is_planned_ = is_planned_ && loose == loose_;
    loose_ = std::move(loose);
}

// The unknowns are a and −λ, so that the matrix has M and J as they are. A loose velocity is given a typical mass. No
// row can push it, so that changes nothing else.
void SparseSystem::plan() {
    const SparseRows& rows = matrices_->rows;
    const double root = std::sqrt(energy_ / static_cast<double>(velocity_sizes_.size()));
    scales_.resize(velocity_sizes_.size() + std::ssize(kept_));
    entries_.clear();
    int index = 0;
    for (; index < velocity_sizes_.size(); ++index) {
        scales_[index] = velocity_sizes_[index] / root;
        const int own = rows.start(rows.count()) + index;
        const int typical = own + static_cast<int>(velocity_sizes_.size());
        values_[typical] = 1 / (scales_[index] * scales_[index]);
        entries_.push_back({index, index, std::ranges::binary_search(loose_, index) ? typical : own});
    }
    for (const int row : kept_) {
        for (int k = rows.start(row); k < rows.start(row + 1); ++k) entries_.push_back({index, rows.column(k), k});
        scales_[index++] = root / rate_sizes_[row];
    }
    factors_.plan(entries_, values_, {scales_, scales_, tolerance::rounding});
    known_.resize(scales_.size());
    unknown_.resize(scales_.size());
}

// A mode's solves differ only in their forces, so they are done in batches.
void SparseSystem::respond_to_rows(std::span<const int> rows) {
    constexpr std::size_t batch_size = SparseLu::Batch::SizeAtCompileTime;
    const Eigen::Index size = velocity_sizes_.size();
    for (std::size_t first = 0; first < rows.size(); first += batch_size) {
        const auto batch = rows.subspan(first, std::min(batch_size, rows.size() - first));
        known_batch_.assign(known_.size(), SparseLu::Batch::Zero());
        unknown_batch_.resize(known_.size());
        for (int lane = 0; const int row : batch) {
            const SparseRows& all = matrices_->rows;
            for (int k = all.start(row); k < all.start(row + 1); ++k)
                known_batch_[all.column(k)][lane] += all.values()[k];
            ++lane;
        }
        SparseLu::Batch powers = SparseLu::Batch::Zero();
        for (Eigen::Index j = 0; j < size; ++j) powers = powers.max(known_batch_[j].abs() * velocity_sizes_[j]);
        if (!takes_shortcut_) factors_.solve<SparseLu::Batch>(known_batch_, unknown_batch_);
        for (int lane = 0; const int row : batch) {
            if (takes_shortcut_) {
                pushes_.resize(size);
                for (Eigen::Index j = 0; j < size; ++j) pushes_[j] = known_batch_[j][lane];
                solve_kept(pushes_, no_bias_, unit_responses_[row]);
            } else {
                for (Eigen::Index i = 0; i < unknown_.size(); ++i) unknown_[i] = unknown_batch_[i][lane];
                read_unknowns(unit_responses_[row]);
            }
            remove_rounding(powers[lane++], no_bias_, unit_responses_[row]);
        }
    }
}

// A unit force along a row that was left out is met entirely by the others.
void SparseSystem::find_self_stresses() {
    respond_to_rows(left_out_);
    for (int k = 0; k < self_stresses_.cols(); ++k) {
        auto stress = self_stresses_.col(k);
        stress = unit_responses_[left_out_[k]].force;
        stress[left_out_[k]] = 1;
        for (int i = 0; i < k; ++i) stress -= self_stresses_.col(i).dot(stress) * self_stresses_.col(i);
        stress.normalize();
    }
}

// Great reactions that all but cancel leave their rounding in the accelerations. The rows show it without that
// rounding.
void SparseSystem::refine(const Vector& bias, Vector& acceleration) {
    errors_ = bias;
    for (const int row : kept_) errors_[row] += matrices_->rows.dot(row, acceleration);
    solve_kept(pushes_.setZero(acceleration.size()), errors_, correction_);
    acceleration += correction_.acceleration;
}

[[gnu::flatten]] void SparseSystem::solve_kept(const Vector& force, const Vector& bias, Response& response) {
    if (takes_shortcut_) {
        response.acceleration.resize(force.size());
        if (std::ssize(kept_) < bias.size() || response.force.size() != bias.size())
            response.force.setZero(bias.size());
        return shortcut_.solve(force, bias, response);
    }
    known_.head(force.size()) = force;
    for (Eigen::Index i = force.size(); const int row : kept_) known_[i++] = -bias[row];
    factors_.solve(std::span(known_.data(), known_.size()), std::span(unknown_.data(), unknown_.size()));
    read_unknowns(response);
}

[[gnu::flatten]] void SparseSystem::read_unknowns(Response& response) const {
    response.acceleration = unknown_.head(velocity_sizes_.size());
    response.force.setZero(no_bias_.size());
    for (Eigen::Index i = velocity_sizes_.size(); const int row : kept_) response.force[row] = -unknown_[i++];
}

[[gnu::flatten]] void SparseSystem::remove_rounding(double largest_power, const Vector& bias, Response& response) {
    const Eigen::Index size = velocity_sizes_.size();
    const double largest_reaction = largest_product(response.force, rate_sizes_);
    if (tolerance::visible * largest_reaction > std::max(largest_power, energy_ / typical_time_))
        refine(bias, response.acceleration);

    // Rows that leave no freedom, and forces that cancel but for rounding, leave everything exactly at rest, so that
    // nothing creeps.
    const bool is_locked =
        std::ssize(kept_) == size && std::ranges::all_of(kept_, [&](int row) { return bias[row] == 0; });
    const double rounding = tolerance::cancelled * largest_power / energy_;
    if (is_locked || (response.acceleration.array().abs() <= rounding * velocity_sizes_.array()).all())
        response.acceleration.setZero();
}

void SparseSystem::remove_self_stresses(Vector& force) const {
    for (const auto& stress : self_stresses_.colwise()) force -= stress.dot(force) * stress;
}

[[gnu::flatten]] void SparseSystem::solve(const Vector& force, const Vector& bias, Response& response) {
    solve_kept(force, bias, response);
    remove_rounding(largest_product(force, velocity_sizes_), bias, response);
    remove_self_stresses(response.force);
}

void SparseSystem::find_unit_responses(std::span<const int> rows) {
    wanted_.clear();
    std::ranges::copy_if(rows, std::back_inserter(wanted_), [&](int row) { return !known_responses_[row]; });
    respond_to_rows(wanted_);
    for (const int row : wanted_) {
        remove_self_stresses(unit_responses_[row].force);
        unit_responses_[row].force[row] = 1;
        known_responses_.set(row);
    }
}

bool SparseSystem::is_held_in_balance(int velocity, const Response& response) const {
    const SparseRows& rows = matrices_->rows;
    double pull = 0;
    for (const int row : kept_) {
        for (int k = rows.start(row); k < rows.start(row + 1); ++k)
            pull += rows.column(k) == velocity ? std::abs(response.force[row]) * rate_sizes_[row] : 0;
    }
    const double push = energy_ * std::abs(response.acceleration[velocity]) / velocity_sizes_[velocity];
    return pull > tolerance::slight * energy_ / typical_time_ && push <= tolerance::slight * pull;
}

// All forces are compared by their power at the typical velocities.
SparseSystem::Vector SparseSystem::force_noise(const Vector& force, const Response& response, double pace) const {
    const auto on_bodies = force.cwiseAbs() + matrices_->mass.cwiseProduct(response.acceleration.cwiseAbs());
    const double largest = std::max(on_bodies.cwiseProduct(velocity_sizes_).maxCoeff(),
                                    response.force.cwiseProduct(rate_sizes_).lpNorm<Eigen::Infinity>());
    return (tolerance::drift * largest + tolerance::rounding * energy_ * pace) * rate_sizes_.cwiseInverse();
}

SparseSystem::Vector SparseSystem::acceleration_noise(const Vector& force_noise) const {
    return force_noise.cwiseProduct(rate_sizes_.cwiseAbs2()) / energy_;
}

}  // namespace spinlab
