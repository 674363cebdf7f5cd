#include "app/explore/solving/problem.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numbers>

#include "app/explore/sweeps/sweep.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "app/lessons/typed/variables.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/run.hpp"

namespace spinlab::solving {
namespace {

Range typed_range(const Setting& free, std::string_view whole, std::string_view ends) {
    if (std::ranges::count(ends, ':') != 1)
        throw InputError(i18n("%1 is not of the form %2", {in_quotes(whole), "NAME=FROM:TO"}));
    const double from = number_for(free.name, ends.substr(0, ends.find(':')), free.unit);
    const double to = number_for(free.name, ends.substr(ends.find(':') + 1), free.unit);
    const Range range{std::max(std::min(from, to), free.limits.low), std::min(std::max(from, to), free.limits.high)};
    if (range.low < range.high) return range;
    throw InputError(
        i18n("%1 leaves no range to search. %2 can be from %3 to %4",
             {in_quotes(whole), free.name, brief(free.limits.low), with_unit(brief(free.limits.high), free.unit)}));
}

Range usual_range(const Problem& problem) {
    const Setting& free = *problem.free;
    const Range slider = is_duration(free) ? Range{0, problem.held.scene().duration} : free.slider;
    const auto allowed = [&](double value) { return std::clamp(value, free.limits.low, free.limits.high); };
    const double present = problem.present();
    const Range range{allowed(std::min(slider.low, present)), allowed(std::max(slider.high, present))};
    return range.low < range.high ? range : Range{allowed(range.low - 1), allowed(range.high + 1)};
}

Range reach_of(const Problem& problem) {
    const Range first = problem.first_range();
    const Range limits = problem.free->limits;
    if (problem.range) return first;
    if (ascii_unit(problem.free->unit) != "deg") return limits;
    // After a whole turn, an angle has nothing new to show.
    return {std::max(limits.low, first.low - 360), std::min(limits.high, first.high + 360)};
}

ValueKind kind_of(const Column& outcome) {
    if (!outcome.words.empty()) return ValueKind::word;
    return outcome.counts ? ValueKind::count : ValueKind::number;
}

Trial trial_with(const Column& outcome, const Cell& cell) {
    if (const auto* word = std::get_if<std::string_view>(&cell))
        return {static_cast<double>(std::ranges::find(outcome.words, *word, &Word::name) - outcome.words.begin())};
    const auto* number = std::get_if<double>(&cell);
    return number && std::isfinite(*number) ? Trial{*number} : Trial{.hole = Hole::empty};
}

Trial trial_of(const Problem& problem, double value, std::optional<std::int64_t> most_effort,
               const std::stop_token& stop) {
    Settings settings = problem.settings_at(value);
    settings.most_effort = most_effort;
    if (settings.refusal()) return {.hole = Hole::impossible};
    const auto motion = settings.scene().run(settings, stop);
    const bool is_dear = most_effort && motion->effort() > *most_effort;
    if (!motion->early_stop().empty())
        return {.hole = is_dear ? Hole::dear : Hole::stopped, .effort = motion->effort()};
    const SweepPoint point = point_of(*motion);
    Trial trial = trial_with(problem.outcome(), point.outcomes.at(problem.outcome_index));
    trial.is_approximate = point.status == PointStatus::approximate;
    trial.effort = motion->effort();
    return trial;
}

}  // namespace

bool can_be_free(const Setting& setting) { return setting.choices.empty() && !setting.whole; }

double wanted_value(const Column& outcome, std::string_view text) {
    if (!outcome.words.empty())
        return static_cast<double>(index_of_name(text, names_of(outcome.words), i18n("%1 cannot be", {outcome.name})));
    if (outcome.unit.starts_with("rad") && ascii_unit(text).find("deg") != std::string::npos)
        return number_for(outcome.name, text, "°" + std::string(outcome.unit.substr(3))) / 180 * std::numbers::pi;
    const double value = number_for(outcome.name, text, outcome.unit);
    if (outcome.counts && value != std::round(value))
        throw InputError(i18n("%1 must be a whole number, not %2", {outcome.name, brief(value, 15)}));
    return value;
}

Problem Problem::typed(const Settings& held, std::string_view free, std::string_view want) {
    const Scene& scene = held.scene();
    const std::size_t sign = free.find('=');
    Problem problem{held, &variable_named(scene, free.substr(0, sign))};
    if (!can_be_free(*problem.free))
        throw InputError(
            i18n("%1 has no values in between, so it cannot be solved for. Sweep it", {problem.free->name}));
    if (sign != std::string_view::npos) problem.range = typed_range(*problem.free, free, free.substr(sign + 1));
    const auto [name, value] = split_assignment(want, "OUTCOME=VALUE");
    problem.outcome_index = index_of_name(name, names_of(scene.outcomes), i18n("%1 has no outcome", {scene.name}));
    problem.wanted = wanted_value(problem.outcome(), value);
    return problem;
}

double Problem::present() const { return is_duration(*free) ? held.duration : held[free->name]; }

Settings Problem::settings_at(double value) const {
    Settings settings = held;
    set_variable(settings, *free, value);
    return settings;
}

Range Problem::first_range() const { return range ? *range : usual_range(*this); }

Findings solve(const Problem& problem, const Progress& progress, const std::stop_token& stop) {
    double trials = 0;
    bool any_possible = false;
    std::mutex turn;
    const auto function = [&](double value, std::optional<std::int64_t> most_effort) {
        const Trial trial = trial_of(problem, value, most_effort, stop);
        if (stop.stop_requested()) throw Cancelled();
        const std::scoped_lock lock(turn);
        any_possible = any_possible || trial.hole != Hole::impossible;
        // How many trials follow the scan is not known beforehand.
        if (progress) progress(1 - std::exp(-++trials / scan_parts));
        return trial;
    };
    const Range first = problem.first_range();
    const Range usual = usual_range(problem);
    Findings findings = find_solutions({.function = function,
                                        .wanted = problem.wanted,
                                        .kind = kind_of(problem.outcome()),
                                        .range = first,
                                        .reach = reach_of(problem),
                                        .usual_size = std::min(first.high - first.low, usual.high - usual.low),
                                        .present = problem.present()});
    if (!any_possible) require_possible(problem.settings_at(std::clamp(problem.present(), first.low, first.high)));
    return findings;
}

}  // namespace spinlab::solving
