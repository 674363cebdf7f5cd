#include "scenes/run.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "engine/dynamics/simulate.hpp"
#include "scenes/text.hpp"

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

Run::Run(Settings settings, const std::vector<std::shared_ptr<const Model>>& models, const std::stop_token& stop)
    : settings_(std::move(settings)) {
    double first_failure = settings_.duration;
    parts_.reserve(models.size());
    for (const auto& model : models) {
        const Trajectory& part = parts_.emplace_back(simulate(model, settings_.duration, stop));
        end_ = std::max(end_, part.end);
        events_.insert(events_.end(), part.events.begin(), part.events.end());
        if (part.ending != Ending::duration_reached && part.ending != Ending::mark_reached &&
            part.end <= first_failure) {
            failure_ = part.ending;
            first_failure = part.end;
        }
    }
    end_ = std::min(end_, first_failure);
    std::erase_if(events_, [&](const Event& event) { return event.t > end_; });
    if (parts_.size() > 1) std::ranges::stable_sort(events_, {}, &Event::t);
}

std::string Run::early_stop() const {
    const auto stopped = [&](const std::string& reason) {
        return i18n("The run stops at t = %1 s: %2", {brief(end_), reason});
    };
    switch (failure_) {
        case Ending::no_consistent_mode:
            return stopped(i18n(
                "rigid bodies with Coulomb friction have no consistent motion from here on (Painlevé's paradox)."));
        case Ending::unresolved:
            return stopped(i18n("the motion from here on cannot be computed to the usual accuracy."));
        case Ending::too_many_events:
            return stopped(i18n("it has reached the limit of %1 events.", {brief(max_events)}));
        case Ending::too_many_steps:
            return stopped(i18n("it has reached the limit of %1 steps.", {brief(max_steps)}));
        case Ending::cancelled:
            return stopped(i18n("it was cancelled."));
        case Ending::duration_reached:
        case Ending::mark_reached:
            break;
    }
    return {};
}

std::optional<double> Run::time_of(std::string_view event, std::string_view part) const {
    const auto found = std::ranges::find_if(
        events_, [&](const Event& each) { return each.name == event && (part.empty() || each.part == part); });
    return found == events_.end() ? std::nullopt : std::optional(found->t);
}

Regime Run::regime(const Mode& mode) const {
    const Grip grip = mode.frictions.front().grip;
    if (scene().holding == Regime::free || grip == Grip::holding) return scene().holding;
    return grip == Grip::slipping ? Regime::slipping : Regime::airborne;
}

std::vector<Stretch> Run::stretches(const Trajectory& part) const {
    std::vector<Stretch> found;
    const double last = std::min(part.end, end_);
    for (const Trajectory::Phase& phase : part.phases) {
        const Regime next = regime(phase.mode);
        if (!found.empty() && (found.back().regime == next || phase.start > last)) continue;
        if (!found.empty()) found.back().end = phase.start;
        found.push_back({phase.start, last, next});
    }
    return found;
}

std::vector<double> Run::times_to_draw(const Trajectory& part, double at_least) const {
    constexpr std::size_t most_phases = 1000;
    const double last = std::min(part.end, end_);
    const auto count = static_cast<std::size_t>(
        std::clamp(std::max(3 * static_cast<double>(part.steps.size()), at_least), 160.0, 6000.0));
    std::vector<double> times;
    for (std::size_t i = 0; i < count; ++i) times.push_back(last * static_cast<double>(i) / static_cast<double>(count));
    // A short phase, such as a skid before a long roll, gets points of its own.
    for (std::size_t i = 1; i < std::min(part.phases.size(), most_phases) && part.phases[i].start <= last; ++i) {
        const double start = part.phases[i - 1].start;
        const double end = part.phases[i].start;
        const int extra = i < 20 && end - start > 1e-4 * last ? 16 : 2;
        for (int k = 1; k < extra; ++k) times.push_back(start + (end - start) * k / extra);
        times.insert(times.end(), {std::nextafter(end, 0.0), end});
    }
    times.push_back(last);
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

std::vector<TrackPoint> Run::track(const Trajectory& part, const std::function<Vector3(const State&, double t)>& place,
                                   double least_points) const {
    std::vector<TrackPoint> points;
    for (const double t : times_to_draw(part, least_points))
        points.push_back({place(part.state_at(t), t), regime(part.mode_at(t))});
    return points;
}

std::vector<Cell> Run::row(double t) const {
    auto [cells, energy] = read(t);
    cells.insert(cells.begin(), t);
    cells.insert(cells.end(), {energy.kinetic, energy.rotational, energy.potential, energy.heat, energy.work});
    return cells;
}

std::unique_ptr<Run> run(const Settings& settings, const std::stop_token& stop) {
    if (const auto refused = settings.refusal()) throw std::invalid_argument(refused->reason);
    if (!settings.scene().moves()) throw std::invalid_argument("nothing moves in this scene");
    return settings.scene().run(settings, stop);
}

}  // namespace spinlab
