#include "app/explore/solving/remarks.hpp"

#include <numbers>
#include <set>
#include <span>

#include "app/lessons/typed/variables.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/run.hpp"

namespace spinlab::solving {
namespace {

class Remarks {
public:
    Remarks(const Problem& problem, const Findings& findings, Wording wording)
        : problem_(problem),
          findings_(findings),
          by_name_(wording == Wording::names),
          free_(by_name_ ? problem.free->name : label_of(*problem.free)),
          outcome_(by_name_ ? problem.outcome().name : in_quotes(problem.outcome().label)),
          goal_(outcome_ + " = " + value(problem.wanted)) {}

    std::vector<std::string> all() {
        on_answers();
        for (const Root& solution : first_few(findings_.solutions)) on_stretch(solution);
        for (const Jump& jump : first_few(findings_.jumps)) {
            say(i18n("At %1 = %2, %3 jumps from %4 to %5. That is no solution.",
                     {free_, argument(jump.at), outcome_, value(jump.before), value(jump.after)}));
        }
        if (findings_.solutions.empty()) on_failure();
        on_motion();
        if (const auto stopped = findings_.holes.find(Hole::stopped); stopped != findings_.holes.end()) {
            say(i18n("Some runs stop early, and may hide a solution, as at %1 = %2: %3",
                     {free_, argument(stopped->second), run(problem_.settings_at(stopped->second))->early_stop()}));
        }
        if (findings_.answers().empty() && (findings_.has_tired || findings_.holes.contains(Hole::dear)))
            on_dear_runs();
        if (!findings_.complete)
            say(i18n("%1 changes too often for every solution to be found. Search a smaller range.", {outcome_}));
        return sentences_;
    }

private:
    template <typename Item>
    [[nodiscard]] std::span<const Item> first_few(const std::vector<Item>& items) const {
        return std::span(items).first(std::min<std::size_t>(items.size(), by_name_ ? 20 : 4));
    }

    [[nodiscard]] std::string number(double amount, std::string_view unit) const {
        return with_unit(brief(amount, by_name_ ? 10 : 6), unit);
    }
    [[nodiscard]] std::string argument(double x) const { return number(x, problem_.free->unit); }
    [[nodiscard]] std::string value(double amount) const {
        const Column& outcome = problem_.outcome();
        if (!by_name_ && outcome.unit == "rad") return number(amount * 180 / std::numbers::pi, "°");
        if (outcome.words.empty()) return number(amount, outcome.unit);
        const Word& word = outcome.words.at(static_cast<std::size_t>(amount));
        return by_name_ ? word.name : word.label;
    }

    void say(std::string sentence) { sentences_.push_back(std::move(sentence)); }

    void on_answers() {
        const std::vector<double> answers = findings_.answers();
        const Range first = problem_.first_range();
        const Range searched = findings_.searched;
        if (!answers.empty() && (searched.low < first.low || searched.high > first.high)) {
            say(i18n(
                "Nothing was found for %1 from %2 to %3, so the search was widened to run from %4 to %5.",
                {free_, argument(first.low), argument(first.high), argument(searched.low), argument(searched.high)}));
        }
        if (findings_.solutions.empty() && findings_.holes.contains(Hole::dear)) {
            say(i18n("No solution was found: none of the values of %1 that were tried, from %2 to %3, gives %4.",
                     {free_, argument(searched.low), argument(searched.high), goal_}));
        } else if (findings_.solutions.empty()) {
            say(i18n("There is no solution: no value of %1 from %2 to %3 gives %4.",
                     {free_, argument(searched.low), argument(searched.high), goal_}));
        } else if (answers.empty()) {
            say(i18n("There is no single solution, and no boundary."));
        } else if (answers.size() > 1) {
            std::string list;
            for (const double x : first_few(answers)) list += (list.empty() ? "" : "; ") + argument(x);
            if (first_few(answers).size() < answers.size()) list += "; …";
            say(i18n("There is more than one solution. These %1 were found: %2 = %3.",
                     {std::to_string(answers.size()), free_, list}));
        }
    }

