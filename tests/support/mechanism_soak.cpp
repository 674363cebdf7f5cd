#include "tests/support/mechanism_soak.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "app/core/lessons/lesson.hpp"
#include "engine/contacts/mode_choice.hpp"
#include "mechanisms/mechanism_run.hpp"
#include "mechanisms/motion/readings.hpp"
#include "tests/support/random_mechanism.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

using mechanism::Island;
using mechanism::LegTrajectory;
using mechanism::MechanismRun;
using mechanism::model_of;

std::string file_of(const std::vector<std::string>& parts) {
    return fmt::format("format = 2\nduration = 1\n\n[parts]\n{}\n", fmt::join(parts, "\n"));
}

std::unique_ptr<Run> run_parts(const std::vector<std::string>& parts) {
    return run(parse_lesson(file_of(parts), "random.spinlab").settings);
}

/// Evenly spread, and at both sides of the first events.
std::vector<double> times_in(const Run& motion) {
    constexpr int samples = 40;
    std::vector<double> times;
    for (int i = 0; i <= samples; ++i) times.push_back(motion.end() * i / samples);
    for (const Event& event : std::span(motion.events()).first(std::min<std::size_t>(motion.events().size(), 30)))
        times.insert(times.end(), {std::nextafter(event.t, 0.0), event.t});
    std::ranges::sort(times);
    return times;
}

/// What an impact takes from the motion is booked as heat, so one that added energy would make the heat fall.
std::string energy_fault(const Run& motion) {
    const std::vector<double> times = times_in(motion);
    std::vector<Energy> energies;
    double size = 1;
    for (const double t : times) {
        const Energy& now = energies.emplace_back(motion.read(t).energy);
        size = std::max({size, now.kinetic + now.rotational, std::abs(now.potential), now.heat, std::abs(now.work)});
    }
    for (std::size_t i = 1; i < times.size(); ++i) {
        const double error = std::abs(energies[i].total() - energies[0].total()) / size;
        if (!(error <= 1e-9)) return fmt::format("the energy is off by {:.1e} at t = {}", error, times[i]);
        if (energies[i].heat < energies[i - 1].heat - 1e-9 * size) return fmt::format("heat falls at t = {}", times[i]);
    }
    return {};
}

/// The curved track lies more than twice this far below all else.
constexpr double far_below = 9;

bool is_curved(const mechanism::Solid& track) { return track.outline.place_at(0).at.y() < -far_below; }

bool sinks_into_curved(const mechanism::Solid& track, const mechanism::Solid& body,
                       const mechanism::Placement& placement, double depth, bool& has_left) {
    const Vector2 end = track.outline.features.back().end - Vector2::Constant(body.reach + 0.2);
    has_left = has_left || !body.outline.is_round() ||
               (std::abs(placement.centre.x()) > end.x() && placement.centre.y() > end.y());
    return !has_left && std::ranges::any_of(track.outline.features, [&](const mechanism::Feature& piece) {
        const auto near =
            proximity(body.outline.features.front(), placement, piece, mechanism::Placement::of({0, 0}, 0), false);
        return piece.kind != mechanism::Feature::Kind::loop && near.least_margin() >= 0 && near.gap < -depth &&
               near.gap > -0.2;
    });
}

/// A straight track lets through what comes from behind, so it is not judged against a body that has gone round its
/// end.
bool sinks_into(const mechanism::Solid& track, const mechanism::Solid& body, const mechanism::Placement& placement,
                double depth, bool& has_been_behind) {
    const mechanism::TrackPlace start = track.outline.place_at(0);
    has_been_behind = has_been_behind || placement.centre.y() < start.at.y() - far_below / 2 ||
                      placement.centre.y() > start.at.y() + 1.5 * far_below;
    if (is_curved(track)) return sinks_into_curved(track, body, placement, depth, has_been_behind);
    const Vector2 offset = placement.centre - start.at;
    const double half = track.outline.length() / 2;
    const bool is_behind = offset.dot(left_of(start.tangent)) < -depth;
    const bool is_near_an_end = std::abs(offset.dot(start.tangent) - half) > half - body.reach - 0.2;
    has_been_behind = has_been_behind || (is_behind && is_near_an_end);
    return !has_been_behind && (is_behind || cuts_into(track.outline, body.outline, placement, depth));
}

