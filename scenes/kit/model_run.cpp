#include "scenes/kit/model_run.hpp"

#include <algorithm>

#include "engine/motion/simulate.hpp"

namespace spinlab::kit {

ModelRun::ModelRun(Settings settings, const std::vector<std::shared_ptr<const Model>>& models,
                   const std::stop_token& stop)
    : Run(std::move(settings)) {
    const double duration = this->settings().duration;
    const std::int64_t most_steps =
        std::min<std::int64_t>(this->settings().most_effort.value_or(max_steps) + 1, max_steps);
    const Leg<Small> leg{.end = duration, .most_steps = static_cast<std::size_t>(most_steps)};
    std::int64_t effort = 0;
    double last_end = 0;
    double first_failure = duration;
    std::string failure;
    std::vector<Event> events;
    motions_.reserve(models.size());
    for (const auto& model : models) {
        const Trajectory& motion = motions_.emplace_back(simulate<Small>(model, leg, stop));
        effort += static_cast<std::int64_t>(motion.steps.size());
        last_end = std::max(last_end, motion.end);
        events.insert(events.end(), motion.events.begin(), motion.events.end());
        if (std::string reason = reason_for(motion.ending); !reason.empty() && motion.end <= first_failure) {
            failure = std::move(reason);
            first_failure = motion.end;
        }
    }
    conclude(std::min(last_end, first_failure), std::move(events), std::move(failure), effort);
}

std::vector<Stretch> ModelRun::stretches(const Trajectory& motion, std::string_view contact) const {
    std::vector<Stretch> found;
    const double last = std::min(motion.end, end());
    for (const Trajectory::Phase& phase : motion.phases) {
        const Regime next = motion.regime(contact, phase.mode);
        if (!found.empty() && (found.back().regime == next || phase.start > last)) continue;
        if (!found.empty()) found.back().end = phase.start;
        found.push_back({phase.start, last, next});
    }
    return found;
}

std::optional<double> ModelRun::roll_time() const {
    const Stretch last = stretches(motion(), motion().structure.frictions.front().part).back();
    return last.regime == Regime::rolling ? std::optional(last.start) : std::nullopt;
}

std::vector<ContactHistory> ModelRun::contacts() const {
    std::vector<ContactHistory> all;
    for (const Trajectory& motion : motions_) {
        for (const Friction& friction : motion.structure.frictions) {
            if (friction.holds_as != Regime::free)
                all.push_back({friction.part, friction.holds_as, stretches(motion, friction.part)});
        }
    }
    return all;
}

std::vector<double> ModelRun::times_for(const Trajectory& motion, double at_least) const {
    std::vector<double> changes(motion.phases.size());
    std::ranges::transform(motion.phases, changes.begin(), &Trajectory::Phase::start);
    return drawing_times(std::min(motion.end, end()), motion.steps.size(), changes, at_least);
}

std::vector<double> ModelRun::times_to_draw() const {
    std::vector<double> times{end()};
    for (const Trajectory& motion : motions_) std::ranges::copy(times_for(motion), std::back_inserter(times));
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

std::vector<double> ModelRun::column_ends() const {
    std::vector<double> ends(motions_.size());
    std::ranges::transform(motions_, ends.begin(),
                           [&](const Trajectory& motion) { return std::min(motion.end, end()); });
    return ends;
}

std::vector<TrackPoint> ModelRun::track(const Trajectory& motion, std::string_view contact,
                                        const std::function<Vector3(const State&, double t)>& place,
                                        double least_points) const {
    std::vector<TrackPoint> points;
    for (const double t : times_for(motion, least_points))
        points.push_back({place(motion.state_at(t), t), motion.regime(contact, motion.mode_at(t)), t});
    return points;
}

}  // namespace spinlab::kit
