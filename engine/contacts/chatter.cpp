#include "engine/contacts/chatter.hpp"

#include <algorithm>
#include <cmath>

#include "engine/model/tolerances.hpp"

namespace spinlab {
namespace {
constexpr int least_jolts = 50;
constexpr int least_handovers = 4;
constexpr int patience = 200;
constexpr int jolts_per_decade = 50;
}  // namespace

void Chatter::wait(double share) {
    if (share <= tolerance::quick_succession) return;
    if (is_stubborn()) head_start_ += jolts_per_decade;
    if (share > 1) head_start_ = 0;
    jolts_ = head_start_;
    handovers_ = 0;
}

void Chatter::note(bool is_handover) {
    ++jolts_;
    if (is_handover) ++handovers_;
}

double Chatter::least_rebound() const {
    if (jolts_ < least_jolts || handovers_ < least_handovers) return 0;
    const double decades = std::clamp(static_cast<double>(jolts_ - patience) / jolts_per_decade, 0.0, 9.0);
    return std::min(tolerance::first_least_rebound * std::pow(10, decades), tolerance::last_least_rebound);
}

bool Chatter::is_stubborn() const { return jolts_ > patience && handovers_ >= least_handovers; }

}  // namespace spinlab
