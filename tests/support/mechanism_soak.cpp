#include "tests/support/mechanism_soak.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "app/lessons/lesson.hpp"
#include "tests/support/overlap_fault.hpp"
#include "tests/support/random_crowd.hpp"
#include "tests/support/random_mechanism.hpp"
#include "tests/support/run_samples.hpp"

namespace spinlab::test {
namespace {

using PartsOfSeed = std::vector<std::string> (*)(std::uint64_t seed, bool mirrored);

std::string file_of(const std::vector<std::string>& parts) {
    return fmt::format("format = 2\nduration = 1\n\n[parts]\n{}\n", fmt::join(parts, "\n"));
}

std::unique_ptr<Run> run_parts(const std::vector<std::string>& parts) {
    return run(parse_lesson(file_of(parts), "random.spinlab").settings);
}

bool stop_mentions(const Run& motion, std::string_view words) {
    return motion.early_stop().find(words) != std::string::npos;
}

/// A stop is allowed for two reasons, and only if the mechanism has what the message blames.
std::string stop_fault(const Run& motion) {
    const mechanism::Assembly& assembly = assembly_of(motion);
    bool has_motor = std::ranges::any_of(assembly.links, [](const auto& link) { return link->motor.has_value(); });
    bool has_massless_body = false;
    for (const mechanism::Solid& solid : assembly.solids) {
        has_motor |= solid.motor.has_value();
        has_massless_body |= !solid.is_track() && assembly.bodies[solid.body].lacks_inertia();
    }
    const bool is_allowed =
        (has_motor && stop_mentions(motion, "motor")) || (has_massless_body && stop_mentions(motion, "no mass"));
    return is_allowed ? std::string() : motion.early_stop();
}

std::string stretch_fault(const Run& motion) {
    std::string_view last = "exact";
    for (const Event& event : motion.events()) {
        if (event.name != "approximate" && event.name != "exact") continue;
        if (std::exchange(last, event.name) == event.name)
            return fmt::format("the event {} comes out of turn at t = {}", event.name, event.t);
    }
    return {};
}

/// Of the places of the bodies. With `sense` −1, the other run is the mirror image.
double difference(const Run& one, const Run& other, double t, double sense) {
    const auto own = placements_at(one, t);
    const auto others = placements_at(other, t);
    const auto& other_solids = assembly_of(other).solids;
    double largest = 0;
    for (const mechanism::Solid& solid : assembly_of(one).solids) {
        const Vector2& twin = others[std::ranges::find(other_solids, solid.name, &mechanism::Solid::name)->body].centre;
        largest = std::max(largest, (own[solid.body].centre - Vector2(sense * twin.x(), twin.y())).norm());
    }
    return largest;
}

std::string order_fault(const Run& motion, std::vector<std::string> parts, std::int64_t seed) {
    std::ranges::reverse(parts);
    std::rotate(parts.begin(), parts.begin() + seed % std::ssize(parts), parts.end());
    parts.emplace_back(R"(far = { kind = "disc", at = [-150, 150], radius = 0.1, mass = 1 })");
    const double off = difference(motion, *run_parts(parts), motion.end(), 1);
    if (off == 0) return {};
    return fmt::format("another order of the parts, with a far-off body, moves them by {:.1e} m", off);
}

// Each impact can magnify rounding, so the mirror image, which rounds differently, is compared up to the twelfth event.
// The last instants before an early stop can magnify it without bound.
std::string mirror_fault(const Run& motion, const Run& image) {
    double t = motion.early_stop().empty() ? motion.end() : 0.99 * motion.end();
    if (motion.events().size() > 12) t = std::min(t, motion.events()[12].t);
    for (const Run* each : {&motion, &image}) {
        if (const auto approximate = each->time_of("approximate")) t = std::min(t, std::nextafter(*approximate, 0.0));
    }
    const double off = difference(motion, image, t, -1);
    return off < 1e-6 ? std::string() : fmt::format("the mirror image is {:.1e} m off at t = {}", off, t);
}

std::string duration_fault(const Run& motion, double duration) {
    Settings settings = motion.settings();
    settings.duration = duration;
    const auto shorter = run(settings);
    if (shorter->end() != std::min(duration, motion.end()))
        return fmt::format("a run of {} s ends at t = {}", duration, shorter->end());
    const std::span shared(motion.events().begin(), std::ranges::upper_bound(motion.events(), duration, {}, &Event::t));
    const auto facts = [](const Event& event) { return std::tuple(event.t, event.name, event.part); };
    if (!std::ranges::equal(shared, shorter->events(), {}, facts, facts))
        return fmt::format("a run of {} s has other events", duration);
    for (const double share : {0.0, 0.3, 0.9, 1.0}) {
        const double t = share * shorter->end();
        if (shorter->row(t) != motion.row(t))
            return fmt::format("a run of {} s has another row at t = {}", duration, t);
    }
    return {};
}

void soak_mechanism(PartsOfSeed parts_of, std::int64_t seed, SoakReport& report) {
    const std::vector<std::string> parts = parts_of(seed, false);
    std::unique_ptr<Run> motion;
    try {
        motion = run_parts(parts);
    } catch (const InputError&) {
        ++report.endings["it was refused."];
        return;
    }
    count_ending(*motion, report);
    // Joints often let go at 0.5 s, which is then the very end of the shorter run.
    const double shorter = seed % 2 == 0 ? 0.5 : 0.371;
    for (const std::string& fault :
         {fault_of_mechanism(*motion), order_fault(*motion, parts, seed),
          mirror_fault(*motion, *run_parts(parts_of(seed, true))), duration_fault(*motion, shorter)}) {
        if (!fault.empty()) report.faults.push_back(fmt::format("seed {}: {}", seed, fault));
    }
}

SoakReport soak_parts(PartsOfSeed parts_of, std::int64_t first, std::int64_t last) {
    SoakReport report;
    for (std::int64_t seed = first; seed < last; ++seed) {
        try {
            soak_mechanism(parts_of, seed, report);
        } catch (const std::exception& error) {
            report.faults.push_back(fmt::format("seed {}: {}", seed, error.what()));
        }
    }
    return report;
}

}  // namespace

std::string fault_of_mechanism(const Run& run) {
    for (const auto check : {energy_fault_of_mechanism, stretch_fault, overlap_fault, stop_fault}) {
        if (std::string fault = check(run); !fault.empty()) return fault;
    }
    return {};
}

// What an impact takes from the motion is booked as heat, so one that added energy would make the heat fall.
std::string energy_fault_of_mechanism(const Run& run) {
    const std::vector<double> times = sample_times(run);
    std::vector<Energy> energies;
    double size = 1;
    for (const double t : times) {
        const Energy& now = energies.emplace_back(run.read(t).energy);
        size = std::max({size, now.kinetic + now.rotational, std::abs(now.potential), now.heat, std::abs(now.work)});
    }
    for (std::size_t i = 1; i < times.size(); ++i) {
        const double error = std::abs(energies[i].total() - energies[0].total()) / size;
        if (!(error <= 1e-9)) return fmt::format("the energy is off by {:.1e} at t = {}", error, times[i]);
        if (energies[i].heat < energies[i - 1].heat - 1e-9 * size) return fmt::format("heat falls at t = {}", times[i]);
    }
    return {};
}

// The names of parts would make each of these a reason of its own.
std::string ending_of_mechanism(const Run& run) {
    if (stop_mentions(run, "infinitely fast")) return "a massless body would have to move infinitely fast.";
    if (stop_mentions(run, "no mass")) return "nothing determines how a massless body moves.";
    if (stop_mentions(run, "motor")) return "a motor meets something immovable.";
    return ending_of(run);
}

void count_ending(const Run& run, SoakReport& report) {
    ++report.endings[ending_of_mechanism(run)];
    if (run.time_of("approximate")) ++report.endings["it had an approximate stretch on the way."];
}

SoakReport soak_mechanisms(std::int64_t first, std::int64_t last) { return soak_parts(random_parts, first, last); }

SoakReport soak_crowds(std::int64_t first, std::int64_t last) { return soak_parts(random_crowd, first, last); }

std::string random_mechanism_text(std::int64_t seed) { return file_of(random_parts(seed)); }

std::string random_crowd_text(std::int64_t seed) { return file_of(random_crowd(seed)); }

}  // namespace spinlab::test
