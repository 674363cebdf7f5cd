#pragma once

#include <Eigen/Core>
#include <cmath>
#include <span>
#include <vector>

namespace spinlab {

/// A matrix that is written row by row, again and again with the same columns. Entries of one row and column add up.
class SparseRows {
public:
    /// Starts to write it anew.
    void rewind() { written_ = count_ = 0; }
    /// Adds to the row that is being written.
    void add(int column, double value) {
        if (written_ == std::ssize(values_)) add_entry(column);
        values_[written_++] = value;
    }
    void end_row() {
        if (++count_ == std::ssize(starts_)) add_row();
    }

    [[nodiscard]] int count() const { return count_; }
    /// The entries are numbered through all the rows. Those of one row end where the next row's start.
    [[nodiscard]] int start(int row) const { return starts_[row]; }
    [[nodiscard]] int column(int entry) const { return columns_[entry]; }
    [[nodiscard]] std::span<const double> values() const { return values_; }

    [[nodiscard]] double dot(int row, const Eigen::VectorXd& vector) const {
        double sum = 0;
        for (int k = starts_[row]; k < starts_[row + 1]; ++k) sum += values_[k] * vector[columns_[k]];
        return sum;
    }
    /// The sum of the sizes of the terms of `dot`.
    [[nodiscard]] double terms(int row, const Eigen::VectorXd& vector) const {
        double sum = 0;
        for (int k = starts_[row]; k < starts_[row + 1]; ++k) sum += std::abs(values_[k] * vector[columns_[k]]);
        return sum;
    }

private:
    // Only the first writing gets here.
    [[gnu::noinline]] void add_entry(int column) {
        columns_.push_back(column);
        values_.push_back(0);
    }
    [[gnu::noinline]] void add_row() { starts_.push_back(written_); }

    std::vector<int> columns_;
    std::vector<double> values_;
    std::vector<int> starts_{0};
    int written_ = 0;
    int count_ = 0;
};

}  // namespace spinlab
