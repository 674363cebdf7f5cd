#pragma once

// Several contacts can hand small impacts to each other without end, and a perfectly elastic one can rattle for ever.
// Such a chain is finished with no restitution, as gently as will do: the longer it goes on, the faster a row must part
// for that to count. One contact that bounces alone needs none of this, since its rebounds shrink by a steady factor.

namespace spinlab {

/// Counts the jolts that follow each other quickly: impacts, and changes from one model to the next.
class Chatter {
public:
    /// Nothing has happened for this share of the typical time.
    void wait(double share);
    /// It is a handover unless it only repeats the jolt before it, with some loss.
    void note(bool is_handover);

    /// As a share of a row's typical rate.
    [[nodiscard]] double least_rebound() const;
    /// It has outlasted the gentlest means of ending it.
    [[nodiscard]] bool is_stubborn() const;

private:
    int jolts_ = 0;
    int handovers_ = 0;
    /// How many jolts the next chatter starts with, since those before it came back after they were ended.
    int head_start_ = 0;
};

}  // namespace spinlab
