#include "scenes/mechanisms/motion/gate_watch.hpp"

#include <algorithm>

#include "engine/numerics/crossing.hpp"
#include "scenes/mechanisms/motion/metering.hpp"
#include "scenes/mechanisms/motion/readings.hpp"

namespace spinlab::mechanism {
namespace {

/// A value that is clear of its noise at `until` may have been so sooner, and on the other side.
double first_clear(const ValueOfTime& value, double noise, double from, double until) {
    double earliest = until;
    for (int halvings = 1; halvings < 24 && until > from; ++halvings) {
        const double sooner = from + std::ldexp(until - from, -halvings);
        if (std::abs(value(sooner)) > noise) earliest = sooner;
    }
    return earliest;
}

/// Where a value that is negative at `below` passed zero, or 0 if it was never positive.
double last_zero(const ValueOfTime& value, double below) {
    for (int halvings = 30; halvings >= 0 && below > 0; halvings -= 3) {
        const double before = below - std::ldexp(below, -halvings);
        if (value(before) > 0) return root_between(value, before, below);
    }
    return 0;
}

/// A measure may change far more quickly than the motion that sets the length of a step.
void follow_in_pieces(GateWatch& watch, const ValueOfTime& column, double t, double reach) {
    for_smooth_pieces(column, 0, reach, watch.size(), [&](const SmoothPiece& piece) {
        watch.follow([&](double offset) { return column(piece.from + offset); }, t + piece.from, piece.to - piece.from);
    });
}

}  // namespace

void GateWatch::follow(const std::function<double(double)>& column, double t, double reach) {
    const double noise = tolerance::accuracy * size_;
    const auto beyond = [&](double offset) {
        const double distance = column(offset) - gate_->value;
        return std::isnan(distance) ? 0 : distance;
    };
    for (double from = 0; !time_ && from < reach;) {
        const double length = reach - from;
        const auto offset_of = [&](int i) { return from + sample_offset(i, length); };
        StepSamples samples;
        for (int i = 0; i <= last_sample; ++i) samples[i] = beyond(offset_of(i));
        if (side_ == 0) {
            const auto clear = std::ranges::find_if(samples, [&](double sample) { return std::abs(sample) > noise; });
            if (clear == samples.end()) return;
            from = first_clear(beyond, noise, from, offset_of(static_cast<int>(clear - samples.begin())));
            side_ = std::copysign(1, beyond(from));
            continue;
        }
        for (double& sample : samples) sample = side_ * sample + noise;
        const auto on_this_side = [&](double offset) { return side_ * beyond(from + offset); };
        const auto clear = samples[0] < 0 ? 0.0
                                          : first_crossing([&](double offset) { return on_this_side(offset) + noise; },
                                                           samples, length);
        if (!clear) return;
        if (++count_ == gate_->count) time_ = t + from + last_zero(on_this_side, *clear);
        side_ = -side_;
        from += *clear;
    }
}

std::vector<GateWatch> watches_for(const Assembly& assembly, const Situation& situation) {
    std::vector<GateWatch> watches;
    std::optional<LegModel> model;
    for (const Gate& gate : assembly.gates) {
        if (!gate.column ||
            !std::ranges::binary_search(situation.bodies, bodies_of_column(assembly, *gate.column).front()))
            continue;
        if (!model) {
            Situation first = situation;
            switch_links(first);
            model.emplace(assembly, std::move(first));
        }
        watches.emplace_back(gate, typical_size(*model, *gate.column));
    }
    return watches;
}

bool follow_gates(std::span<GateWatch> gates, const LegModel& model,
                  const std::function<LegSnapshot(double offset, bool with_forces)>& snapshot, double t, double reach) {
    bool goes_on = true;
    for (GateWatch& watch : gates) {
        if (watch.time()) continue;
        const std::size_t column = *watch.gate().column;
        const bool with_forces = needs_forces(model.assembly(), column);
        const std::vector<Cell> blank = empty_row(model.assembly());
        std::vector<Cell> row;
        const auto value = [&](double offset) {
            row = blank;
            row[0] = t + offset;
            read_island(model, snapshot(offset, with_forces), row);
            return number_in(model.assembly(), row, column);
        };
        if (model.assembly().find_measure(column))
            follow_in_pieces(watch, std::cref(value), t, reach);
        else
            watch.follow(std::cref(value), t, reach);
        goes_on = goes_on && !(watch.time() && watch.gate().ends);
    }
    return goes_on;
}

}  // namespace spinlab::mechanism
