#include "scenes/mechanisms/motion/leg_supervisor.hpp"

#include <algorithm>

#include "scenes/mechanisms/motion/encounters.hpp"
#include "scenes/mechanisms/motion/readings.hpp"

namespace spinlab::mechanism {
namespace {

/// In a long rattle a value may pass its limit by more, so that the rows do not change back and forth.
constexpr double wide_wavering = 0.3;

double leeway_in(const Situation& situation) {
    return (situation.rattle.is_long() ? wide_wavering : wavering) * situation.touching;
}

}  // namespace

LegSupervisor::LegSupervisor(const LegModel& model, std::span<GateWatch> gates)
    : model_(model), gates_(gates), boundaries_(boundaries_of(model)), any_state_(model.first_state()) {
    const Assembly& assembly = model.assembly();
    const Situation& situation = model.situation();
    const double touching = situation.touching;
    const double leeway = leeway_in(situation);
    for (const Touch& touch : situation.touches) {
        const Meeting meeting(assembly, touch.site);
        const Proximity near = meeting.in(situation.frame);
        std::vector<Limit>& limits = sites_.emplace_back(WatchedSite{touch.site}).limits;
        for (std::size_t k = 0; k < near.margins.size(); ++k) {
            if (near.margins[k] == Proximity::unbounded) continue;
            // A point in a hollow corner needs both faces, and cannot slide off either.
            const bool is_hollow = k < 2 && meeting.feature.junctions[k] == Junction::concave;
            const double level = std::min(near.margins[k] - leeway, is_hollow ? -2 * touching : 0);
            limits.push_back({k, level, 1, !is_hollow});
        }
        // The rows of a polygon that has flown off are costly to follow, and of no use.
        const Solid& body =
            meeting.vertex_solid.is_track() || meeting.vertex.is_whole ? meeting.solid : meeting.vertex_solid;
        if (!body.is_track() && !body.outline.is_round()) limits.push_back({{}, body.reach / 5, -1});
    }
    for (const IdleTouch& idle : situation.idle_touches) {
        const auto twin = other_side(assembly, idle.site);
        if (twin && std::ranges::count(situation.touches, *twin, &Touch::site) > 0) continue;
        const Proximity near = Meeting(assembly, idle.site).in(situation.frame);
        std::vector<Limit>& limits = sites_.emplace_back(WatchedSite{idle.site}).limits;
        // The share is not round, so that no number of these limits adds up to just the touching distance.
        limits = {{{}, near.gap - 0.47 * touching, 1}, {{}, near.gap + 2 * touching, -1}};
        for (std::size_t k = 0; k < near.margins.size(); ++k) {
            if (near.margins[k] <= touching)
                limits.insert(limits.end(),
                              {{k, near.margins[k] - 2 * touching, 1}, {k, near.margins[k] + 2 * touching, -1}});
        }
    }
}

std::optional<double> LegSupervisor::interruption(const LegStep& step, const BasicMode<Large>& mode, double reach) {
    handover_ = {};
    if (needs_other_rows(model_, mode)) return end_ = 0;
    const StepMotion motion(model_, step);
    reach_ = reach;
    end_.reset();
    if (reach > 0) {
        watch_sites(motion);
        watch_boundaries(motion);
        watch_formulas(step);
        if (!end_ && reach < step.length) let_corners_pass(motion, mode);
    }
    // What meets in the very instant of another event must take part in it, but shows only a little later.
    const double until = end_.value_or(reach);
    const auto encounter = first_encounter(motion, std::min(step.length, 2 * until));
    if (encounter && encounter->offset <= until * (1 + 1e-10)) {
        // A point that slides into a wall at the very end of its floor still needs that floor for the impact.
        const auto still_bears = [&](const Touch& touch) {
            return touch.site == handover_.sites.left && (mode.closed[touch.row] || mode.locked[touch.row]);
        };
        if (encounter->offset < until || std::ranges::any_of(model_.situation().touches, still_bears)) handover_ = {};
        handover_.sites.met = encounter->site;
        end_ = std::min(encounter->offset, until);
    }
    return end_;
}

void LegSupervisor::watch(const std::function<double(double)>& value, const StepSamples& samples,
                          const Handover& handover) {
    const auto offset = may_cross(samples) ? first_crossing(value, samples, reach_) : std::nullopt;
    if (!offset || (end_ && *end_ <= *offset)) return;
    end_ = offset;
    handover_ = handover;
}

void LegSupervisor::watch_sites(const StepMotion& motion) {
    for (const auto& [site, limits] : sites_) {
        if (limits.empty()) continue;
        const Meeting meeting(model_.assembly(), site);
        std::array<Proximity, last_sample + 1> nears;
        for (int i = 0; i <= last_sample; ++i) nears[i] = motion.proximity(meeting, sample_offset(i, reach_));
        for (const Limit& limit : limits) {
            const auto room_left = [&](const Proximity& near) {
                return limit.side * ((limit.margin ? near.margins[*limit.margin] : near.gap) - limit.level);
            };
            StepSamples samples;
            std::ranges::transform(nears, samples.begin(), room_left);
            const auto value = [&](double offset) { return room_left(motion.proximity(meeting, offset)); };
            watch(std::cref(value), samples, {{.left = limit.is_end ? std::optional(site) : std::nullopt}});
        }
    }
}

// As a block slides off a table, its rear corner comes down on the top in the very instant in which it passes the edge.
// That is no impact, whichever of the two the rounding puts first.
void LegSupervisor::let_corners_pass(const StepMotion& motion, const BasicMode<Large>& mode) {
    const double tie = wavering * model_.situation().touching;
    for (const Touch& touch : model_.situation().touches) {
        const Meeting meeting(model_.assembly(), touch.site);
        if (mode.closed[touch.row] || mode.locked[touch.row] || !meeting.vertex.is_sharp()) continue;
        const Proximity now = motion.proximity(meeting, reach_);
        for (const int end : {0, 1}) {
            if (now.margins[end] > tie || meeting.feature.junctions[end] < Junction::convex ||
                motion.proximity(meeting, reach_ * 0.99).margins[end] < now.margins[end] + tie)
                continue;
            end_ = reach_;
            handover_ = {{.left = touch.site}};
        }
    }
}

void LegSupervisor::watch_boundaries(const StepMotion& motion) {
    if (boundaries_.empty()) return;
    Frame frame;
    const auto visit = [&](double offset) {
        any_state_ = motion.state(offset, std::move(any_state_));
        model_.fill(frame, any_state_);
    };
    std::vector<StepSamples> samples(boundaries_.size());
    for (int i = 0; i <= last_sample; ++i) {
        visit(sample_offset(i, reach_));
        for (std::size_t k = 0; k < samples.size(); ++k) samples[k][i] = boundaries_[k].room_left(frame, any_state_.q);
    }
    for (std::size_t k = 0; const Boundary& boundary : boundaries_) {
        const auto value = [&](double offset) {
            visit(offset);
            return boundary.room_left(frame, any_state_.q);
        };
        watch(std::cref(value), samples[k++], boundary.handover);
    }
}

SmoothFormula::Path LegSupervisor::path_of(int formula, const LegStep& step) {
    return [this, formula, &step](double offset, std::span<double> inputs) {
        any_state_.unpack(step.at(offset));
        Frame frame;
        model_.fill(frame, any_state_);
        model_.live().read_inputs(formula, frame, inputs);
    };
}

bool LegSupervisor::is_too_long(const LegStep& step) {
    const LiveFormulas& live = model_.live();
    for (int i = 0; i < live.count() && step.length > tolerance::felt * model_.layout().typical_time(); ++i) {
        if (live[i].needs_watching() && live[i].hides_something(path_of(i, step), step.length)) return true;
    }
    return false;
}

void LegSupervisor::watch_formulas(const LegStep& step) {
    const LiveFormulas& live = model_.live();
    for (int i = 0; i < live.count(); ++i) {
        const auto offset = live[i].needs_watching() ? live[i].first_kink(path_of(i, step), reach_) : std::nullopt;
        if (!offset || (end_ && *end_ <= *offset)) continue;
        end_ = offset;
        handover_ = {.is_at_kink = true};
    }
}

bool LegSupervisor::goes_on_after(const LegTrajectory& trajectory, double taken) {
    if (gates_.empty()) return true;
    const std::size_t index = trajectory.steps.size() - 1;
    const double t = trajectory.steps[index].start;
    const BasicMode<Large>& mode = trajectory.phases.back().mode;
    const auto snapshot = [&](double offset, bool with_forces) -> LegSnapshot {
        trajectory.steps.read_state(index, offset, any_state_);
        if (!with_forces) return without_forces(model_, any_state_, t + offset, mode);
        if (!dynamics_) dynamics_.emplace(model_, model_.layout());
        dynamics_->move_to(any_state_);
        return snapshot_of(*dynamics_, mode, t + offset);
    };
    return follow_gates(gates_, model_, std::cref(snapshot), t, taken);
}

}  // namespace spinlab::mechanism
