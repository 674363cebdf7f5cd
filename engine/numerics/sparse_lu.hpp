#pragma once

// Gaussian elimination for a matrix that keeps its pattern while its values change. The pivots are chosen once, for few
// new entries and for stability, and the arithmetic that follows from them is written down. Later values only replay
// it.

#include <Eigen/Core>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/numerics/determinant.hpp"

namespace spinlab {

class SparseLu {
public:
    using Batch = Eigen::Array<double, 6, 1>;
    struct Entry {
        int row = 0;
        int column = 0;
        /// Where its value stands in a list of values. Entries of one place add up.
        int source = 0;
    };
    /// Pivots are chosen as if rows and columns were multiplied by their scales, which should make the entries' size
    /// about 1. A column with nothing above `negligible` left in it gets none.
    struct Scales {
        const Eigen::VectorXd& rows;
        const Eigen::VectorXd& columns;
        double negligible;
    };

    /// Finds only which columns depend on the others.
    void find_rank(std::span<const Entry> entries, std::span<const double> values, const Scales& scales);
    /// For a symmetric matrix, of which only one triangle is given. Pivots on the diagonal come first, since they stay
    /// good when the values change, and halve the work.
    void plan(std::span<const Entry> entries, std::span<const double> values, const Scales& scales);
    /// The columns that depend on the others.
    [[nodiscard]] const std::vector<int>& unpivoted() const { return unpivoted_; }

    /// Takes new values for the entries of the plan. False if the pivots no longer suit them.
    [[nodiscard]] bool factor(std::span<const double> given);
    [[nodiscard]] Determinant determinant() const;
    /// Uses up `known`. Every column must have a pivot. A batch of systems takes hardly longer than one.
    template <typename Value>
    void solve(std::span<Value> known, std::span<Value> unknown) const;

private:
    class Planner;
    enum class Pivoting : std::uint8_t { only_for_rank, only_diagonal, diagonal_first };

    struct Load {
        int slot = 0;
        int source = 0;
    };
    /// Its products start where those of the one before end.
    struct Pivot {
        int row = 0;
        int column = 0;
        int slot = 0;
        int products_end = 0;
    };
    /// The product of two values is taken from a third.
    struct Product {
        int target = 0;
        int slot = 0;
        int other = 0;
    };
    /// The largest size that a multiplier may have.
    struct Limit {
        int slot = 0;
        double most = 0;
    };
    /// A column, as far as it is left to eliminate.
    struct Column {
        int count = 0;
        double largest = 0;
    };
    /// An entry of a pivot's row or column, by its other index.
    struct Neighbour {
        int index = 0;
        int slot = 0;
    };
    /// The planner's. It is kept from one plan to the next only to spare its allocations.
    struct Scratch {
        /// By column and row, of the entries that are left to eliminate, or −1.
        std::vector<int> slots;
        /// A bit for each of those entries, row by row and then column by column.
        std::vector<std::uint64_t> marks;
        std::vector<int> row_counts;
        std::vector<Column> columns;
        /// The cheapest column is eliminated next.
        Eigen::VectorXd costs;
        std::vector<Neighbour> beside;
        std::vector<Neighbour> below;
    };

    Scratch scratch_;
    std::vector<Load> loads_;
    std::vector<Pivot> pivots_;
    /// Of the factoring, among the slots.
    std::vector<Product> products_;
    /// Of a solve: a slot times an entry of the known or the unknown vector, in the order of the pivots.
    std::vector<Product> forward_;
    std::vector<Product> backward_;
    std::vector<Limit> limits_;
    std::vector<int> unpivoted_;
    /// By slot. Once factored, a pivot's holds minus its inverse.
    std::vector<double> values_;
};

}  // namespace spinlab
