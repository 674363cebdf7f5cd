#include "engine/dynamics/sparse_range_space_system.hpp"

#include <Eigen/LU>
#include <algorithm>
#include <numeric>

#include "engine/model/tolerances.hpp"

namespace spinlab {
namespace {

/// Two rows, or one at the very end.
std::span<const int> rows_of_pair(std::span<const int> rows, std::size_t pair) {
    return rows.subspan(2 * pair, std::min<std::size_t>(2, rows.size() - 2 * pair));
}

/// For each pair of rows, the pairs that share a column with it. It is one of them.
std::vector<BitSet> neighbours_of_pairs(const SparseRows& all, std::span<const int> rows, Eigen::Index column_count) {
    const auto for_each_entry = [&](const auto& visit) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            for (int k = all.start(rows[i]); k < all.start(rows[i] + 1); ++k) visit(i / 2, all.column(k));
        }
    };
    std::vector<BitSet> in_column(column_count);
    for_each_entry([&](std::size_t pair, int column) { in_column[column].set(pair); });
    std::vector<BitSet> neighbours((rows.size() + 1) / 2);
    for_each_entry([&](std::size_t pair, int column) { neighbours[pair] |= in_column[column]; });
    return neighbours;
}

/// The pair with the fewest neighbours goes first, and makes all of them each other's. Each is left with those that it
/// had when its turn came.
std::vector<int> order_of_elimination(std::vector<BitSet>& neighbours) {
    std::vector<int> left(neighbours.size());
    std::iota(left.begin(), left.end(), 0);
    std::vector<int> order;
    while (!left.empty()) {
        const int next = *std::ranges::min_element(left, {}, [&](int pair) { return neighbours[pair].count(); });
        std::erase(left, next);
        order.push_back(next);
        for (const int pair : left) {
            if (neighbours[next][pair]) (neighbours[pair] |= neighbours[next]).reset(next);
        }
    }
    return order;
}

}  // namespace

bool SparseRangeSpaceSystem::plan(const SparseMatrices& matrices, std::span<const int> rows,
                                  const Eigen::VectorXd& velocity_sizes) {
    const auto energies = matrices.mass.cwiseProduct(velocity_sizes.cwiseAbs2());
    if (!(energies.minCoeff() > tolerance::well_conditioned * energies.maxCoeff())) return false;
    *this = {};
    mobilities_ = matrices.mass.cwiseInverse();
    for (const double mass : matrices.mass) of_masses_.multiply(mass);

    std::vector<BitSet> neighbours = neighbours_of_pairs(matrices.rows, rows, mobilities_.size());
    const std::vector<int> order = order_of_elimination(neighbours);
    for (const int pair : order) {
        const std::span<const int> own = rows_of_pair(rows, pair);
        add_entries(matrices.rows, own);
        pairs_.push_back({Vector2::Zero(), {own.front(), own.back()}, static_cast<int>(entries_.size())});
    }
    for (int column = 0; column < std::ssize(order); ++column) {
        for (int row = column; row < std::ssize(order); ++row) {
            if (row == column || neighbours[order[column]][order[row]]) add_slot(row, column);
        }
        pairs_[column].slots_end = static_cast<int>(slots_.size());
    }
    return true;
}

void SparseRangeSpaceSystem::add_entries(const SparseRows& all, std::span<const int> rows) {
    const std::ptrdiff_t first = std::ssize(entries_);
    for (int side = 0; side < std::ssize(rows); ++side) {
        for (int k = all.start(rows[side]); k < all.start(rows[side] + 1); ++k) {
            const int column = all.column(k);
            auto entry = std::find_if(entries_.begin() + first, entries_.end(), [&](const Entry& each) {
                return each.column == column && each.presence[side] == 0;
            });
            if (entry == entries_.end()) entry = entries_.insert(entry, {{0, 0}, {0, 0}, {0, 0}, column, {k, k}});
            entry->sources[side] = k;
            entry->presence[side] = 1;
        }
    }
}

void SparseRangeSpaceSystem::add_slot(int row, int column) {
    const auto entries_start = [&](int pair) { return pair == 0 ? 0 : pairs_[pair - 1].entries_end; };
    for (int entry = entries_start(row); entry < pairs_[row].entries_end; ++entry) {
        for (int other = entries_start(column); other < pairs_[column].entries_end; ++other) {
            if (entries_[entry].column == entries_[other].column) terms_.push_back({entry, other});
        }
    }
    for (int start = 0; const Pair& earlier : std::span(pairs_).first(column)) {
        const auto slot_in = [&](int wanted) {
            const auto end = slots_.begin() + earlier.slots_end;
            return static_cast<int>(std::ranges::find(slots_.begin() + start, end, wanted, &Slot::row) -
                                    slots_.begin());
        };
        if (const Update update{slot_in(row), slot_in(column)};
            update.multiplier < earlier.slots_end && update.other < earlier.slots_end)
            updates_.push_back(update);
        start = earlier.slots_end;
    }
    slots_.push_back(
        {Block::Zero(), Block::Zero(), row, static_cast<int>(terms_.size()), static_cast<int>(updates_.size())});
}

