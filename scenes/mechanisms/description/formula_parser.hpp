#pragma once

// A run must end its steps at the kinks of a formula, so it needs the formula's tree and not only its value.

#include <optional>
#include <string_view>
#include "scenes/mechanisms/description/expression.hpp"

namespace spinlab::mechanism {

/// A number, or a part of a formula that changes during the run.
struct Term {
    double value = 0;
    /// Among the nodes, if it is live.
    std::optional<int> node;
    /// It has `rad`, `deg` or an inverse function in it, so whoever wrote it knows the unit of angles.
    bool states_angle = false;
};

/// Works out all that is steady, and adds the rest to `nodes`. `operands` has a term for each token that is a name but
/// no function's. An InputError says why a formula cannot be read.
[[nodiscard]] Term parse_formula(std::string_view formula, std::span<const std::string_view> tokens,
                                 std::span<const std::optional<Term>> operands, std::vector<Expression::Node>& nodes);

}  // namespace spinlab::mechanism