    void on_stretch(const Root& solution) {
        if (solution.stretch.low == solution.stretch.high) return;
        const std::string low = argument(solution.stretch.low);
        const std::string high = argument(solution.stretch.high);
        if (solution.low_is_edge == solution.high_is_edge)
            say(i18n("%1 holds for every %2 from %3 to %4.", {goal_, free_, low, high}));
        else if (solution.low_is_edge)
            say(i18n("%1 holds for %2 = %3 and above, at least up to %4.", {goal_, free_, low, high}));
        else
            say(i18n("%1 holds for %2 = %3 and below, at least down to %4.", {goal_, free_, high, low}));
    }

    /// The arguments whose runs the findings rest on.
    [[nodiscard]] std::vector<double> telling_arguments() const {
        std::vector<double> arguments = findings_.answers();
        if (!arguments.empty()) return arguments;
        for (const Root& solution : findings_.solutions)
            arguments.push_back(std::clamp(problem_.present(), solution.stretch.low, solution.stretch.high));
        if (arguments.empty() && findings_.nearest) arguments.push_back(findings_.nearest->first);
        if (arguments.empty())
            arguments.push_back(std::clamp(problem_.present(), findings_.searched.low, findings_.searched.high));
        return arguments;
    }

    void on_motion() {
        const std::vector<double> arguments = telling_arguments();
        std::set<std::string> gists;
        bool has_told_approximation = false;
        for (const double x : first_few(arguments)) {
            const Settings settings = problem_.settings_at(x);
            if (settings.refusal()) continue;
            const auto motion = run(settings);
            has_told_approximation = has_told_approximation || motion->time_of(approximate_event).has_value();
            for (const std::string& warning : motion->warnings()) {
                if (gists.insert(gist_of(warning)).second) say(i18n("At %1 = %2: %3", {free_, argument(x), warning}));
            }
        }
        if (!findings_.approximate || has_told_approximation) return;
        const double x = *findings_.approximate;
        say(i18n("Some runs are approximate, and may hide a solution, as at %1 = %2: %3",
                 {free_, argument(x), run(problem_.settings_at(x))->approximation()}));
    }

    void on_dear_runs() {
        const auto dear = findings_.holes.find(Hole::dear);
        const double example = dear == findings_.holes.end() ? findings_.searched.high : dear->second;
        say(
            i18n("Far outside its slider, as at %1 = %2, runs take too long to try them all. To search there, first "
                 "set it to such a value.",
                 {free_, argument(example)}));
    }

    void on_failure() {
        if (findings_.nearest && problem_.outcome().words.empty() && findings_.jumps.empty()) {
            say(i18n("The nearest is %1, at %2 = %3.",
                     {value(findings_.nearest->second), free_, argument(findings_.nearest->first)}));
        }
        if (const auto empty = findings_.holes.find(Hole::empty); empty != findings_.holes.end()) {
            say(i18n("In some runs %1 has no value, as at %2 = %3. A longer duration may give it one.",
                     {outcome_, free_, argument(empty->second)}));
        }
        if (const auto impossible = findings_.holes.find(Hole::impossible); impossible != findings_.holes.end()) {
            const Refusal refusal = problem_.settings_at(impossible->second).refusal().value_or(Refusal{});
            say(i18n("Some values are impossible, such as %1 = %2: %3",
                     {free_, argument(impossible->second), refusal.reason}));
        }
    }

    const Problem& problem_;
    const Findings& findings_;
    bool by_name_;
    std::string free_;
    std::string outcome_;
    std::string goal_;
    std::vector<std::string> sentences_;
};

}  // namespace

std::string label_of(const Setting& variable) {
    return in_quotes(is_duration(variable) ? i18n("duration") : variable.label_or_symbol());
}

std::vector<std::string> remarks_on(const Problem& problem, const Findings& findings, Wording wording) {
    return Remarks(problem, findings, wording).all();
}

}  // namespace spinlab::solving
