#pragma once

#include <Eigen/Core>
#include <cmath>
#include <span>
#include <vector>

namespace spinlab {

/// A matrix that is written row by row. Entries of one row and column add up.
class SparseRows {
public:
    struct Entry {
        int column = 0;
        double value = 0;

        bool operator==(const Entry&) const = default;
    };

    void clear() {
        entries_.clear();
        starts_.resize(1);
    }
    /// Adds to the row that is being written.
    void add(int column, double value) { entries_.push_back({column, value}); }
    void end_row() { starts_.push_back(entries_.size()); }

    [[nodiscard]] int count() const { return static_cast<int>(starts_.size()) - 1; }
    [[nodiscard]] std::span<const Entry> operator[](int row) const {
        return std::span(entries_).subspan(starts_[row], starts_[row + 1] - starts_[row]);
    }
    [[nodiscard]] double dot(int row, const Eigen::VectorXd& vector) const {
        double sum = 0;
        for (const auto& [column, value] : (*this)[row]) sum += value * vector[column];
        return sum;
    }
    /// The sum of the sizes of the terms of `dot`.
    [[nodiscard]] double terms(int row, const Eigen::VectorXd& vector) const {
        double sum = 0;
        for (const auto& [column, value] : (*this)[row]) sum += std::abs(value * vector[column]);
        return sum;
    }

    bool operator==(const SparseRows&) const = default;

private:
    std::vector<Entry> entries_;
    std::vector<std::size_t> starts_{0};
};

}  // namespace spinlab
