#include "mechanisms/motion/leg_supervisor.hpp"

#include <algorithm>

#include "mechanisms/motion/encounters.hpp"
#include "mechanisms/motion/readings.hpp"

namespace spinlab::mechanism {
namespace {

/// A value that starts on its limit may pass it by this share of the touching distance, which is above its errors.
constexpr double wavering = 3e-3;
/// In a stubborn chatter it may pass it by more, so that the rows do not change back and forth.
constexpr double wide_wavering = 0.3;

double leeway_in(const Situation& situation) {
    return (situation.chatter.is_stubborn() ? wide_wavering : wavering) * situation.touching;
}

}  // namespace

LegSupervisor::LegSupervisor(const LegModel& model, std::span<GateWatch> gates)
    : model_(model),
      gates_(gates),
      links_(model.situation().links),
      structure_(model.structure()),
      any_state_(structure_.gather<Large>(&Coordinate::start)) {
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
        const Solid& body = meeting.knob_solid.is_track() || meeting.knob.is_whole ? meeting.solid : meeting.knob_solid;
        if (!body.is_track() && !body.outline.is_round()) limits.push_back({{}, body.reach / 5, -1});
    }
    for (const Graze& graze : situation.grazes) {
        const auto twin = other_side(assembly, graze.site);
        if (twin && std::ranges::count(situation.touches, *twin, &Touch::site) > 0) continue;
        const Proximity near = Meeting(assembly, graze.site).in(situation.frame);
        std::vector<Limit>& limits = sites_.emplace_back(WatchedSite{graze.site}).limits;
        // The share is not round, so that no number of these limits adds up to just the touching distance.
        limits = {{{}, near.gap - 0.47 * touching, 1}, {{}, near.gap + 2 * touching, -1}};
        for (std::size_t k = 0; k < near.margins.size(); ++k) {
            if (near.margins[k] <= touching)
                limits.insert(limits.end(),
                              {{k, near.margins[k] - 2 * touching, 1}, {k, near.margins[k] + 2 * touching, -1}});
        }
    }
}

std::optional<double> LegSupervisor::interruption(const LegStep& step, const BasicMode<Large>& mode, double t,
                                                  double reach) {
    handover_ = {};
    if (std::ranges::any_of(links_, [&](LinkInLeg& each) { return each.acts && each.link->adapt(each.state, mode); }))
        return 0;
    const StepMotion motion(model_, step);
    reach_ = reach;
    end_.reset();
    if (reach > 0) {
        watch_sites(motion);
        watch_loops_and_links(motion);
        if (!end_ && reach < step.length) let_corners_pass(motion, mode);
    }
    // What meets in the very instant of another event must take part in it, but shows only a little later.
    const double until = end_.value_or(reach);
    const auto encounter = first_encounter(motion, std::min(step.length, 2 * until));
    if (encounter && encounter->offset <= until * (1 + 1e-10)) {
        // A point that slides into a wall at the very end of its floor still needs that floor for the impact.
        const auto still_bears = [&](const Touch& touch) {
            return touch.site == handover_.sites.left && mode.closed[touch.row];
        };
        if (encounter->offset < until || std::ranges::any_of(model_.situation().touches, still_bears)) handover_ = {};
        handover_.sites.met = encounter->site;
        end_ = std::min(encounter->offset, until);
    }
    follow_gates(motion, mode, t);
    return end_;
}

void LegSupervisor::watch(const std::function<double(double)>& value, const StepSamples& samples,
                          const Handover& handover) {
    const auto offset = may_cross(samples) ? first_crossing(value, samples, reach_) : std::nullopt;
    if (!offset || (end_ && *end_ <= *offset)) return;
    end_ = offset;
    handover_ = handover;
}

void LegSupervisor::watch(const std::function<double(double)>& value, const Handover& handover) {
    StepSamples samples;
    for (int i = 0; i <= last_sample; ++i) samples[i] = value(sample_offset(i, reach_));
    watch(value, samples, handover);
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
        if (mode.closed[touch.row] || meeting.knob.radius > 0) continue;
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

void LegSupervisor::watch_loops_and_links(const StepMotion& motion) {
    const Assembly& assembly = model_.assembly();
    const Situation& situation = model_.situation();
    for (std::size_t i = 0; const LoopPlace& place : situation.loops) {
        const Feature& loop = assembly.solids[place.track].outline.features[place.feature];
        const Solid& solid = assembly.solid_of(place.body);
        const Vector2 middle = solid.outline.is_round() ? solid.outline.features.front().centre : Vector2::Zero();
        const auto ahead = [&](const Placement& placement) {
            return place.side * (placement.in_room(middle) - loop.centre).dot(loop.start_tangent);
        };
        const double level = std::min(ahead(situation.frame[place.body]) - wavering * situation.touching, 0.0);
        watch([&](double offset) { return ahead(motion.placement(solid, offset)) - level; }, {.loop = i++});
    }
    for (const auto& [first, second] : situation.tangled) {
        const Solid& one = assembly.solids[first];
        const Solid& other = assembly.solids[second];
        const auto overlap = [&](double offset) {
            return 2 * situation.touching - separation(one.outline, motion.placement(one, offset), other.outline,
                                                       motion.placement(other, offset));
        };
        watch(overlap, {});
    }
    for (std::size_t i = 0; i < links_.size(); ++i) {
        const LinkInLeg& each = links_[i];
        if (!each.acts || !each.link->can_end) continue;
        const auto room_left = [&](double offset) {
            const BasicState<Large> state = motion.state(offset, any_state_);
            Frame frame;
            model_.fill(frame, state);
            return each.link->leeway({frame, each.state, state.q});
        };
        watch(room_left, {.link = i});
    }
}

void LegSupervisor::follow_gates(const StepMotion& motion, const BasicMode<Large>& mode, double t) {
    const Assembly& assembly = model_.assembly();
    for (GateWatch& watch : gates_) {
        if (watch.time()) continue;
        const std::size_t column = *watch.gate().column;
        const bool with_forces = needs_forces(assembly, column);
        if (with_forces && !dynamics_) dynamics_.emplace(model_, structure_);
        std::vector<Cell> row = empty_row(assembly);
        LegSnapshot now{any_state_,
                        {Eigen::VectorXd::Zero(any_state_.u.size()), Eigen::VectorXd::Zero(model_.row_count())},
                        t,
                        {},
                        mode};
        const auto value = [&](double offset) {
            static_cast<BasicState<Large>&>(now) = motion.state(offset, any_state_);
            if (with_forces) {
                dynamics_->move_to(now);
                now = snapshot_of(*dynamics_, mode, t + offset);
            }
            row[column] = column == 0 ? t + offset : column + total_count >= row.size() ? Cell(0.0) : Cell();
            read_island(model_, now, row);
            const auto* number = std::get_if<double>(&row[column]);
            return number ? *number : std::nan("");
        };
        watch.follow(std::cref(value), t, end_.value_or(reach_));
        if (watch.time() && watch.gate().ends) end_ = end_.value_or(reach_);
    }
}

}  // namespace spinlab::mechanism
