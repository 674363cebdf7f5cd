#include "scenes/mechanisms/motion/island.hpp"

#include <algorithm>

namespace spinlab::mechanism {
namespace {

constexpr std::size_t bytes_in_chapter = 2'000'000;

bool lasts(const LegResult& leg) { return leg.record && leg.record->path().end > leg.record->path().start; }

}  // namespace

void Island::add(const LegStart& from, const LegResult& leg, std::size_t& spare_bytes) {
    if (!leg.record) return;
    // A leg that could not even start has no motion to show.
    if (lasts(leg) || !leg.gave_up || (!last_ && start == 0)) last_ = leg.record;
    if (chapters_.empty() || chapters_.back().bytes > bytes_in_chapter) {
        if (!chapters_.empty()) close(chapters_.back(), spare_bytes);
        chapters_.push_back(
            {from.situation.frame.t, chapters_.empty() ? nullptr : std::make_unique<const LegStart>(from)});
    }
    Chapter& chapter = chapters_.back();
    ++chapter.leg_count;
    step_count_ += leg.record->path().steps.size();
    if (!lasts(leg)) return;
    chapter.legs.push_back(leg.record);
    chapter.bytes += leg.record->bytes();
}

void Island::close(Chapter& chapter, std::size_t& spare_bytes) {
    if (chapter.first && chapter.bytes > spare_bytes) {
        chapter.legs = Legs();
        return;
    }
    spare_bytes -= std::min(chapter.bytes, spare_bytes);
    chapter.first.reset();
}

std::shared_ptr<const LegRecord> Island::leg_at(double t) const {
    if (t >= last_->path().start) return last_;
    const auto at_time = [&](const Legs& legs) {
        return *std::prev(std::ranges::upper_bound(legs.begin() + 1, legs.end(), t, {},
                                                   [](const auto& leg) { return leg->path().start; }));
    };
    const Chapter& chapter =
        *std::prev(std::ranges::upper_bound(chapters_.begin() + 1, chapters_.end(), t, {}, &Chapter::start));
    if (!chapter.legs.empty()) return at_time(chapter.legs);
    const std::scoped_lock lock(mutex_);
    if (reread_.first != &chapter) {
        Legs legs;
        std::optional<LegStart> next = *chapter.first;
        for (int i = 0; i < chapter.leg_count; ++i) {
            LegResult leg = simulate_leg(assembly_, *next, never);
            if (lasts(leg)) legs.push_back(leg.record);
            next = std::move(leg.next);
        }
        reread_ = {&chapter, std::move(legs)};
    }
    return at_time(reread_.second);
}

}  // namespace spinlab::mechanism