[[gnu::flatten]] bool SparseRangeSpaceSystem::factor(std::span<const double> values) {
    const double* const mobilities = mobilities_.data();
    for (Entry& entry : entries_) {
        const Vector2 value = entry.presence.cwiseProduct(Vector2(values[entry.sources[0]], values[entry.sources[1]]));
        entry.value = value;
        entry.per_mass = mobilities[entry.column] * value;
    }
    const Entry* const entries = entries_.data();
    Slot* const slots = slots_.data();
    const Term* const terms = terms_.data();
    const Update* const updates = updates_.data();
    int term = 0;
    int update = 0;
    const auto sum_of_terms = [&](const Slot& slot) {
        Block sum = Block::Zero();
        for (const int end = slot.terms_end; term < end; ++term) {
            const Vector2& value = entries[terms[term].entry].value;
            const Vector2& other = entries[terms[term].other].per_mass;
            sum.col(0) += value * other[0];
            sum.col(1) += value * other[1];
        }
        return sum;
    };
    const auto less_updates = [&](const Slot& slot, Block sum) {
        for (const int end = slot.updates_end; update < end; ++update)
            sum -=
                slots[updates[update].multiplier].quotient.lazyProduct(slots[updates[update].other].value.transpose());
        return sum;
    };
    Slot* slot = slots;
    for (const Pair& pair : pairs_) {
        Block whole = sum_of_terms(*slot);
        if (!pair.is_whole()) whole(1, 1) = 1;
        const Block pivot = slot->value = less_updates(*slot, whole);
        if (!(pivot(0, 0) > tolerance::well_conditioned * whole(0, 0) &&
              pivot.determinant() > tolerance::well_conditioned * whole(1, 1) * pivot(0, 0)))
            return false;
        const Block inverse = slot->quotient = pivot.inverse();
        for (const Slot* const end = slots + pair.slots_end; ++slot != end;) {
            const Block value = slot->value = less_updates(*slot, sum_of_terms(*slot));
            slot->quotient = value.lazyProduct(inverse);
        }
    }
    return true;
}

[[gnu::flatten]] void SparseRangeSpaceSystem::solve(const Eigen::VectorXd& force, const Eigen::VectorXd& bias,
                                                    BasicResponse<Large>& response) {
    const double* const applied = force.data();
    double* const acceleration = response.acceleration.data();
    Pair* const pairs = pairs_.data();
    const Entry* entry = entries_.data();
    for (Pair& pair : pairs_) {
        Vector2 sum(-bias[pair.rows[0]], pair.is_whole() ? -bias[pair.rows[1]] : 0);
        for (const Entry* const end = entries_.data() + pair.entries_end; entry != end; ++entry)
            sum -= entry->per_mass * applied[entry->column];
        pair.force = sum;
    }
    const Slot* slot = slots_.data();
    for (Pair& pair : pairs_) {
        const Vector2 left = pair.force;
        pair.force = slot->quotient * left;
        for (const Slot* const end = slots_.data() + pair.slots_end; ++slot != end;)
            pairs[slot->row].force -= slot->quotient * left;
    }
    response.acceleration = mobilities_.cwiseProduct(force);
    for (auto index = std::ssize(pairs_) - 1; index >= 0; --index) {
        Pair& pair = pairs[index];
        Vector2 sum = pair.force;
        while ((--slot)->row != index) sum -= slot->quotient.transpose() * pairs[slot->row].force;
        pair.force = sum;
        response.force[pair.rows[1]] = sum[1];
        response.force[pair.rows[0]] = sum[0];
        for (const Entry* const first = entries_.data() + (index > 0 ? pairs[index - 1].entries_end : 0);
             entry != first;) {
            --entry;
            acceleration[entry->column] += entry->per_mass.dot(sum);
        }
    }
}

Determinant SparseRangeSpaceSystem::determinant() const {
    Determinant product = of_masses_;
    for (int diagonal = 0; const Pair& pair : pairs_) {
        product.multiply(slots_[diagonal].value.determinant());
        diagonal = pair.slots_end;
    }
    return product;
}

}  // namespace spinlab
