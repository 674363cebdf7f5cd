#include "scenes/mechanisms/motion/live_formulas.hpp"

#include "scenes/mechanisms/motion/along_track.hpp"
#include "scenes/mechanisms/parts/body.hpp"

namespace spinlab::mechanism {

int LiveFormulas::add(const Amount& amount) {
    if (!amount.live) return -1;
    Formula& formula = formulas_.emplace_back(Formula{amount.live, SmoothFormula(*amount.live)});
    for (const std::size_t column : amount.live->expression.columns()) formula.inputs.push_back(input_for(column));
    return count() - 1;
}

LiveFormulas::Input LiveFormulas::input_for(std::size_t column) const {
    for (const Solid& solid : assembly_.solids) {
        if (solid.columns.holds(column)) return {solid.body, nullptr, column - solid.columns.first};
    }
    for (const auto& link : assembly_.links) {
        if (link->columns.holds(column)) return {room, link.get(), column - link->columns.first};
    }
    return column == 0 ? Input() : Input{.number = column - assembly_.centre_columns.first};
}

double LiveFormulas::read(const Input& input, const Frame& frame) const {
    if (!input.number) return frame.t;
    const std::size_t number = *input.number;
    if (input.link) return input.link->motion_column(frame, number);
    if (input.body == room) {
        double sum = 0;
        for (const int body : situation_.bodies)
            sum += assembly_.bodies[body].mass * body_motion_column(assembly_.bodies[body], frame[body], number);
        return sum / assembly_.total_mass();
    }
    if (number < first_along_track) return body_motion_column(assembly_.bodies[input.body], frame[input.body], number);
    const AlongTrack along(assembly_, situation_, input.body, frame);
    return number == first_along_track ? along.distance() : along.velocity();
}

double LiveFormulas::value(int formula, const Frame& frame) const {
    const Formula& own = formulas_[formula];
    return own.smooth.value([&](std::size_t i) { return read(own.inputs[i], frame); });
}

void LiveFormulas::read_inputs(int formula, const Frame& frame, std::span<double> inputs) const {
    std::ranges::transform(formulas_[formula].inputs, inputs.begin(),
                           [&](const Input& input) { return read(input, frame); });
}

void LiveFormulas::smooth_out(const std::function<double(std::size_t)>& error_in) {
    for (int i = 0; Formula & formula : formulas_) {
        std::vector<double> inputs(formula.inputs.size());
        std::vector<double> errors(inputs.size());
        read_inputs(i++, situation_.frame, inputs);
        std::ranges::transform(formula.owner->expression.columns(), errors.begin(), error_in);
        formula.smooth.begin(inputs, errors);
    }
}

}  // namespace spinlab::mechanism
