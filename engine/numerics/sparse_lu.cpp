#include "engine/numerics/sparse_lu.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

namespace spinlab {
namespace {
/// A pivot must be at least this share of the largest entry in its column, or the second share if it is on the
/// diagonal.
constexpr double pivot_share = 0.2;
constexpr double diagonal_share = 0.01;
/// A column whose entries have all shrunk below this is left until last, when the largest goes first.
constexpr double weak_column = 0.1;
/// A planned pivot is given up when it has fallen to the inverse of this share.
constexpr double largest_multiplier = 1000;
}  // namespace

/// An elimination on the scaled matrix that records what it does.
class SparseLu::Planner {
public:
    Planner(SparseLu& lu, const Eigen::VectorXd& row_scales, Eigen::Index columns)
        : lu_(lu),
          row_scales_(row_scales),
          rows_(static_cast<int>(row_scales.size())),
          slots_(static_cast<std::size_t>(rows_ * columns), -1),
          row_counts_(rows_),
          columns_(columns) {}

    int add(int row, int column, double scaled) {
        int& slot = slots_[column * rows_ + row];
        if (slot < 0) {
            slot = static_cast<int>(lu_.values_.size());
            lu_.values_.push_back(0);
            ++row_counts_[row];
            ++columns_[column].count;
        }
        lu_.values_[slot] += scaled;
        return slot;
    }

    void eliminate(double negligible, bool symmetric) {
        for (int column = 0; column < std::ssize(columns_); ++column) measure(column);
        while (const auto column = best_column(negligible, symmetric)) pivot_on(best_row(*column, symmetric), *column);
        for (int column = 0; column < std::ssize(columns_); ++column) {
            if (!columns_[column].done) lu_.unpivoted_.push_back(column);
        }
    }

private:
    struct Column {
        int count = 0;
        double largest = 0;
        bool done = false;
    };

    [[nodiscard]] int slot(int row, int column) const { return slots_[column * rows_ + row]; }
    [[nodiscard]] double size(int row, int column) const {
        return slot(row, column) < 0 ? 0 : std::abs(lu_.values_[slot(row, column)]);
    }
    [[nodiscard]] bool has_good_diagonal(int column) const {
        return size(column, column) >= diagonal_share * columns_[column].largest;
    }

    void measure(int column) {
        double largest = 0;
        for (int row = 0; row < rows_; ++row) largest = std::max(largest, size(row, column));
        columns_[column].largest = largest;
    }

    [[nodiscard]] std::optional<int> best_column(double negligible, bool symmetric) const {
        std::optional<int> best;
        std::pair<int, double> least_cost;
        for (int column = 0; column < std::ssize(columns_); ++column) {
            const auto& [count, largest, done] = columns_[column];
            if (done || !(largest > negligible)) continue;
            const bool is_strong = symmetric ? has_good_diagonal(column) && largest > weak_column * diagonal_share
                                             : largest >= weak_column;
            const auto cost = is_strong ? std::pair<int, double>(0, count) : std::pair(1, -largest);
            if (!best || cost < least_cost) std::tie(best, least_cost) = std::pair(column, cost);
        }
        return best;
    }

    [[nodiscard]] int best_row(int column, bool symmetric) const {
        if (symmetric && has_good_diagonal(column)) return column;
        int best = -1;
        for (int row = 0; row < rows_; ++row) {
            if (size(row, column) < pivot_share * columns_[column].largest) continue;
            if (best < 0 || row_counts_[row] < row_counts_[best]) best = row;
        }
        return best;
    }

    /// Takes an entry out of what is left to eliminate.
    int take(int row, int column) {
        --row_counts_[row];
        --columns_[column].count;
        return std::exchange(slots_[column * rows_ + row], -1);
    }

    void pivot_on(int row, int column) {
        const int pivot = take(row, column);
        columns_[column].done = true;
        const std::size_t first_upper = lu_.upper_.size();
        for (int other = 0; other < std::ssize(columns_); ++other) {
            if (slot(row, other) >= 0) lu_.upper_.push_back({other, take(row, other)});
        }
        const auto uppers = std::span(lu_.upper_).subspan(first_upper);
        for (int below = 0; below < rows_; ++below) {
            if (slot(below, column) < 0) continue;
            const int lower = take(below, column);
            lu_.lower_.push_back({below, lower, largest_multiplier * row_scales_[row] / row_scales_[below]});
            const double multiplier = lu_.values_[lower] / lu_.values_[pivot];
            for (const Upper& upper : uppers)
                lu_.targets_.push_back(add(below, upper.column, -multiplier * lu_.values_[upper.slot]));
        }
        for (const Upper& upper : uppers) measure(upper.column);
        lu_.pivots_.push_back(
            {row, column, pivot, static_cast<int>(lu_.lower_.size()), static_cast<int>(lu_.upper_.size())});
    }

    SparseLu& lu_;
    const Eigen::VectorXd& row_scales_;
    int rows_;
    /// By column and row, of the entries that are left to eliminate, or −1.
    std::vector<int> slots_;
    std::vector<int> row_counts_;
    std::vector<Column> columns_;
};

void SparseLu::plan(std::span<const Entry> entries, const Eigen::VectorXd& row_scales,
                    const Eigen::VectorXd& column_scales, double negligible, bool symmetric) {
    for (std::vector<int>* list : {&slot_of_entry_, &targets_, &unpivoted_}) list->clear();
    pivots_.clear();
    lower_.clear();
    upper_.clear();
    values_.clear();
    Planner planner(*this, row_scales, column_scales.size());
    for (const auto& [row, column, value] : entries)
        slot_of_entry_.push_back(planner.add(row, column, value * row_scales[row] * column_scales[column]));
    planner.eliminate(negligible, symmetric);
}

bool SparseLu::factor(std::span<const Entry> entries) {
    double* const values = values_.data();
    std::ranges::fill(values_, 0);
    for (std::size_t i = 0; i < entries.size(); ++i) values[slot_of_entry_[i]] += entries[i].value;
    const int* target = targets_.data();
    const Lower* lower = lower_.data();
    const Upper* uppers = upper_.data();
    bool is_stable = true;
    for (const Pivot& pivot : pivots_) {
        const double inverse = values[pivot.slot] = 1 / values[pivot.slot];
        const Upper* const uppers_end = upper_.data() + pivot.upper_end;
        for (; lower != lower_.data() + pivot.lower_end; ++lower) {
            const double multiplier = values[lower->slot] *= inverse;
            is_stable &= std::abs(multiplier) <= lower->most;
            for (const Upper* upper = uppers; upper != uppers_end; ++upper)
                values[*target++] -= multiplier * values[upper->slot];
        }
        uppers = uppers_end;
    }
    return is_stable;
}

void SparseLu::solve(Eigen::VectorXd& known, Eigen::VectorXd& unknown) const {
    const double* const values = values_.data();
    const Lower* lower = lower_.data();
    for (const Pivot& pivot : pivots_) {
        const double value = known[pivot.row];
        for (; lower != lower_.data() + pivot.lower_end; ++lower) known[lower->row] -= values[lower->slot] * value;
    }
    for (const int column : unpivoted_) unknown[column] = 0;
    for (std::size_t k = pivots_.size(); k-- > 0;) {
        const Pivot& pivot = pivots_[k];
        double sum = known[pivot.row];
        for (int i = k == 0 ? 0 : pivots_[k - 1].upper_end; i < pivot.upper_end; ++i)
            sum -= values[upper_[i].slot] * unknown[upper_[i].column];
        unknown[pivot.column] = sum * values[pivot.slot];
    }
}

}  // namespace spinlab
