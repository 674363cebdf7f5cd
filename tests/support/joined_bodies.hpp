#pragma once

#include "scenes/run.hpp"

namespace spinlab::test {

/// How the joints of a mechanism tie its bodies together at one time, worked out from its file and its events. Bodies
/// go by their numbers.
class JoinedBodies {
public:
    JoinedBodies(const Run& motion, double t);

    /// Also by having stuck, or by way of other bodies.
    [[nodiscard]] bool are_welded(int one, int other) const { return groups_[one] == groups_[other]; }
    /// By a pin or a guide between them, or as moving links on one closed loop of pins.
    [[nodiscard]] bool are_linked(int one, int other) const;

private:
    using Ends = std::pair<int, int>;

    void weld(int one, int other);
    /// The room stands for all that is welded to it.
    [[nodiscard]] int link_of(int body) const;
    [[nodiscard]] bool pins_connect(int from, int to, std::optional<int> without) const;

    /// For each body, a number that all those welded to it share. Welds to the room do not count.
    std::vector<int> groups_;
    std::vector<int> welded_to_room_;
    std::vector<Ends> joints_;
    std::vector<Ends> pins_;
};

}  // namespace spinlab::test
