#include "engine/contacts/rattle.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/model/tolerances.hpp"

namespace spinlab {
namespace {
constexpr int longest_series = 1'000'000;
constexpr int short_series = 50;
/// So few pairs are no crowd, however often they meet.
constexpr std::size_t few_pairs = 3;
/// Among so few contacts, knocks that show signs of an end are followed at any effort.
constexpr std::size_t few_contacts = 8;
/// The effort that one typical time pays for, which is about that of short steps, and how far a rattle may run ahead.
constexpr double affordable_effort = 1000;
constexpr double most_effort = 20'000;

/// About the microseconds that following one change takes. Each of its solves has a part for each contact that slips.
double effort_for(std::size_t contacts) { return std::pow(static_cast<double>(contacts + 6), 2); }

using tolerance::visible;
}  // namespace

void Rattle::wait(double share) {
    effort_ = std::max(effort_ - affordable_effort * share, std::min(effort_, 0.0));
    if (effort_ <= 0 && share >= visible) *this = {};
}

// One change is no rattle, whatever it costs. So a pile that starts at rest is exact.
void Rattle::note(std::size_t contacts) {
    if (++changes_ > 1 && !std::exchange(has_just_knocked_, false)) effort_ += effort_for(contacts);
}

void Rattle::note(std::size_t contacts, const Knock& knock, bool is_first) {
    const bool is_lone = follows_its_own_rebound(knock);
    const auto [last, is_new] = series_.try_emplace(knock.pair);
    const bool dies_away = is_new || knock.speed < last->second.speed * (1 - tolerance::unseen);
    const bool is_plain = series_.size() <= few_pairs && knock.speed > visible * knock.typical_speed;
    last->second = {knock.speed, is_lone};
    ++changes_;
    const bool will_end = is_lone || ((dies_away || is_plain) && contacts <= few_contacts);
    // A further blow in the same instant needs no step, and so is far less effort.
    if (!will_end) effort_ += effort_for(contacts) / (is_first ? 1 : 8);
    has_just_knocked_ = true;
}

void Rattle::allow(int changes, std::size_t contacts) { effort_ -= changes * effort_for(contacts); }

void Rattle::absorb(const Rattle& other) {
    changes_ += other.changes_;
    effort_ += other.effort_;
    series_.insert(other.series_.begin(), other.series_.end());
}

bool Rattle::is_crowd() const { return effort_ > most_effort || changes_ > longest_series; }

bool Rattle::is_long() const { return changes_ > short_series; }

bool Rattle::is_handed_on_by(int pair) const {
    const auto found = series_.find(pair);
    return is_long() && (found == series_.end() || !found->second.is_lone);
}

bool Rattle::follows_its_own_rebound(const Knock& knock) const {
    const auto last = series_.find(knock.pair);
    return last != series_.end() && knock.restitution < 1 &&
           std::abs(knock.speed - knock.restitution * last->second.speed) < visible * knock.speed;
}

double Rattle::least_rebound(const Knock& knock) const {
    return is_long() && !follows_its_own_rebound(knock) ? tolerance::unseen : 0;
}

}  // namespace spinlab
