#include "engine/motion/dead_centre.hpp"

#include <Eigen/LU>
#include <utility>

#include "engine/model/tolerances.hpp"
#include "engine/numerics/exponentials.hpp"

namespace spinlab {
namespace {

constexpr int node_count = 6;
using ByNode = Eigen::Matrix<double, node_count, 1>;
constexpr std::array<double, node_count> gauss_nodes{0.033765242898423986, 0.16939530676686774, 0.38069040695840156,
                                                     0.61930959304159845,  0.83060469323313226, 0.96623475710157601};
/// In radians, from either end of a bridge to its middle. Its polynomial is still right to ten digits at this.
constexpr double widest_turn = 0.15;
/// A determinant that falls by less than this factor in one step is many steps away from zero.
constexpr double telling_fall = 1.1;

/// The derivatives of what the terms 1 to 6 of a dense step are multiplied by: s, m, s m, m², s m² and m³, where m is
/// s (1 − s).
ByNode slopes_at(double s) {
    const double m = s * (1 - s);
    const double slope = 1 - 2 * s;
    return {1, slope, m + s * slope, 2 * m * slope, m * m + 2 * s * m * slope, 3 * m * m * slope};
}

/// Newton's method, without the caution of `project`. A node lies far nearer to its own branch than to the other.
bool move_onto_branch(BasicDynamics<Large>& dynamics, const BasicMode<Large>& held) {
    BasicState<Large> state = dynamics.state();
    const Eigen::VectorXd none = Eigen::VectorXd::Zero(state.u.size());
    for (double shift = 1; shift > tolerance::felt;) {
        if (!dynamics.solve(held, none, dynamics.equations().gap)) return false;
        const Eigen::VectorXd& change = dynamics.solution().acceleration;
        const double last = std::exchange(
            shift, change.cwiseQuotient(dynamics.typical_state().q.head(none.size())).lpNorm<Eigen::Infinity>());
        if (!(shift < last / 2)) return false;
        state.q.head(none.size()) += change;
        dynamics.move_to(state);
    }
    if (!dynamics.solve(held, none, dynamics.rates())) return false;
    state.u += dynamics.solution().acceleration;
    dynamics.move_to(state);
    return true;
}

}  // namespace

// Each of k loops that lie flat there gives the determinant a factor of the time t that is left, squared. So its
// logarithm falls at the rate 2k/t, which grows by 2k/t² in a second.
DeadCentreWatch::Advice DeadCentreWatch::look_ahead(BasicDynamics<Large>& dynamics, const BasicMode<Large>& mode) {
    if (std::ranges::all_of(dynamics.structure().constraints, &Constraint::one_sided)) return {};
    const auto before = std::exchange(last_, dynamics.system().determinant());
    const BasicState<Large> state = dynamics.state();
    const double pace =
        state.u.cwiseQuotient(dynamics.typical_state().q.head(state.u.size())).lpNorm<Eigen::Infinity>();
    if ((before && before->over(*last_) < telling_fall) ||
        pace * dynamics.structure().typical_time() < tolerance::minor)
        return {};

    const Eigen::VectorXd acceleration = dynamics.solution().acceleration;
    const double moment = tolerance::minor / pace;
    const auto fall_after = [&](double time) {
        BasicState<Large> later = state;
        later.q.head(state.u.size()) += time * (state.u + time / 2 * acceleration);
        dynamics.move_to(later);
        std::ignore = dynamics.solve(mode);
        return logarithm(last_->over(dynamics.system().determinant()));
    };
    const double ahead = fall_after(moment);
    const double behind = fall_after(-moment);
    fall_after(0);
    const double rate = (ahead - behind) / (2 * moment);
    const double growth = (ahead + behind) / (moment * moment);
    if (!(rate > 0 && growth > 0)) return {};
    const double left = 2 * std::max(std::round(rate * rate / (2 * growth)), 1.0) / rate;
    const double widest = widest_turn / pace;
    return left < widest ? Advice{left / 3, 2 * left} : Advice{std::max(left / 3, 0.8 * (left - widest))};
}

std::optional<DeadCentreWatch::DenseStep> bridge(BasicDynamics<Large>& dynamics, const BasicMode<Large>& mode,
                                                 double span, const Eigen::VectorXd& sizes) {
    static const Eigen::Matrix<double, node_count, node_count> terms_per_rate = [] {
        Eigen::Matrix<double, node_count, node_count> slopes;
        for (int i = 0; i < node_count; ++i) slopes.col(i) = slopes_at(gauss_nodes.at(i));
        return slopes.inverse().eval();
    }();
    BasicMode<Large> held = mode;
    for (FrictionMode& friction : held.frictions)
        friction.grip = friction.grip == Grip::holding ? Grip::holding : Grip::apart;
    auto step = DeadCentreWatch::DenseStep::constant(dynamics.state().pack());
    step.length = span;
    const auto share_of = [scale = (sizes + step.terms[0].cwiseAbs()).eval()](const Eigen::VectorXd& error) {
        return error.cwiseQuotient(scale).lpNorm<Eigen::Infinity>();
    };
    Eigen::VectorXd rate = step.terms[0];
    dynamics.derivative(mode, step.terms[0], rate);
    step.terms[1] = span * rate;

    // Picard's iteration goes on until only rounding is left to change.
    Eigen::Matrix<double, Eigen::Dynamic, node_count> rates(rate.size(), node_count);
    double change = 1;
    for (int round = 0; round < 30 && change > tolerance::noise; ++round) {
        for (int i = 0; i < node_count; ++i) {
            dynamics.move_to_packed(step.at(gauss_nodes.at(i) * span));
            if (!move_onto_branch(dynamics, held)) return std::nullopt;
            dynamics.derivative(mode, dynamics.state().pack(), rate);
            rates.col(i) = span * rate;
        }
        const Eigen::VectorXd last = step.terms[1];
        for (int k = 0; k < node_count; ++k) step.terms.at(k + 1) = rates.lazyProduct(terms_per_rate.col(k));
        change = share_of(step.terms[1] - last);
    }
    const bool is_smooth = change <= tolerance::accuracy && share_of(step.terms[node_count]) <= tolerance::unseen;
    return is_smooth && rates.allFinite() ? std::optional(step) : std::nullopt;
}

Eigen::VectorXd rate_on_bridge(const DeadCentreWatch::DenseStep& step, double offset) {
    const ByNode slopes = slopes_at(offset / step.length) / step.length;
    Eigen::VectorXd rate = Eigen::VectorXd::Zero(step.terms[0].size());
    for (int k = 0; k < node_count; ++k) rate += slopes[k] * step.terms.at(k + 1);
    return rate;
}

}  // namespace spinlab
