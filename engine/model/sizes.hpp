#pragma once

// The dynamics is written once, over one of these two descriptions of how large a model is.

#include <array>
#include <bitset>
#include <vector>

#include "engine/model/tolerances.hpp"
#include "engine/numerics/bit_set.hpp"
#include "engine/numerics/vectors.hpp"

namespace spinlab {

inline constexpr int max_frictions = 4;
inline constexpr int max_terminal_events = 2;

/// For the built-in scenes. Everything has a fixed length, so nothing is allocated.
struct Small {
    static constexpr bool is_fixed = true;
    /// A slip in a plane magnifies errors, and these steps are cheap.
    static constexpr double step_error = tolerance::noise / 5;
    using Vector = spinlab::Vector;
    using ByRow = spinlab::ByRow;
    using Packed = PackedState;
    using RowSet = std::bitset<row_capacity>;
    template <typename Item>
    using PerFriction = std::array<Item, max_frictions>;

    /// The length of a vector that has room for this many entries.
    [[nodiscard]] static constexpr Eigen::Index room_for(std::size_t /*count*/) { return capacity; }
    template <typename Item>
    [[nodiscard]] static PerFriction<Item> per_friction(std::size_t /*count*/, const Item& item) {
        return {item, item, item, item};
    }
};

/// For mechanisms. Lengths are set at run time, rows are sparse and may be redundant, and every slip is along a line.
struct Large {
    static constexpr bool is_fixed = false;
    static constexpr double step_error = tolerance::noise;
    using Vector = Eigen::VectorXd;
    using ByRow = Eigen::VectorXd;
    using Packed = Eigen::VectorXd;
    using RowSet = BitSet;
    template <typename Item>
    using PerFriction = std::vector<Item>;

    [[nodiscard]] static Eigen::Index room_for(std::size_t count) { return static_cast<Eigen::Index>(count); }
    template <typename Item>
    [[nodiscard]] static PerFriction<Item> per_friction(std::size_t count, const Item& item) {
        return PerFriction<Item>(count, item);
    }
};

/// With room for this many entries.
template <typename Dense>
[[nodiscard]] Dense zeros(Eigen::Index count) {
    return Dense::Zero(std::max<Eigen::Index>(Dense::SizeAtCompileTime, count));
}

/// Empty, if its length is set at run time.
template <typename Dense>
[[nodiscard]] Dense zero_or_empty() {
    return zeros<Dense>(0);
}

}  // namespace spinlab
