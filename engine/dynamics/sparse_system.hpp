#pragma once

// The linear system of a large model:    M a − Jᵀ λ = f,    J a + bias = 0 on the held rows.
//
// Held rows may be redundant, as those of a block's two corners are. Rows that depend on others are left out of the
// solve, and of all the forces that then do the same job, those with the least sum of squares are given. Which rows are
// left out is decided only at states that obey the constraints, since redundancy is lost at the slightly wrong states
// inside a step. The rest is solved as one sparse symmetric system, in which a body may be massless.

#include "engine/dynamics/sparse_range_space_system.hpp"
#include "engine/numerics/sparse_lu.hpp"

namespace spinlab {

class SparseSystem {
public:
    using Vector = Eigen::VectorXd;
    using Response = BasicResponse<Large>;

    explicit SparseSystem(const Structure& structure);

    /// False if it has no finite solution. The work is reused while the matrices stay the same. They must outlive the
    /// solves.
    [[nodiscard]] bool prepare(const SparseMatrices& matrices, const Large::RowSet& held);
    /// Makes the next `prepare` decide anew which rows are redundant, if any are now, and which velocities are loose.
    void review_redundancy() { is_ranked_ = is_ranked_ && left_out_.empty() && massless_.empty(); }

    void solve(const Vector& force, const Vector& bias, Response& response);
    /// The response to a unit force along a row that is not held.
    [[nodiscard]] const Response& unit_response(int row) {
        if (!known_responses_[row]) find_unit_responses({&row, 1});
        return unit_responses_[row];
    }
    /// Finding several together is quicker.
    void find_unit_responses(std::span<const int> rows);

    /// Enough of the massless velocities that the held rows leave free to fix the others. Each is given a typical mass.
    [[nodiscard]] const std::vector<int>& loose_velocities() const { return loose_; }
    /// Whether rows that bear a force act on a loose velocity's body, and still nothing pushes that velocity.
    [[nodiscard]] bool is_held_in_balance(int velocity, const Response& response) const;
    [[nodiscard]] Determinant determinant() const {
        return takes_shortcut_ ? shortcut_.determinant() : factors_.determinant();
    }
    /// Its orthonormal columns are the forces on the held rows that cancel each other.
    [[nodiscard]] const Eigen::MatrixXd& self_stresses() const { return self_stresses_; }

    /// How large each row's force could be from the errors of the state alone. `pace` is a typical rate of change of
    /// the velocities, as a share of their sizes, that the motion itself brings.
    [[nodiscard]] Vector force_noise(const Vector& force, const Response& response, double pace) const;
    /// The acceleration of each row that such a noise of force would cause.
    [[nodiscard]] Vector acceleration_noise(const Vector& force_noise) const;

private:
    void find_rank();
    void find_loose_velocities();

    [[nodiscard]] bool factor_by_shortcut();
    [[nodiscard]] bool factor_whole();
    void plan();
    void find_self_stresses();
    /// With no force on the rows that are left out.
    void solve_kept(const Vector& force, const Vector& bias, Response& response);
    void read_unknowns(Response& response) const;
    /// `largest_power` is that of the applied forces.
    void remove_rounding(double largest_power, const Vector& bias, Response& response);
    void refine(const Vector& bias, Vector& acceleration);
    /// Writes the response to a unit force along each row into its `unit_responses_`.
    void respond_to_rows(std::span<const int> rows);
    void remove_self_stresses(Vector& force) const;

    Vector velocity_sizes_;
    double typical_time_;
    /// The matrices of the last `prepare`, and the values that they had: the rows' entries, the masses, and
    /// a typical mass for each velocity.
    const SparseMatrices* matrices_ = nullptr;
    std::vector<double> values_;
    Large::RowSet held_;
    bool is_ranked_ = false;
    bool is_planned_ = false;
    bool is_regular_ = false;
    /// Twice the kinetic energy at the typical velocities, and each row's typical rate.
    double energy_ = 0;
    Vector rate_sizes_;
    std::vector<int> kept_;
    std::vector<int> left_out_;
    std::vector<int> massless_;
    std::vector<int> loose_;
    std::vector<SparseLu::Entry> entries_;
    /// Of the held rows' transpose, which shows their rank.
    SparseLu ranking_;
    SparseLu factors_;
    /// It is planned only once the same rows have come with other values, since a choice of mode tries many just once.
    SparseRangeSpaceSystem shortcut_;
    std::optional<bool> has_shortcut_;
    bool takes_shortcut_ = false;
    Vector scales_;
    std::vector<int> wanted_;
    std::vector<SparseLu::Batch> known_batch_;
    std::vector<SparseLu::Batch> unknown_batch_;
    Vector known_;
    Vector unknown_;
    Vector no_bias_;
    Vector pushes_;
    Vector errors_;
    Response correction_;
    Eigen::MatrixXd self_stresses_;
    Large::RowSet known_responses_;
    std::vector<Response> unit_responses_;
};

}  // namespace spinlab
