#include "engine/numerics/skyline_cholesky.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace spinlab {
namespace {

using Lists = std::vector<std::vector<int>>;

/// The columns that rows link to `first`, nearest first. They and their rows are marked with `mark`.
std::vector<int> by_distance(int first, const SparseRows& rows, const Lists& rows_of, std::vector<int>& marks,
                             int mark) {
    std::vector<int> order{first};
    marks[first] = mark;
    for (std::size_t i = 0; i < order.size(); ++i) {
        for (const int row : rows_of[order[i]]) {
            if (std::exchange(marks[rows_of.size() + row], mark) == mark) continue;
            for (int k = rows.start(row); k < rows.start(row + 1); ++k) {
                if (std::exchange(marks[rows.column(k)], mark) != mark) order.push_back(rows.column(k));
            }
        }
    }
    return order;
}

double dot(const double* one, const double* other, int from, int to) {
    return Eigen::Map<const Eigen::VectorXd>(one + from, to - from)
        .dot(Eigen::Map<const Eigen::VectorXd>(other + from, to - from));
}

}  // namespace

// This is the reverse Cuthill-McKee order, from a column at the rim of each linked group.
SkylineCholesky::SkylineCholesky(const SparseRows& rows, Eigen::Index size)
    : places_(size), firsts_(size), bases_(size), ordered_(size) {
    Lists rows_of(size);
    for (int row = 0; row < rows.count(); ++row) {
        for (int k = rows.start(row); k < rows.start(row + 1); ++k) rows_of[rows.column(k)].push_back(row);
    }
    std::vector<int> marks(size + rows.count());
    for (int column = 0, next = static_cast<int>(size); column < size; ++column) {
        if (marks[column] != 0) continue;
        const int rim = by_distance(column, rows, rows_of, marks, 1).back();
        for (const int each : by_distance(rim, rows, rows_of, marks, 2)) places_[each] = --next;
    }
}

[[gnu::flatten]] void SkylineCholesky::factor(const Eigen::VectorXd& diagonal, const SparseRows& rows,
                                              std::span<const double> weights) {
    const int size = static_cast<int>(places_.size());
    const auto place = [&](int entry) { return places_[rows.column(entry)]; };
    std::iota(firsts_.begin(), firsts_.end(), 0);
    for (int row = 0; row < rows.count(); ++row) {
        if (weights[row] == 0) continue;
        int first = size;
        for (int k = rows.start(row); k < rows.start(row + 1); ++k) first = std::min(first, place(k));
        for (int k = rows.start(row); k < rows.start(row + 1); ++k)
            firsts_[place(k)] = std::min(firsts_[place(k)], first);
    }
    int count = 0;
    for (int i = 0; i < size; ++i) {
        bases_[i] = count - firsts_[i];
        count += i - firsts_[i] + 1;
    }
    entries_.assign(count, 0);
    for (int column = 0; column < size; ++column) row_at(places_[column])[places_[column]] = diagonal[column];
    for (int row = 0; row < rows.count(); ++row) {
        for (int k = rows.start(row); weights[row] != 0 && k < rows.start(row + 1); ++k) {
            double* const own = row_at(place(k));
            const double weighted = weights[row] * rows.values()[k];
            for (int other = rows.start(row); other < rows.start(row + 1); ++other) {
                if (place(other) <= place(k)) own[place(other)] += weighted * rows.values()[other];
            }
        }
    }

    for (int i = 0; i < size; ++i) {
        double* const own = row_at(i);
        for (int j = firsts_[i]; j < i; ++j)
            own[j] = (own[j] - dot(own, row_at(j), std::max(firsts_[i], firsts_[j]), j)) * row_at(j)[j];
        // Rounding may leave nothing of a pivot that is tiny beside its terms.
        own[i] = 1 / std::sqrt(std::max(own[i] - dot(own, own, firsts_[i], i), 0x1p-50 * own[i]));
    }
}

[[gnu::flatten]] void SkylineCholesky::solve_in_place(Eigen::VectorXd& values) {
    const int size = static_cast<int>(places_.size());
    for (int column = 0; column < size; ++column) ordered_[places_[column]] = values[column];
    for (int i = 0; i < size; ++i)
        ordered_[i] = (ordered_[i] - dot(row_at(i), ordered_.data(), firsts_[i], i)) * row_at(i)[i];
    for (int i = size - 1; i >= 0; --i) {
        const double* const own = row_at(i);
        const double found = ordered_[i] *= own[i];
        for (int j = firsts_[i]; j < i; ++j) ordered_[j] -= found * own[j];
    }
    for (int column = 0; column < size; ++column) values[column] = ordered_[places_[column]];
}

}  // namespace spinlab
