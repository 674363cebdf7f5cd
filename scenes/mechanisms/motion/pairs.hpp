#pragma once

#include "scenes/mechanisms/assembly/assembly.hpp"

namespace spinlab::mechanism {

struct Situation;

/// Which solids of an island can touch, given the joints that act.
struct Pairs {
    /// A corner or a point that lies on the pin between two bodies that a `contact` makes meet.
    struct Hinge {
        Pair pair;
        int solid = 0;
        int vertex = 0;

        bool operator==(const Hinge&) const = default;
    };

    std::vector<Pair> meeting;
    std::vector<Pair> joined;
    /// They overlap, as a joint has allowed, and meet only once they are clear of each other.
    std::vector<Pair> tangled;
    std::vector<Hinge> hinges;

    /// The separation above which a tangled pair is clear, in touching distances. A hinge keeps it from being positive.
    [[nodiscard]] double clearance(Pair pair) const;
};

[[nodiscard]] Pairs find_pairs(const Assembly& assembly, const Situation& situation);

/// Why a `contact` can never act, as the end of a sentence. Empty if it can.
[[nodiscard]] std::string why_idle(const Assembly& assembly, Pair contact);

}  // namespace spinlab::mechanism
