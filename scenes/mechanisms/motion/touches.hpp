#pragma once

#include "scenes/mechanisms/motion/situation.hpp"

namespace spinlab::mechanism {

/// The sites whose change has ended the leg before.
struct SiteChange {
    std::optional<Site> met;
    /// It has slid off its feature's end.
    std::optional<Site> left;
};

/// Decides which sites of the situation's pairs own rows in the next leg, and which only graze.
void find_touches(const Assembly& assembly, Situation& situation, const SiteChange& change = {});

/// The site with the other side of the same rod, if its feature is a side of one.
[[nodiscard]] std::optional<Site> other_side(const Assembly& assembly, const Site& site);

}  // namespace spinlab::mechanism
