#pragma once

#include <deque>

#include "mechanisms/motion/leg_model.hpp"
#include "scenes/run.hpp"

namespace spinlab::mechanism {

/// The events that a gate can wait for.
inline constexpr auto contact_events = std::to_array<std::string_view>(
    {"slip", "roll", "hold", "leave", "land", "bounce", "stick", "slack", "taut", "release"});

/// What the pairs and the links of an island have done, in the words of events and regimes.
class History {
public:
    History() = default;
    History(const Assembly& assembly, const std::deque<LegTrajectory>& legs);
    // Events point into its names.
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    History(History&&) = default;
    History& operator=(History&&) = default;
    ~History() = default;

    [[nodiscard]] const std::vector<Event>& events() const { return events_; }
    /// Of the pairs that ever touched.
    [[nodiscard]] const std::map<Pair, ContactHistory>& pairs() const { return pairs_; }
    /// Of the pins and guides that have friction.
    [[nodiscard]] const std::map<std::string_view, ContactHistory>& joints() const { return joints_; }
    /// When each phase that lasted began.
    [[nodiscard]] const std::vector<double>& changes() const { return changes_; }

private:
    class Writer;

    std::deque<std::string> names_;
    std::vector<Event> events_;
    std::map<Pair, ContactHistory> pairs_;
    std::map<std::string_view, ContactHistory> joints_;
    std::vector<double> changes_;
};

[[nodiscard]] Regime regime_at(const ContactHistory& contact, double t);

}  // namespace spinlab::mechanism
