#include "app/lab/fit/interpretations.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "app/lab/analysis/course.hpp"
#include "app/lessons/recording/quantities.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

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

/// What the points of one match say with no model, in SI units.
struct Gist {
    std::string_view unit;
    double range = 0;
    Course course = Course::speeds_up;
    /// From one turn to the next, or else for the middle half of its range.
    double time = 0;
};

Gist gist_of(const Recording& recording, const Match& match) {
    const Series series = series_of(recording, match);
    Gist gist{si_unit_of(match.unit)};
    const Signal signal{series.counted_times(), series.counted_values(), is_position(gist.unit)};
    if (signal.values.empty()) return gist;
    const auto [low, high] = std::ranges::minmax(signal.values);
    gist.range = high - low;
    gist.course = course_of(signal);
    if (const std::optional<double> between = time_between_turns(signal)) {
        gist.time = *between;
        return gist;
    }
    const auto is_midway = [&, middle = (low + high) / 2](double value) {
        return std::abs(value - middle) <= gist.range / 4;
    };
    const double share =
        static_cast<double>(std::max<std::ptrdiff_t>(std::ranges::count_if(signal.values, is_midway), 1)) /
        static_cast<double>(signal.values.size());
    gist.time = share * (signal.times.back() - signal.times.front());
    return gist;
}

bool goes_to_and_fro(const Gist& gist) { return gist.course == Course::swings || gist.course == Course::bounces; }

/// Nothing in a lab is over in a blink, or takes minutes to swing or to gather speed. A wheel may coast on.
bool has_plausible_pace(const Gist& gist) {
    return gist.time > 0.02 && gist.time < (gist.course == Course::slows_down ? 1800
                                            : goes_to_and_fro(gist)           ? 60
                                                                              : 120);
}

/// Nobody films a motion of a few millimetres, or of ten g or a car's speed. No pendulum swings by over a turn, and no
/// spin turns round only after ten.
bool has_plausible_size(const Gist& gist) {
    const bool swings = goes_to_and_fro(gist);
    const double at_ten_g = (swings ? 20 : 400) * gist.time * gist.time;
    if (gist.unit == "m") return gist.range > 0.03 && gist.range < std::min(at_ten_g, 100 * gist.time);
    if (gist.unit == "rad/s" && swings) return gist.range * gist.time < 60;
    return gist.unit == "rad" && gist.range > 0.02 && (gist.range < 7 || !swings);
}

/// Those in which some match passes the test. If there are none, those stay that it `is_kept` for.
void keep_plausible(std::vector<Recording>& recordings, bool (*is_plausible)(const Gist&), const auto& is_kept) {
    std::vector<Recording> plausible;
    std::ranges::copy_if(recordings, std::back_inserter(plausible), [&](const Recording& each) {
        return std::ranges::any_of(each.matches,
                                   [&](const Match& match) { return is_plausible(gist_of(each, match)); });
    });
    if (plausible.empty())
        std::erase_if(recordings, std::not_fn(is_kept));
    else
        recordings = std::move(plausible);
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
    std::vector<Recording> in_units = in_each_unit(recording);
    if (in_units.size() > 1) {
        keep_plausible(in_units, has_plausible_pace,
                       [&](const Recording& each) { return each.time_unit == recording.time_unit; });
        const bool has_place = std::ranges::any_of(
            recording.matches, [](const Match& match) { return is_position(si_unit_of(match.unit)); });
        keep_plausible(in_units, has_plausible_size, [&](const Recording& each) {
            return !has_place || std::ranges::equal(each.matches, recording.matches, {}, &Match::unit, &Match::unit);
        });
    }
    std::vector<Recording> all;
    for (const Recording& each : in_units) add_each_direction(each, all);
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
