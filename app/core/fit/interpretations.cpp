#include "app/core/fit/interpretations.hpp"

#include <algorithm>
#include <bit>

#include "app/core/lab/course.hpp"
#include "app/core/lab/quantities.hpp"
#include "language/text.hpp"
#include "language/typed_text.hpp"

namespace spinlab {
namespace {

/// With `other` in place of the `base` in every guessed unit, so that a position and its velocity change together.
Recording with_base_unit(Recording recording, std::string_view base, std::string_view other) {
    for (Match& match : recording.matches) {
        const std::string_view si = si_unit_of(match.unit);
        if (!match.unit_is_guessed || is_in_pixels(match.unit) || si.substr(0, si.find('/')) != base) continue;
        match.choose_unit(std::string(other) + std::string(si.substr(base.size())));
        match.unit_is_guessed = true;
    }
    return recording;
}

/// Only units that lab tools really write without naming them.
std::vector<Recording> in_each_unit(const Recording& recording) {
    std::vector<Recording> all{recording};
    const auto add = [&](const Recording& candidate) {
        const auto is_known = [&](const Recording& known) { return has_same_units(known, candidate); };
        if (std::ranges::none_of(all, is_known)) all.push_back(candidate);
    };
    for (const std::string_view length : {"m", "cm", "mm"}) {
        for (const std::string_view angle : {"rad", "°"})
            add(with_base_unit(with_base_unit(recording, "m", length), "rad", angle));
    }
    // No experiment is over in a few milliseconds.
    constexpr double shortest_in_ms = 50;
    if (!recording.time_unit_is_guessed || is_in_frames(recording.time_unit) ||
        recording.stretch.high - recording.stretch.low < shortest_in_ms)
        return all;
    for (Recording each : std::vector(all)) {
        for (const std::string_view unit : {"s", "ms", "µs"}) {
            if (unit == "µs" && recording.stretch.high - recording.stretch.low < 1000 * shortest_in_ms) continue;
            each.time_unit = unit;
            add(each);
        }
    }
    return all;
}

/// Nobody films a motion of a few millimetres or one as fast as a car, and no pendulum swings by over a turn.
bool is_plausible(const Recording& recording) {
    const auto suits = [&](const Match& match) {
        const Series series = series_of(recording, match);
        const Signal signal{series.counted_times(), series.counted_values()};
        if (signal.values.empty()) return true;
        const double range = std::ranges::max(signal.values) - std::ranges::min(signal.values);
        if (si_unit_of(match.unit) == "m")
            return range > 0.03 && range < 50 * (signal.times.back() - signal.times.front());
        return range > 0.02 && (range < 7 || turning_times(signal).size() < 2);
    };
    std::vector<Match> places = recording.matches;
    std::erase_if(places, [](const Match& match) { return !is_position(si_unit_of(match.unit)); });
    return places.empty() || std::ranges::any_of(places, suits);
}

void add_each_direction(Recording recording, std::vector<Recording>& all) {
    std::vector<Match*> open;
    for (Match& match : recording.matches) {
        if (match.direction_is_guessed) open.push_back(&match);
    }
    constexpr std::size_t most_open = 6;
    open.resize(std::min(open.size(), most_open));
    // A distance along a line has no sign of its own, so there the proposal is the natural one.
    unsigned natural = 0;
    for (std::size_t i = 0; i < open.size(); ++i) natural |= open[i]->data.with && open[i]->reversed ? 1U << i : 0;
    for (unsigned turned = 0; turned < 1U << open.size(); ++turned) {
        // Of many columns, one is turned round, or two, as a position and its velocity are, or all.
        if (std::popcount(turned) > 2 && std::popcount(turned) < std::ssize(open)) continue;
        for (std::size_t i = 0; i < open.size(); ++i) {
            open[i]->choose_direction(((natural ^ turned) >> i & 1) != 0);
            open[i]->direction_is_guessed = true;
        }
        all.push_back(recording);
    }
}

}  // namespace

std::vector<Recording> interpretations_of(const Recording& recording) {
    std::vector<Recording> all;
    for (const Recording& each : in_each_unit(recording)) {
        if (all.empty() || is_plausible(each)) add_each_direction(each, all);
    }
    return all;
}

bool has_same_units(const Recording& one, const Recording& other) {
    return one.time_unit == other.time_unit &&
           std::ranges::equal(one.matches, other.matches, {}, &Match::unit, &Match::unit);
}

std::string difference_between(const Recording& one, const Recording& other) {
    const Table& table = *other.table;
    std::vector<std::string> phrases;
    if (one.time_unit != other.time_unit)
        phrases.push_back(i18n("%1 in %2", {in_quotes(table.columns[other.time].name), other.time_unit}));
    for (std::size_t i = 0; const Match& match : other.matches) {
        const Match& before = one.matches[i++];
        const std::string name = in_quotes(name_of(table, match.data));
        if (match.unit != before.unit) phrases.push_back(i18n("%1 in %2", {name, match.unit}));
        if (match.reversed != before.reversed)
            phrases.push_back(match.reversed ? i18n("%1 reversed", {name}) : i18n("%1 not reversed", {name}));
    }
    return listed(std::vector<std::string_view>(phrases.begin(), phrases.end()));
}

}  // namespace spinlab
