#pragma once

#include <Eigen/Core>
#include <array>
#include <cmath>
#include <span>
#include <vector>

namespace spinlab {

/// A matrix that is written row by row, again and again with the same columns. Entries of one row and column add up.
class SparseRows {
public:
    /// Starts to write it anew.
    void rewind() { written_ = count_ = 0; }
    /// Adds entries to the row that is being written.
    template <std::size_t count>
    [[gnu::always_inline]] void add(const std::array<int, count>& columns, const std::array<double, count>& values) {
        const int first = written_;
        if (first == entry_count_) [[unlikely]] {
            for (const int column : columns) add_entry(column);
        }
        written_ = first + static_cast<int>(count);
        double* const next = values_.data() + first;
        for (std::size_t k = 0; k < count; ++k) next[k] = values[k];
    }
    void end_row() {
        if (++count_ > row_count_) add_row();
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
        ++entry_count_;
    }
    [[gnu::noinline]] void add_row() {
        starts_.push_back(written_);
        ++row_count_;
    }

    std::vector<int> columns_;
    std::vector<double> values_;
    std::vector<int> starts_{0};
    int entry_count_ = 0;
    int row_count_ = 0;
    // How far the present writing has come.
    int written_ = 0;
    int count_ = 0;
};

}  // namespace spinlab
