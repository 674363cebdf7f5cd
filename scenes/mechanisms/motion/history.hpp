#pragma once

#include <deque>

#include "scenes/mechanisms/motion/leg_record.hpp"
#include "scenes/run.hpp"

namespace spinlab::mechanism {

/// A phase that is shorter than this many seconds is part of the instant in which the next one begins.
inline constexpr double blink = 2e-11;

/// The events that a gate can wait for.
inline constexpr auto contact_events = std::to_array<std::string_view>(
    {"slip", "roll", "hold", "leave", "land", "bounce", "stick", "slack", "taut", "release", "blow"});

/// What the pairs and the links have done, in the words of events and regimes.
struct History {
    struct Approximation {
        double start = 0;
        double end = 0;
        /// One of the crowd.
        std::string_view body;
    };

    History() = default;
    // Events point into its names.
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    History(History&&) = default;
    History& operator=(History&&) = default;
    ~History() = default;

    /// Ends all stretches, and adds the events of those in which any island is approximate.
    void finish(double end);

    std::deque<std::string> names;
    /// Those of one island are in order.
    std::vector<Event> events;
    /// Of the pairs that ever touched.
    std::map<Pair, ContactHistory> pairs;
    /// Of the links that have friction.
    std::map<std::string_view, ContactHistory> joints;
    std::vector<Approximation> approximations;
};

/// One island's part of a history.
struct Chronicle {
    std::vector<Event> events;
    /// When each phase that lasted began.
    std::vector<double> changes;
};

/// Writes one island's part of a history, leg by leg.
class Chronicler {
public:
    Chronicler(const Assembly& assembly, History& history) : assembly_(assembly), history_(history) {}

    /// A phase in which no time passes counts only at the end of the last leg.
    void add(const LegRecord& leg, bool is_last);
    /// Hands over what it has written.
    [[nodiscard]] Chronicle finish();
    /// Goes on for another island too.
    void absorb(Chronicler& other);

private:
    /// What a pair or a link did in the last phase that lasted, and what it has suffered since.
    struct Record {
        Regime before = Regime::airborne;
        Regime now = Regime::airborne;
        bool struck = false;
        bool rebounded = false;
        bool is_stuck = false;
        bool was_stuck = false;
        /// Its body goes on along the next track.
        bool passes_on = false;
        bool is_rope = false;
    };

    void note(const LegModel& model, const Impact<Large>& impact);
    void observe_links(const LegModel& model, const BasicMode<Large>& mode);
    void follow_phase(const LegRecord& leg, const BasicMode<Large>& mode, double start, double end);
    void observe(const LegRecord& leg, const BasicMode<Large>& mode, double t);
    [[nodiscard]] Regime holds_as(Pair pair) const;
    void report(double t);
    void pass_seams();
    void forget_hop(Record& record, ContactHistory& contact, double t);
    void report_pair(const Record& record, std::string_view name, double t);
    void report_link(const Record& record, std::string_view name, double t, bool is_first);
    void report_friction(const Record& record, std::string_view name, double t);
    void tell(bool happened, double t, std::string_view event, std::string_view part);

    const Assembly& assembly_;
    History& history_;
    std::vector<Event> events_;
    std::vector<double> changes_;
    /// Only the pairs that touch, or have just done so.
    std::map<Pair, Record> pairs_;
    std::map<std::string_view, Record> links_;
    double last_leg_start_ = -1;
    bool has_begun_ = false;
};

[[nodiscard]] Regime regime_at(const ContactHistory& contact, double t);

}  // namespace spinlab::mechanism
