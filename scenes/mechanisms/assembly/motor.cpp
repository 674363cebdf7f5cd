#include "scenes/mechanisms/assembly/motor.hpp"

#include <numbers>

#include "engine/numerics/trigonometry.hpp"
#include "scenes/kit/kit.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/assembly/smooth_formula.hpp"

namespace spinlab::mechanism {
using std::numbers::pi;

std::span<const Key> Motor::keys() {
    static const std::vector<Key> all{
        number_key("speed", i18n("speed"), "m/s or rad/s", "The rate at t = 0.", 0),
        number_key("acceleration", i18n("acceleration"), "m/s² or rad/s²",
                   "The change of that rate. It may be a formula of `t`.", 0)
            .live(Liveness::time),
        number_key("by", i18n("move by"), "m or °",
                   "In place of those two: one smooth move of this size. The motor holds still before and after it.")
            .rival_of({"speed", "acceleration", "amplitude", "frequency", "phase"}),
        number_key("start", i18n("acts from"), "s", "When the move starts.", 0, not_negative),
        number_key("until", i18n("acts until"), "s", "When the move ends.", {}, not_negative),
        number_key("amplitude", i18n("amplitude"), "m or °",
                   "In place of all those: it shakes, by A (sin(2π f t + phase) − sin(phase)).", 0)
            .rival_of({"speed", "acceleration", "by", "start", "until"}),
        number_key("frequency", i18n("frequency"), "Hz", "Of the shaking.", 1, {0, 1e6}),
        number_key("phase", i18n("phase"), "°", "Of the shaking.", 0, any_place)};
    return all;
}

std::optional<Motor> Motor::read(const Entries& part, bool turns) {
    if (!part.has("motor")) return std::nullopt;
    constexpr std::size_t most_moves = 100;
    Motor motor;
    for (const Field& item : part.list("motor", 1, most_moves)) {
        const Entries entries = part.nested(item, keys());
        if (entries.has("amplitude") || entries.has("frequency") || entries.has("phase")) {
            std::ignore = entries.field("amplitude");
            entries.exclude({"speed", "acceleration", "by", "start", "until"}, "amplitude");
            const double amplitude = entries.number("amplitude");
            motor.shakes.push_back({turns ? kit::radians(amplitude) : amplitude, 2 * pi * entries.number("frequency"),
                                    kit::radians(entries.number("phase"))});
            continue;
        }
        if (!entries.has("by") && !entries.has("start") && !entries.has("until")) {
            motor.speed += entries.number("speed");
            const Amount acceleration = entries.amount("acceleration");
            motor.acceleration += acceleration.steady;
            if (acceleration.live) motor.live.push_back(std::make_shared<const LiveTravel>(acceleration.live));
            continue;
        }
        const double by = entries.number("by");
        entries.exclude({"speed", "acceleration"}, "by");
        const Move& move = motor.moves.emplace_back(
            Move{turns ? kit::radians(by) : by, entries.number("start"), entries.number("until")});
        if (!(move.until > move.start)) entries.fail_in_order("until", "start");
    }
    return motor;
}

Travel Motor::at(double t, double leg_start) const {
    Travel travel{(speed + acceleration * t / 2) * t, speed + acceleration * t, acceleration};
    for (const Move& move : moves) {
        if (leg_start >= move.until) travel.value += move.by;
        if (leg_start < move.start || leg_start >= move.until) continue;
        const double pace = pi / (move.until - move.start);
        const double phase = pace * (t - move.start);
        travel.value += move.by * (1 - cosine_of(phase)) / 2;
        travel.rate += move.by * pace * sine_of(phase) / 2;
        travel.acceleration += move.by * pace * pace * cosine_of(phase) / 2;
    }
    for (const auto& [amplitude, pace, phase] : shakes) {
        const Vector2 swing = amplitude * direction_at(pace * t + phase);
        travel += {swing.y() - amplitude * sine_of(phase), pace * swing.x(), -pace * pace * swing.y()};
    }
    for (const auto& each : live) travel += each->at(t, leg_start);
    return travel;
}

double Motor::next_switch(double t) const {
    double next = never;
    for (const Move& move : moves) {
        if (move.until > t) next = std::min(next, move.start > t ? move.start : move.until);
    }
    for (const auto& each : live) next = std::min(next, each->end_of_piece(t));
    return next;
}

double Motor::typical_rate() const {
    // A steady acceleration is counted for a second.
    double rate = std::abs(speed) + std::abs(acceleration);
    for (const Move& move : moves) rate = std::max(rate, std::abs(move.by) / (move.until - move.start));
    for (const Shake& shake : shakes) rate = std::max(rate, std::abs(shake.amplitude) * shake.pace);
    for (const auto& each : live)
        rate = std::max(rate, std::abs(each->at(std::min(each->end_of_piece(0), 1.0), 0).rate));
    return rate;
}

bool Motor::runs(double t) const {
    const Travel travel = at(t, t);
    return travel.rate != 0 || travel.acceleration != 0 || !live.empty();
}

std::string Motor::fault(double t) const {
    const auto broken = std::ranges::find_if(live, [&](const auto& each) { return !each->goes_on(t); });
    return broken == live.end() ? "" : has_no_value((*broken)->formula());
}

}  // namespace spinlab::mechanism
