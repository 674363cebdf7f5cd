#include "engine/numerics/sparse_lu.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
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

/// An elimination on the scaled matrix that records what it does. While all pivots are to be on the diagonal, an entry
/// and its mirror image share one slot.
class SparseLu::Planner : Scratch {
public:
    Planner(SparseLu& lu, const Scales& scales, Pivoting pivoting)
        : Scratch(std::move(lu.scratch_)),
          lu_(lu),
          scales_(scales),
          pivoting_(pivoting),
          rows_(static_cast<int>(scales.rows.size())),
          words_(static_cast<int>(std::max(scales.rows.size(), scales.columns.size())) / 64 + 1) {
        slots.assign(static_cast<std::size_t>(rows_ * scales.columns.size()), -1);
        row_counts.assign(rows_, 0);
        marks.assign((rows_ + scales.columns.size()) * words_, 0);
        columns.assign(scales.columns.size(), {});
        costs.setZero(scales.columns.size());
        for (auto* list : {&lu.products_, &lu.forward_, &lu.backward_}) list->clear();
        lu.loads_.clear();
        lu.pivots_.clear();
        lu.limits_.clear();
        lu.unpivoted_.clear();
        lu.values_.clear();
    }
    ~Planner() { lu_.scratch_ = std::move(static_cast<Scratch&>(*this)); }

    /// False if it needs a pivot that it may not take.
    [[gnu::flatten]] bool eliminate(std::span<const Entry> entries, std::span<const double> values) {
        for (const auto& [row, column, source] : entries) {
            const double scaled = values[source] * scales_.rows[row] * scales_.columns[column];
            lu_.loads_.push_back({add(row, column, scaled), source});
            if (pivoting_ == Pivoting::diagonal_first && row != column)
                lu_.loads_.push_back({add(column, row, scaled), source});
        }
        for (int column = 0; column < std::ssize(columns); ++column) measure(column);
        while (!columns.empty()) {
            const double least = costs.minCoeff();
            if (least >= empty) break;
            const int column = static_cast<int>(std::ranges::find(costs, least) - costs.begin());
            const int row = best_row(column);
            if (shares_slots() && row != column) return false;
            pivot_on(row, column);
        }
        for (int column = 0; column < std::ssize(columns); ++column) {
            if (costs[column] == empty) lu_.unpivoted_.push_back(column);
        }
        return true;
    }

private:
    // A strong column costs the number of its entries. Every other cost lies above those.
    static constexpr double weak = 1e6;
    static constexpr double empty = 1e300;
    static constexpr double done = 2e300;

    [[nodiscard]] bool shares_slots() const { return pivoting_ == Pivoting::only_diagonal; }
    [[nodiscard]] int& slot(int row, int column) { return slots[column * rows_ + row]; }
    [[nodiscard]] double size(int row, int column) {
        return slot(row, column) < 0 ? 0 : std::abs(lu_.values_[slot(row, column)]);
    }
    [[nodiscard]] bool has_good_diagonal(int column) {
        return pivoting_ != Pivoting::only_for_rank && size(column, column) >= diagonal_share * columns[column].largest;
    }

    void flip_marks(int row, int column) {
        marks[row * words_ + column / 64] ^= std::uint64_t{1} << (column % 64);
        marks[(rows_ + column) * words_ + row / 64] ^= std::uint64_t{1} << (row % 64);
    }
    /// `visit` is given the other index of each entry that is left in a row, and may take that entry.
    void for_each_in_row(int row, const auto& visit) const {
        for (int word = 0; word < words_; ++word) {
            for (std::uint64_t bits = marks[row * words_ + word]; bits != 0; bits &= bits - 1)
                visit(64 * word + std::countr_zero(bits));
        }
    }
    void for_each_in_column(int column, const auto& visit) const { for_each_in_row(rows_ + column, visit); }

    int new_slot() {
        lu_.values_.push_back(0);
        return static_cast<int>(lu_.values_.size()) - 1;
    }
    void place(int row, int column, int at) {
        slot(row, column) = at;
        flip_marks(row, column);
        ++row_counts[row];
        ++columns[column].count;
    }
    int add(int row, int column, double scaled) {
        if (slot(row, column) < 0) {
            place(row, column, new_slot());
            if (shares_slots() && row != column) place(column, row, slot(row, column));
        }
        lu_.values_[slot(row, column)] += scaled;
        return slot(row, column);
    }
    /// Takes an entry out of what is left to eliminate.
    int take(int row, int column) {
        flip_marks(row, column);
        --row_counts[row];
        --columns[column].count;
        return std::exchange(slot(row, column), -1);
    }

