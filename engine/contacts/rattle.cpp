#include "engine/contacts/rattle.hpp"

#include <algorithm>
#include <cmath>

#include "engine/model/tolerances.hpp"

namespace spinlab {
namespace {
constexpr int longest_series = 1'000'000;
constexpr int short_series = 50;
/// So few pairs are no crowd, however often they meet.
constexpr std::size_t few_pairs = 3;
/// The effort that one typical time pays for, and how far a rattle may run ahead of that.
constexpr double affordable_effort = 300;
constexpr double most_effort = 3000;
/// The share of the typical time or speed that a class could just see.
constexpr double visible = 1e-2;
}  // namespace

void Rattle::wait(double share) {
    effort_ = std::max(effort_ - affordable_effort * share, 0.0);
    if (effort_ > 0 || share < visible) return;
    changes_ = 0;
    speeds_.clear();
}

void Rattle::note(double effort) {
    ++changes_;
    effort_ += effort;
}

void Rattle::note(double effort, const Knock& knock) {
    const auto [last, is_new] = speeds_.try_emplace(knock.pair);
    const bool dies_away = is_new || knock.speed < last->second * (1 - tolerance::unseen_hop);
    const bool is_plain = speeds_.size() <= few_pairs && knock.speed > visible * knock.typical_speed;
    last->second = knock.speed;
    note(dies_away || is_plain ? 0 : effort);
}

void Rattle::absorb(const Rattle& other) {
    changes_ += other.changes_;
    effort_ += other.effort_;
    speeds_.insert(other.speeds_.begin(), other.speeds_.end());
}

bool Rattle::is_crowd() const { return effort_ > most_effort || changes_ > longest_series; }

bool Rattle::is_long() const { return changes_ > short_series; }

double Rattle::least_rebound(const Knock& knock) const {
    const auto last = speeds_.find(knock.pair);
    const bool is_lone = last != speeds_.end() && knock.restitution < 1 &&
                         std::abs(knock.speed - knock.restitution * last->second) < visible * knock.speed;
    return is_lone || !is_long() ? 0 : tolerance::unseen_hop;
}

}  // namespace spinlab