std::string overlap_fault(const MechanismRun& motion) {
    const mechanism::Assembly& assembly = motion.assembly();
    const double depth = 10 * assembly.touching_distance();
    mechanism::Frame frame = model_of(motion.islands().front().legs.front()).situation().frame;
    // A body that has come up through the floor may reach behind a wall that meets it, so the straight tracks count as
    // one.
    std::map<std::pair<bool, int>, bool> has_been_behind;
    for (const double t : times_in(motion)) {
        std::set<mechanism::Pair> excused;
        for (const Island& island : motion.islands()) {
            const LegTrajectory& leg = island.leg_at(t);
            model_of(leg).fill(frame, leg.state_at(t));
            const mechanism::Situation& situation = model_of(leg).situation();
            excused.insert(situation.joined.begin(), situation.joined.end());
            excused.insert(situation.tangled.begin(), situation.tangled.end());
        }
        for (int second = 0; second < std::ssize(assembly.solids); ++second) {
            const mechanism::Solid& other = assembly.solids[second];
            for (int first = 0; first < second && !other.is_track(); ++first) {
                const mechanism::Solid& one = assembly.solids[first];
                const mechanism::Pair pair{first, second};
                const bool overlaps =
                    one.is_track()
                        ? sinks_into(one, other, frame[other.body], depth, has_been_behind[{is_curved(one), second}])
                        : !excused.contains(pair) &&
                              separation(one.outline, frame[one.body], other.outline, frame[other.body]) < -depth;
                if (overlaps) return fmt::format("{} overlaps {} at t = {}", one.name, other.name, t);
            }
        }
    }
    return {};
}

/// The engine must find the motion that enumeration finds.
std::string choice_fault_at(const LegTrajectory& leg, double t) {
    constexpr double most_modes = 300;
    BasicDynamics<Large> dynamics(model_of(leg), leg.structure);
    dynamics.move_to(leg.state_at(t));
    Large::RowSet touching;
    for (const Constraint& constraint : leg.structure.constraints) {
        touching[constraint.row] =
            constraint.one_sided && dynamics.equations().gap[constraint.row] <= 1e-10 * leg.structure.length;
    }
    const auto problem = problem_of_motion(dynamics, touching);
    if (mode_count(problem) > most_modes) return {};
    const auto accelerations = [&](const std::optional<BasicMode<Large>>& mode) {
        return mode && dynamics.solve(*mode) ? dynamics.solution().acceleration : Eigen::VectorXd();
    };
    const Eigen::VectorXd enumerated = accelerations(enumerated_mode(problem));
    const Eigen::VectorXd chosen = accelerations(consistent_mode(problem));
    if (enumerated.size() == chosen.size() && (enumerated - chosen).norm() <= 1e-6 * (10 + enumerated.norm()))
        return {};

    return fmt::format("the choice of contacts differs from enumeration at t = {}", t);
}

std::string choice_fault(const MechanismRun& motion) {
    int left = 12;
    for (const Island& island : motion.islands()) {
        for (const LegTrajectory& leg : island.legs) {
            for (std::size_t i = 0; i < leg.phases.size() && left > 0; ++i) {
                const double t = leg.phases[i].start;
                if (t >= motion.end() || t == (i + 1 < leg.phases.size() ? leg.phases[i + 1].start : leg.end)) continue;
                --left;
                if (std::string fault = choice_fault_at(leg, t); !fault.empty()) return fault;
            }
        }
    }
    return {};
}

std::size_t sites_at_start(const MechanismRun& motion) {
    std::size_t count = 0;
    for (const Island& island : motion.islands()) {
        const mechanism::Situation& situation = model_of(island.legs.front()).situation();
        count += situation.touches.size() + situation.grazes.size() + situation.links.size();
    }
    return count;
}

