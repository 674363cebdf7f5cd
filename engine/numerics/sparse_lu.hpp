#pragma once

// Gaussian elimination for a matrix that keeps its pattern while its values change. The pivots are chosen once, for few
// new entries and for stability, and the arithmetic that follows from them is written down. Later values only replay
// it.

#include <Eigen/Core>
#include <span>
#include <vector>

namespace spinlab {

class SparseLu {
public:
    struct Entry {
        int row = 0;
        int column = 0;
        double value = 0;
    };

    /// Chooses the pivots as if rows and columns were multiplied by their scales, which should make the entries' size
    /// about 1. A column with nothing above `negligible` left in it gets none. Entries of one place add up. If the
    /// matrix is `symmetric`, pivots on its diagonal come first, since they stay good when its values change.
    void plan(std::span<const Entry> entries, const Eigen::VectorXd& row_scales, const Eigen::VectorXd& column_scales,
              double negligible, bool symmetric);
    /// The columns that depend on the others.
    [[nodiscard]] const std::vector<int>& unpivoted() const { return unpivoted_; }

    /// Takes new values for the same entries. False if the pivots no longer suit them.
    [[nodiscard]] bool factor(std::span<const Entry> entries);
    /// Uses up `known`. The unknowns of unpivoted columns are 0.
    void solve(Eigen::VectorXd& known, Eigen::VectorXd& unknown) const;

private:
    class Planner;

    /// Each lists its entries from where those of the one before end.
    struct Pivot {
        int row = 0;
        int column = 0;
        int slot = 0;
        int lower_end = 0;
        int upper_end = 0;
    };
    /// An entry below a pivot, and the largest multiplier that it may have.
    struct Lower {
        int row = 0;
        int slot = 0;
        double most = 0;
    };
    struct Upper {
        int column = 0;
        int slot = 0;
    };

    std::vector<int> slot_of_entry_;
    std::vector<Pivot> pivots_;
    std::vector<Lower> lower_;
    std::vector<Upper> upper_;
    /// The slot that each product of a lower and an upper entry is taken from.
    std::vector<int> targets_;
    std::vector<int> unpivoted_;
    /// Once factored, a pivot's slot holds its inverse and a lower slot its multiplier.
    std::vector<double> values_;
};

}  // namespace spinlab
