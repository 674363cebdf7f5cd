#include "scenes/mechanisms/description/expression.hpp"

#include <algorithm>
#include <cmath>
#include "engine/model/tolerances.hpp"
#include "engine/numerics/exponentials.hpp"
#include "engine/numerics/trigonometry.hpp"
#include "scenes/kit/kit.hpp"

namespace spinlab::mechanism {
namespace {

bool has_kink(Operation operation) {
    return operation == Operation::abs || operation == Operation::min || operation == Operation::max;
}

}  // namespace

double result_of(Operation operation, double first, double second) {
    if (std::isunordered(first, second)) return first + second;
    switch (operation) {
        case Operation::add:
            return first + second;
        case Operation::subtract:
            return first - second;
        case Operation::multiply:
            return first * second;
        case Operation::divide:
            return first / second;
        case Operation::power:
            return second == 2 ? first * first : power_of(first, second);
        case Operation::negate:
            return -first;
        case Operation::sqrt:
            return std::sqrt(first);
        case Operation::abs:
            return std::abs(first);
        case Operation::min:
            return std::min(first, second);
        case Operation::max:
            return std::max(first, second);
        case Operation::sin:
            return kit::sin_degrees(first);
        case Operation::cos:
            return kit::cos_degrees(first);
        case Operation::tan:
            return kit::sin_degrees(first) / kit::cos_degrees(first);
        case Operation::asin:
            return kit::degrees(arcsine(first));
        case Operation::acos:
            return kit::degrees(arccosine(first));
        case Operation::atan:
            return kit::degrees(arctangent(first, 1));
        case Operation::atan2:
            return kit::degrees(arctangent(first, second));
        case Operation::exp:
            return exponential(first);
        case Operation::ln:
            return logarithm(first);
        case Operation::hypot:
            return std::sqrt(first * first + second * second);
        case Operation::constant:
        case Operation::column:
            break;
    }
    return first;
}

Expression::Expression(std::span<const Node> nodes, int root) {
    std::vector<bool> is_needed(root + 1);
    is_needed[root] = true;
    for (int i = root; i >= 0; --i) {
        if (is_needed[i] && nodes[i].operation > Operation::column)
            is_needed[nodes[i].first] = is_needed[nodes[i].second] = true;
    }
    std::vector<int> places(root + 1);
    for (const bool takes_columns : {true, false}) {
        for (int i = 0; i <= root; ++i) {
            if (!is_needed[i] || (nodes[i].operation == Operation::column) != takes_columns) continue;
            places[i] = static_cast<int>(nodes_.size());
            Node& node = nodes_.emplace_back(nodes[i]);
            if (takes_columns) columns_.push_back(node.first);
            if (node.operation <= Operation::column) continue;
            node.first = places[node.first];
            node.second = places[node.second];
            if (has_kink(node.operation)) kinks_.push_back(places[i]);
            if (node.operation == Operation::exp) exponents_.push_back(node.first);
        }
    }
}

[[gnu::flatten]] double Expression::work_out(std::span<double> values, Sides sides) const {
    auto side = sides.begin();
    for (std::size_t i = columns_.size(); i < nodes_.size(); ++i) {
        const auto& [operation, first, second, constant] = nodes_[i];
        if (operation == Operation::constant)
            values[i] = constant;
        else if (sides.empty() || !has_kink(operation))
            values[i] = result_of(operation, values[first], values[second]);
        else
            values[i] = *side++ > 0 ? values[first] : operation == Operation::abs ? -values[first] : values[second];
    }
    return sides.empty() || std::isfinite(values.back()) ? values.back() : work_out(values);
}

double Expression::lead(std::size_t kink, std::span<const double> values) const {
    const Node& node = nodes_[kinks_[kink]];
    if (node.operation == Operation::abs) return values[node.first];
    return (node.operation == Operation::max ? 1 : -1) * (values[node.first] - values[node.second]);
}

std::vector<double> Expression::errors(std::span<const double> inputs, std::span<const double> input_errors) const {
    std::vector<double> values(size());
    std::ranges::copy(inputs, values.begin());
    work_out(values);
    std::vector<double> sums(size());
    std::ranges::transform(values, sums.begin(), [](double value) {
        return std::isfinite(value) ? tolerance::rounding * std::abs(value) : 0;
    });
    for (std::size_t input = 0; input < inputs.size(); ++input) {
        std::vector<double> shifted = values;
        shifted[input] += input_errors[input];
        work_out(shifted);
        for (std::size_t i = 0; i < size(); ++i) {
            if (const double change = std::abs(shifted[i] - values[i]); std::isfinite(change)) sums[i] += change;
        }
    }
    return sums;
}

double Expression::lead_error(std::size_t kink, std::span<const double> errors) const {
    return errors[nodes_[kinks_[kink]].first] + errors[nodes_[kinks_[kink]].second];
}

Expression Expression::capped(double most) const {
    std::vector<Node> nodes = nodes_;
    const int count = static_cast<int>(nodes.size());
    nodes.insert(nodes.end(), {{.value = most}, {Operation::min, count - 1, count}});
    return {nodes, count + 1};
}

}  // namespace spinlab::mechanism
