#include "scenes/mechanisms/assembly/motor.hpp"

#include <numbers>

#include "engine/numerics/trigonometry.hpp"
#include "scenes/kit/kit.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::mechanism {
using std::numbers::pi;

std::span<const Key> Motor::keys() {
    static const std::vector<Key> all{
        number_key("speed", i18n("speed"), "m/s or rad/s", "The rate at t = 0.", 0),
        number_key("acceleration", i18n("acceleration"), "m/s² or rad/s²", "The steady change of that rate.", 0),
        number_key("by", i18n("move by"), "m or °",
                   "In place of those two: one smooth move of this size. The motor holds still before and after it.")
            .rival_of({"speed", "acceleration"}),
        number_key("start", i18n("acts from"), "s", "When the move starts.", 0, not_negative),
        number_key("until", i18n("acts until"), "s", "When the move ends.", {}, not_negative)};
    return all;
}

std::optional<Motor> Motor::read(const Entries& part, bool turns) {
    if (!part.has("motor")) return std::nullopt;
    constexpr std::size_t most_moves = 100;
    Motor motor;
    for (const Field& item : part.list("motor", 1, most_moves)) {
        const Entries entries = part.nested(item, keys());
        if (!entries.has("by") && !entries.has("start") && !entries.has("until")) {
            motor.speed += entries.number("speed");
            motor.acceleration += entries.number("acceleration");
            continue;
        }
        const double by = entries.number("by");
        entries.exclude({"speed", "acceleration"}, "by");
        const Move& move = motor.moves.emplace_back(
            Move{turns ? kit::radians(by) : by, entries.number("start"), entries.number("until")});
        if (!(move.until > move.start)) entries.fail(i18n("until must be later than start"));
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
    return travel;
}

double Motor::next_switch(double t) const {
    double next = never;
    for (const Move& move : moves) {
        if (move.until > t) next = std::min(next, move.start > t ? move.start : move.until);
    }
    return next;
}

double Motor::typical_rate() const {
    // A steady acceleration is counted for a second.
    double rate = std::abs(speed) + std::abs(acceleration);
    for (const Move& move : moves) rate = std::max(rate, std::abs(move.by) / (move.until - move.start));
    return rate;
}

}  // namespace spinlab::mechanism
