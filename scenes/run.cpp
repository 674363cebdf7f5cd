#include "scenes/run.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <stdexcept>

#include "scenes/language/text.hpp"

namespace spinlab {

Colour colour_of(Regime regime) {
    switch (regime) {
        case Regime::slipping:
            return Colour::red;
        case Regime::rolling:
        case Regime::holding:
            return Colour::blue;
        case Regime::airborne:
            return Colour::grey;
        case Regime::free:
            break;
    }
    return Colour::teal;
}

void Run::conclude(double end, std::vector<Event> events, std::string failure, std::int64_t effort) {
    effort_ = effort;
    end_ = end;
    events_ = std::move(events);
    failure_ = std::move(failure);
    std::erase_if(events_, [&](const Event& event) { return event.t > end_; });
    if (!std::ranges::is_sorted(events_, {}, &Event::t)) std::ranges::stable_sort(events_, {}, &Event::t);
}

std::string Run::early_stop() const {
    return failure_.empty() ? std::string() : i18n("The run stops at t = %1 s: %2", {brief(end_), failure_});
}

std::vector<Range> Run::approximate_stretches() const {
    std::vector<Range> stretches;
    // Crowds that do not touch each other may be approximate at the same time.
    int crowds = 0;
    for (const Event& event : events_) {
        if (event.name == approximate_event && crowds++ == 0) {
            if (stretches.empty() || stretches.back().high < event.t) stretches.push_back({event.t, end_});
            stretches.back().high = end_;
        } else if (event.name == exact_event && crowds > 0 && --crowds == 0) {
            stretches.back().high = event.t;
        }
    }
    return stretches;
}

std::string Run::approximation() const {
    const std::vector<Range> stretches = approximate_stretches();
    if (stretches.empty()) return {};
    // A short stretch late in a run needs more digits, or it would seem to end as it starts.
    const Range whole{stretches.front().low, stretches.back().high};
    int digits = 4;
    while (digits < 12 && whole.low < whole.high && brief(whole.low, digits) == brief(whole.high, digits)) ++digits;
    const std::string from = brief(whole.low, digits);
    const std::string to = brief(whole.high, digits);
    if (stretches.size() == 1) {
        return i18n(
            "From t = %1 s to %2 s the motion is approximate: it is followed in short steps, as happens when many "
            "contacts rattle together.",
            {from, to});
    }
    double total = 0;
    for (const Range& stretch : stretches) total += stretch.high - stretch.low;
    return i18n(
        "In %1 stretches between t = %2 s and %3 s, for %4 s in all, the motion is approximate: it is followed in "
        "short steps, as happens when many contacts rattle together.",
        {std::to_string(stretches.size()), from, to, brief(total, 3)});
}

std::vector<std::string> Run::warnings() const {
    std::vector<std::string> all = caveats_of(*this);
    if (std::string sentence = approximation(); !sentence.empty()) all.push_back(std::move(sentence));
    return all;
}

std::vector<std::string> caveats_of(const Run& run) {
    const std::string caveat = run.caveat();
    std::vector<std::string> lines;
    for (std::size_t start = 0; start < caveat.size();) {
        const std::size_t end = std::min(caveat.find('\n', start), caveat.size());
        if (end > start) lines.push_back(caveat.substr(start, end - start));
        start = end + 1;
    }
    return lines;
}

std::string gist_of(const std::string& warning) {
    std::istringstream words(warning);
    std::string gist;
    for (std::string word; words >> word;) {
        if (word.find_first_of("-0123456789") != 0) gist += word + ' ';
    }
    return gist;
}

std::string reason_for(Ending ending) {
    switch (ending) {
        case Ending::no_consistent_mode:
            return i18n(
                "rigid bodies with Coulomb friction have no consistent motion from here on (Painlevé's paradox).");
        case Ending::undetermined:
        case Ending::crowded:
        case Ending::unresolved:
            return i18n("the motion from here on cannot be computed to the usual accuracy.");
        case Ending::too_many_events:
            return i18n("it has reached the limit of %1 events.", {brief(max_events)});
        case Ending::too_many_steps:
            return i18n("it has reached the limit of %1 steps.", {brief(max_steps)});
        case Ending::cancelled:
            return i18n("it was cancelled.");
        case Ending::duration_reached:
        case Ending::terminal_event:
        case Ending::interrupted:
            break;
    }
    return {};
}

std::optional<double> Run::time_of(std::string_view event, std::string_view part) const {
    const auto found = std::ranges::find_if(
        events_, [&](const Event& each) { return each.name == event && (part.empty() || each.part == part); });
    return found == events_.end() ? std::nullopt : std::optional(found->t);
}

std::vector<double> drawing_times(double end, std::size_t steps, std::span<const double> changes, double at_least) {
    constexpr std::size_t most_phases = 1000;
    const auto count =
        static_cast<std::size_t>(std::clamp(std::max(3 * static_cast<double>(steps), at_least), 160.0, 6000.0));
    std::vector<double> times;
    for (std::size_t i = 0; i < count; ++i) times.push_back(end * static_cast<double>(i) / static_cast<double>(count));
    // A short phase, such as a skid before a long roll, gets points of its own.
    for (std::size_t i = 1; i < std::min(changes.size(), most_phases) && changes[i] <= end; ++i) {
        const double span = changes[i] - changes[i - 1];
        const int extra = i < 20 && span > 1e-4 * end ? 16 : 2;
        for (int k = 1; k < extra; ++k) times.push_back(changes[i - 1] + span * k / extra);
        times.insert(times.end(), {std::nextafter(changes[i], 0.0), changes[i]});
    }
    times.push_back(end);
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

std::vector<Cell> Run::row(double t) const {
    auto [cells, energy] = read(t);
    cells.insert(cells.begin(), t);
    cells.insert(cells.end(), {energy.kinetic, energy.rotational, energy.potential, energy.heat, energy.work});
    return cells;
}

std::unique_ptr<Run> run(const Settings& settings, const std::stop_token& stop) {
    if (const auto refused = settings.refusal()) throw std::invalid_argument(refused->reason);
    return settings.scene().run(settings, stop);
}

}  // namespace spinlab