    void measure(int column) {
        double largest = 0;
        for_each_in_column(column, [&](int row) { largest = std::max(largest, size(row, column)); });
        columns[column].largest = largest;
        const bool is_strong = pivoting_ == Pivoting::only_for_rank
                                   ? largest >= weak_column
                                   : has_good_diagonal(column) && largest > weak_column * diagonal_share;
        costs[column] = !(largest > scales_.negligible) ? empty
                        : is_strong                     ? columns[column].count
                                                        : weak + weak / largest;
    }

    [[nodiscard]] int best_row(int column) {
        if (has_good_diagonal(column)) return column;
        int best = -1;
        for_each_in_column(column, [&](int row) {
            if (size(row, column) < pivot_share * columns[column].largest) return;
            if (best < 0 || row_counts[row] < row_counts[best]) best = row;
        });
        return best;
    }

    /// A slot that gets an entry divided by the pivot.
    int quotient(int entry, int pivot) {
        lu_.products_.push_back({new_slot(), entry, pivot});
        return lu_.products_.back().target;
    }

    void pivot_on(int row, int column) {
        const int pivot = take(row, column);
        costs[column] = done;
        beside.clear();
        below.clear();
        for_each_in_row(row, [&](int other) { beside.push_back({other, take(row, other)}); });
        for_each_in_column(column, [&](int other) { below.push_back({other, take(other, column)}); });
        for (const Neighbour& lower : below) eliminate_from(lower, row, pivot);
        for (const Neighbour& upper : beside) {
            measure(upper.index);
            if (pivoting_ == Pivoting::diagonal_first)
                lu_.backward_.push_back({column, quotient(upper.slot, pivot), upper.index});
        }
        lu_.pivots_.push_back({row, column, pivot, static_cast<int>(lu_.products_.size())});
    }

    void eliminate_from(const Neighbour& lower, int row, int pivot) {
        const bool records = pivoting_ != Pivoting::only_for_rank;
        const double share = lu_.values_[lower.slot] / lu_.values_[pivot];
        const int multiplier = records ? quotient(lower.slot, pivot) : 0;
        for (const Neighbour& upper : beside) {
            if (shares_slots() && upper.index > lower.index) break;
            const int target = add(lower.index, upper.index, -share * lu_.values_[upper.slot]);
            if (records) lu_.products_.push_back({target, multiplier, upper.slot});
        }
        if (!records) return;
        lu_.limits_.push_back({multiplier, largest_multiplier * scales_.rows[row] / scales_.rows[lower.index]});
        lu_.forward_.push_back({lower.index, multiplier, row});
        if (shares_slots()) lu_.backward_.push_back({row, multiplier, lower.index});
    }

    SparseLu& lu_;
    const Scales& scales_;
    Pivoting pivoting_;
    int rows_;
    /// In the marks of one row or column.
    int words_;
};

void SparseLu::find_rank(std::span<const Entry> entries, std::span<const double> values, const Scales& scales) {
    Planner(*this, scales, Pivoting::only_for_rank).eliminate(entries, values);
}

void SparseLu::plan(std::span<const Entry> entries, std::span<const double> values, const Scales& scales) {
    for (const Pivoting pivoting : {Pivoting::only_diagonal, Pivoting::diagonal_first}) {
        if (Planner(*this, scales, pivoting).eliminate(entries, values)) return;
    }
}

bool SparseLu::factor(std::span<const double> given) {
    double* const values = values_.data();
    std::fill_n(values, values_.size(), 0.0);
    for (const auto& [slot, source] : loads_) values[slot] += given[source];
    const Product* product = products_.data();
    for (const Pivot& pivot : pivots_) {
        values[pivot.slot] = -1 / values[pivot.slot];
        for (const Product* const end = products_.data() + pivot.products_end; product != end; ++product)
            values[product->target] -= values[product->slot] * values[product->other];
    }
    return std::ranges::all_of(limits_, [&](const Limit& limit) { return std::abs(values[limit.slot]) <= limit.most; });
}

Determinant SparseLu::determinant() const {
    Determinant product;
    for (const Pivot& pivot : pivots_) product.multiply(1 / values_[pivot.slot]);
    return product;
}

template <typename Value>
[[gnu::flatten]] void SparseLu::solve(std::span<Value> known, std::span<Value> unknown) const {
    const double* const values = values_.data();
    for (const auto& [target, slot, other] : forward_) known[target] -= values[slot] * known[other];
    for (const Pivot& pivot : pivots_) unknown[pivot.column] = -known[pivot.row] * values[pivot.slot];
    std::for_each(backward_.rbegin(), backward_.rend(), [&](const Product& product) {
        unknown[product.target] -= values[product.slot] * unknown[product.other];
    });
}

template void SparseLu::solve(std::span<double>, std::span<double>) const;
template void SparseLu::solve(std::span<Batch>, std::span<Batch>) const;

}  // namespace spinlab