/// Of the places of the bodies. With `sense` −1, the other run is the mirror image.
double difference(const MechanismRun& one, const Run& other, double t, double sense) {
    double largest = 0;
    for (const mechanism::Solid& solid : one.assembly().solids) {
        if (solid.is_track()) continue;
        const std::string x = solid.name + "_x";
        const std::string y = solid.name + "_y";
        largest = std::max({largest, std::abs(number_at(one, x, t) - sense * number_at(other, x, t)),
                            std::abs(number_at(one, y, t) - number_at(other, y, t))});
    }
    return largest;
}

std::string symmetry_fault(const MechanismRun& motion, std::int64_t seed) {
    std::vector<std::string> parts = random_parts(seed);
    std::ranges::reverse(parts);
    std::rotate(parts.begin(), parts.begin() + seed % std::ssize(parts), parts.end());
    parts.emplace_back(R"(far = { kind = "disc", at = [-150, 150], radius = 0.1, mass = 1 })");
    std::unique_ptr<Run> shuffled = run_parts(parts);
    // By the rules, parts touch at the start within a share of the whole's size, which the far-off body makes larger.
    if (sites_at_start(dynamic_cast<const MechanismRun&>(*shuffled)) > sites_at_start(motion)) {
        parts.pop_back();
        shuffled = run_parts(parts);
    }
    if (const double off = difference(motion, *shuffled, motion.end(), 1); off != 0)
        return fmt::format("another order of the parts, with a far-off body, moves them by {:.1e} m", off);

    // Each impact can magnify rounding, so the mirror image, which rounds differently, is compared up to the twelfth
    // event. The last instants before an early stop can magnify it without bound.
    const double last = motion.early_stop().empty() ? motion.end() : 0.99 * motion.end();
    const double t = motion.events().size() > 12 ? std::min(motion.events()[12].t, last) : last;
    if (const double off = difference(motion, *run_parts(random_parts(seed, true)), t, -1); !(off < 1e-6))
        return fmt::format("the mirror image is {:.1e} m off at t = {}", off, t);
    return {};
}

void soak_mechanism(std::int64_t seed, SoakReport& report) {
    std::unique_ptr<Run> found;
    try {
        found = run_parts(random_parts(seed));
    } catch (const InputError&) {
        ++report.endings["it was refused."];
        return;
    }
    const auto& motion = dynamic_cast<const MechanismRun&>(*found);
    ++report.endings[ending_of_mechanism(motion)];
    for (const std::string& fault : {fault_of_mechanism(motion), symmetry_fault(motion, seed)}) {
        if (!fault.empty()) report.faults.push_back(fmt::format("seed {}: {}", seed, fault));
    }
}

}  // namespace

std::string fault_of_mechanism(const Run& run) {
    const auto& motion = dynamic_cast<const MechanismRun&>(run);
    std::string fault = energy_fault(motion);
    if (fault.empty()) fault = overlap_fault(motion);
    return fault.empty() ? choice_fault(motion) : fault;
}

std::string energy_fault_of_mechanism(const Run& run) { return energy_fault(run); }

std::string ending_of_mechanism(const Run& run) {
    std::string ending = ending_of(run);
    // The names of bodies would make each of these a reason of its own.
    if (ending.starts_with("nothing determines")) return "nothing determines how a massless body moves.";
    if (ending.find("infinitely fast") != std::string::npos)
        return "a massless body would have to move infinitely fast.";
    return ending;
}

std::string random_mechanism_text(std::int64_t seed) { return file_of(random_parts(seed)); }

SoakReport soak_mechanisms(std::int64_t first, std::int64_t last) {
    SoakReport report;
    for (std::int64_t seed = first; seed < last; ++seed) {
        try {
            soak_mechanism(seed, report);
        } catch (const std::exception& error) {
            report.faults.push_back(fmt::format("seed {}: {}", seed, error.what()));
        }
    }
    return report;
}

}  // namespace spinlab::test
