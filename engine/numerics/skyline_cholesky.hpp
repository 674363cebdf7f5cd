#pragma once

// Cholesky's method for a positive definite matrix whose entries lie near the diagonal once it is reordered, as those
// of a pile of bodies do. Unlike `SparseLu` it needs no plan, so it suits a pattern that changes from step to step.

#include <Eigen/Core>
#include <vector>

#include "engine/numerics/sparse_rows.hpp"

namespace spinlab {

class SkylineCholesky {
public:
    /// For matrices D + Jᵀ W J, with diagonal D and W, and with the pattern of these rows for J.
    SkylineCholesky(const SparseRows& rows, Eigen::Index size);

    void factor(const Eigen::VectorXd& diagonal, const SparseRows& rows, std::span<const double> weights);
    void solve_in_place(Eigen::VectorXd& values);

private:
    /// Of the reordered matrix's lower triangle, from its first entry on.
    [[nodiscard]] double* row_at(int i) { return entries_.data() + bases_[i]; }

    /// By column, its place in the new order.
    std::vector<int> places_;
    /// By place: the first place that has an entry in its row, and where that row's entry 0 would stand.
    std::vector<int> firsts_;
    std::vector<int> bases_;
    /// Once factored, the diagonal holds the inverses.
    std::vector<double> entries_;
    std::vector<double> ordered_;
};

}  // namespace spinlab
