#pragma once

#include <deque>

#include "scenes/mechanisms/motion/history.hpp"
#include "scenes/mechanisms/motion/leg.hpp"

namespace spinlab::mechanism {

/// The motion of some bodies, for as long as they come near no others.
///
/// Its legs are kept in chapters. Once a run has used up its memory, a chapter keeps only its start, and is computed
/// again when it is read.
class Island {
public:
    /// The assembly must outlive it.
    Island(const Assembly& assembly, const Situation& first)
        : bodies(first.bodies), start(first.frame.t), assembly_(assembly) {}

    /// Adds the leg that has gone on from `from`, and takes what it keeps from `spare_bytes`.
    void add(const LegStart& from, const LegResult& leg, std::size_t& spare_bytes);

    [[nodiscard]] bool has_legs() const { return last_ != nullptr; }
    [[nodiscard]] std::shared_ptr<const LegRecord> leg_at(double t) const;
    [[nodiscard]] std::size_t step_count() const { return step_count_; }

    /// In rising order.
    std::vector<int> bodies;
    double start = 0;
    /// When it became part of a larger one.
    double end = never;
    Chronicle chronicle;

private:
    using Legs = std::vector<std::shared_ptr<const LegRecord>>;
    struct Chapter {
        double start = 0;
        /// Null once its legs are sure to be kept.
        std::unique_ptr<const LegStart> first;
        Legs legs;
        /// With those in which no time passes, which are not kept.
        int leg_count = 0;
        std::size_t bytes = 0;
    };

    static void close(Chapter& chapter, std::size_t& spare_bytes);

    const Assembly& assembly_;
    std::vector<Chapter> chapters_;
    std::shared_ptr<const LegRecord> last_;
    std::size_t step_count_ = 0;
    mutable std::mutex mutex_;
    /// The chapter that was last computed again.
    mutable std::pair<const Chapter*, Legs> reread_;
};

}  // namespace spinlab::mechanism
