#pragma once

// The system of sparse_system.hpp, solved for the forces: (J M⁻¹ Jᵀ) λ = −(J M⁻¹ f + bias).
//
// In a plane most rows come in pairs that act on the same bodies: a pin's x and y, or a contact's normal and friction.
// So the rows are taken two at a time, and the matrix is factored as L D Lᵀ in blocks of 2 × 2. That takes a quarter of
// the work of elimination, which counts where the rows change with every state. But it loses digits if the inertias are
// far apart or the rows are nearly redundant, and then it declines.

#include "engine/model/model.hpp"
#include "engine/numerics/determinant.hpp"

namespace spinlab {

class SparseRangeSpaceSystem {
public:
    /// For these rows, which must be independent, and for these masses. False if it declines the masses.
    [[nodiscard]] bool plan(const SparseMatrices& matrices, std::span<const int> rows,
                            const Eigen::VectorXd& velocity_sizes);
    /// Takes new values for the entries of all rows. False if it declines.
    [[nodiscard]] bool factor(std::span<const double> values);
    /// It writes the forces of the planned rows only.
    void solve(const Eigen::VectorXd& force, const Eigen::VectorXd& bias, BasicResponse<Large>& response);
    /// That of the whole system.
    [[nodiscard]] Determinant determinant() const;

private:
    using Block = Eigen::Matrix2d;

    /// What a pair of rows has in one column.
    struct Entry {
        Vector2 value;
        Vector2 per_mass;
        /// 1 for each of the two rows that has anything there, and otherwise 0.
        Vector2 presence;
        int column = 0;
        /// Where its two values stand among those of all rows.
        std::array<int, 2> sources{};
    };
    /// Two entries of one column, whose product is part of a block.
    struct Term {
        int entry = 0;
        int other = 0;
    };
    /// The product of two blocks of L and D, which is taken from a later block.
    struct Update {
        int multiplier = 0;
        int other = 0;
    };
    /// A block of the lower triangle. Its terms and updates start where those of the one before end.
    struct Slot {
        /// Before it is divided by its column's pivot, and after. On the diagonal, the second is the pivot's inverse.
        Block value;
        Block quotient;
        int row = 0;
        int terms_end = 0;
        int updates_end = 0;
    };
    /// They stand in the order of elimination. Its first slot is on the diagonal, and the others are below that.
    struct Pair {
        Vector2 force;
        /// The last pair may have only one row, which then stands here twice.
        std::array<int, 2> rows{};
        int entries_end = 0;
        int slots_end = 0;

        [[nodiscard]] bool is_whole() const { return rows[0] != rows[1]; }
    };

    void add_entries(const SparseRows& all, std::span<const int> rows);
    void add_slot(int row, int column);

    Eigen::VectorXd mobilities_;
    Determinant of_masses_;
    std::vector<Pair> pairs_;
    std::vector<Entry> entries_;
    std::vector<Slot> slots_;
    std::vector<Term> terms_;
    std::vector<Update> updates_;
};

}  // namespace spinlab
