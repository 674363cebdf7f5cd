#pragma once

#include <memory>
#include <string>
#include "scenes/mechanisms/description/expression.hpp"

namespace spinlab::mechanism {

/// A formula that changes during the run, with where it comes from.
struct LiveFormula {
    Expression expression;
    std::string part;
    std::string key;
    std::string text;
    bool may_be_negative = true;
};

/// A number, or a live formula in its place.
struct Amount {
    double steady = 0;
    std::shared_ptr<const LiveFormula> live;

    [[nodiscard]] bool is_none() const { return !live && steady == 0; }
};

}  // namespace spinlab::mechanism
