#include "app/core/lab/fit_search.hpp"

#include <algorithm>
#include <unsupported/Eigen/LevenbergMarquardt>

#include "app/core/lab/fit_pattern.hpp"

namespace spinlab {
namespace {

struct Trial {
    Eigen::VectorXd x;
    double cost = 0;
};

/// The problem as Eigen takes it. Its variables all start at 1, which gives the first step a sensible length.
class Descent : public Eigen::DenseFunctor<double> {
public:
    Descent(FitProblem& problem, const Eigen::VectorXd& start)
        : DenseFunctor(static_cast<int>(start.size()), static_cast<int>(problem.count())),
          problem_(&problem),
          start_(start),
          scale_(start.cwiseAbs()) {
        for (Eigen::Index i = 0; i < start.size(); ++i) scale_[i] += problem.unknowns()[i].width() / 10;
    }

    [[nodiscard]] Eigen::VectorXd unknowns_at(const Eigen::VectorXd& z) const {
        return problem_->possible(start_.array() + (z.array() - 1) * scale_.array());
    }
    [[nodiscard]] Eigen::VectorXd variables_at(const Eigen::VectorXd& x) const {
        return (x - start_).array() / scale_.array() + 1;
    }

    int operator()(const Eigen::VectorXd& z, Eigen::VectorXd& residuals) {
        residuals = last_ = problem_->residuals(unknowns_at(z));
        return 0;
    }

    /// It is asked for where the residuals last were. An unknown is held for this step if it presses on a limit, or if
    /// the others can do all that it does, so that it does not wander along a valley.
    int df(const Eigen::VectorXd& z, Eigen::MatrixXd& slopes) const {
        const Eigen::VectorXd x = unknowns_at(z);
        slopes = problem_->jacobian(x, last_) * scale_.asDiagonal();
        Eigen::MatrixXd basis = Eigen::MatrixXd::Zero(slopes.rows(), slopes.cols());
        for (Eigen::Index i = 0; i < x.size(); ++i) {
            const double downhill =
                std::copysign(problem_->unknowns()[i].step_at(x[i]) / 1000, -slopes.col(i).dot(last_));
            const Eigen::VectorXd own = slopes.col(i) - basis * (basis.transpose() * slopes.col(i));
            if (problem_->can_move(x, i, downhill) && own.norm() > 3e-5 * slopes.col(i).norm())
                basis.col(i) = own.normalized();
            else
                slopes.col(i).setZero();
        }
        return 0;
    }

private:
    FitProblem* problem_;
    Eigen::VectorXd start_;
    Eigen::VectorXd scale_;
    Eigen::VectorXd last_;
};

Trial descend(FitProblem& problem, const Eigen::VectorXd& start) {
    constexpr int most_iterations = 100;
    Descent descent(problem, start);
    Eigen::LevenbergMarquardt<Descent> solver(descent);
    solver.setFactor(1);
    solver.setFtol(1e-8);
    solver.setXtol(1e-10);
    Eigen::VectorXd z = Eigen::VectorXd::Ones(start.size());
    solver.minimizeInit(z);
    for (int i = 0; i < most_iterations && solver.minimizeOneStep(z) == Eigen::LevenbergMarquardtSpace::Running; ++i)
        z = descent.variables_at(descent.unknowns_at(z));
    return {descent.unknowns_at(z), solver.fvec().squaredNorm()};
}

/// Point `number` of a sequence that fills the usual ranges evenly (Roberts's: steps of 1/φ, 1/φ², … with
/// φ^(d+1) = φ + 1). Every third is spread by powers of ten, since a lab's apparatus is often small for the sliders.
Eigen::VectorXd scan_point(const FitProblem& problem, int number) {
    Eigen::VectorXd x = problem.guess();
    double phi = 2;
    for (int i = 0; i < 30; ++i) phi = std::pow(1 + phi, 1 / static_cast<double>(x.size() + 1));
    for (Eigen::Index i = 0; i < x.size(); ++i) {
        const Unknown& unknown = problem.unknowns()[i];
        if (unknown.match) continue;
        const double share = std::fmod(0.5 + number * std::pow(phi, static_cast<double>(-1 - i)), 1);
        const bool by_powers = number % 3 == 2 && unknown.setting && unknown.usual.low >= 0;
        x[i] =
            by_powers ? 3 * unknown.usual.high * std::pow(1000, -share) : unknown.usual.low + share * unknown.width();
    }
    return problem.possible(x);
}

/// The best first. Points of one plateau count once.
std::vector<Trial> scan(FitProblem& problem) {
    const auto scanned = std::ranges::count_if(problem.unknowns(), [](const Unknown& each) { return !each.match; });
    const int count = static_cast<int>(std::min<std::ptrdiff_t>(12 * scanned * scanned, 100));
    std::vector<Trial> trials;
    for (int number = 0; number < count; ++number) {
        problem.set_share_done(0.2 + 0.3 * number / count);
        const Eigen::VectorXd x = scan_point(problem, number);
        const double cost = problem.residuals(x).squaredNorm();
        const auto is_level = [&](const Trial& other) { return std::abs(other.cost - cost) <= 1e-7 * cost; };
        if (std::isfinite(cost) && std::ranges::none_of(trials, is_level)) trials.push_back({x, cost});
    }
    std::ranges::sort(trials, {}, &Trial::cost);
    return trials;
}

/// Nothing is left to explain, and no unknown sits on a plateau from which a better minimum could be hidden.
bool is_settled(FitProblem& problem, const Eigen::VectorXd& x) {
    const Eigen::VectorXd residuals = problem.residuals(x);
    const auto is_patterned = [&](const FitPoints& points) { return has_pattern(points, residuals); };
    return residuals.squaredNorm() < 4 * static_cast<double>(problem.count()) &&
           std::ranges::none_of(problem.matches(), is_patterned) &&
           (problem.jacobian(x, residuals).colwise().norm().array() > 0).all();
}

bool is_behind_a_ridge(FitProblem& problem, const Trial& start, const Trial& minimum) {
    return problem.residuals(problem.possible((start.x + minimum.x) / 2)).squaredNorm() > start.cost;
}

}  // namespace

// Residuals are flat or kinked where a body changes between slipping and rolling, so one descent is not enough.
std::vector<Eigen::VectorXd> minima_of(FitProblem& problem) {
    constexpr std::size_t most_restarts = 5;
    std::vector<Eigen::VectorXd> minima;
    Trial best = descend(problem, problem.guess());
    const bool settled = is_settled(problem, best.x);
    const std::vector<Trial> starts = scan(problem);
    for (std::size_t i = 0; i < std::min(starts.size(), most_restarts); ++i) {
        if (settled && starts[i].cost >= best.cost && !is_behind_a_ridge(problem, starts[i], best)) continue;
        problem.set_share_done(0.5 + 0.4 * static_cast<double>(i) / most_restarts);
        Trial other = descend(problem, starts[i].x);
        // In a tie, the minimum that lies nearest to the user's guess stays.
        if (other.cost < best.cost * (1 - 1e-6) - 1e-10) std::swap(other, best);
        minima.push_back(other.x);
    }
    problem.set_share_done(0.9);
    // Weighting each match by its own scatter, until that stays, gives the most likely values.
    for (int round = 0; round < 8 && problem.reweigh(problem.residuals(best.x), best.x.size()); ++round)
        best = descend(problem, best.x);
    minima.insert(minima.begin(), best.x);
    return minima;
}

}  // namespace spinlab
