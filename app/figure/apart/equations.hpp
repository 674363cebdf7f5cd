#pragma once

#include <array>
#include <span>
#include "app/figure/page/subject.hpp"

namespace spinlab::figure {

/// Both are in the markup of labels. The symbols start with the direction that counts as positive.
struct Equation {
    std::string symbols;
    std::string numbers;
};

/// Writes one body's equations of motion in the same form all through a run. Each counts as positive the way in which
/// the body first speeds up, and one in which it seldom does ends in 0 while it does not.
class Equations {
public:
    Equations(std::span<const Sample> samples, std::size_t body);

    [[nodiscard]] std::vector<Equation> at(const Picture& picture) const;

private:
    std::size_t body_;
    /// For each row of the balances, the first acceleration that is not zero: off a slope, and on one.
    std::array<std::array<Vector3, 6>, 2> first_rates_;
};

}  // namespace spinlab::figure
