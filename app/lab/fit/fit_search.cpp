#include "app/lab/fit/fit_search.hpp"

#include <algorithm>
#include <unsupported/Eigen/LevenbergMarquardt>

#include "app/lab/fit/swing_starts.hpp"

namespace spinlab {
namespace {

/// A rival that matters leaves squares of no more than this many times what noise would.
constexpr double roughest = 100;
constexpr double never = std::numeric_limits<double>::infinity();

struct Guess {
    Eigen::VectorXd x;
    double cost = 0;
};

/// A change of the squares by a thousandth of one point's share is a thirtieth of a standard error. Where runs
/// are dear, a tenth will do.
double least_gain(const FitProblem& problem) {
    return (problem.is_sketch() ? 1e-3 : 1e-2) / static_cast<double>(problem.count());
}

/// The problem as Eigen takes it. Its variables all start at 1, which gives the first step a sensible length. A motion
/// depends evenly on 1/β and hardly at all on a large β, so that is what is varied.
class Descent : public Eigen::DenseFunctor<double> {
public:
    Descent(FitProblem& problem, const Eigen::VectorXd& start)
        : DenseFunctor(static_cast<int>(start.size()), static_cast<int>(problem.count())),
          problem_(&problem),
          start_(with_betas_inverted(start)),
          scale_(start_.cwiseAbs()) {
        for (Eigen::Index i = 0; i < start.size(); ++i) scale_[i] += problem.unknowns()[i].width() / 10;
    }

    [[nodiscard]] Eigen::VectorXd unknowns_at(const Eigen::VectorXd& z) const {
        return problem_->possible(with_betas_inverted(start_.array() + (z.array() - 1) * scale_.array()));
    }
    [[nodiscard]] Eigen::VectorXd variables_at(const Eigen::VectorXd& x) const {
        return (with_betas_inverted(x) - start_).array() / scale_.array() + 1;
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
            if (problem_->unknowns()[i].is_beta()) slopes.col(i) *= -x[i] * x[i];
        }
        // With no slopes the descent ends, which spares the run for a step that could gain nothing.
        if ((basis.transpose() * last_).squaredNorm() < least_gain(*problem_) * last_.squaredNorm()) slopes.setZero();
        return 0;
    }

private:
    [[nodiscard]] Eigen::VectorXd with_betas_inverted(Eigen::VectorXd x) const {
        for (Eigen::Index i = 0; i < x.size(); ++i) {
            if (problem_->unknowns()[i].is_beta()) x[i] = 1 / std::max(x[i], 1e-12);
        }
        return x;
    }

    FitProblem* problem_;
    Eigen::VectorXd start_;
    Eigen::VectorXd scale_;
    Eigen::VectorXd last_;
};

/// It gives up once it creeps along so far above the cost of a `rival` that it could not get there.
Guess descend(FitProblem& problem, const Eigen::VectorXd& start,
              double rival = std::numeric_limits<double>::infinity()) {
    constexpr int most_iterations = 100;
    Descent descent(problem, start);
    Eigen::LevenbergMarquardt<Descent> solver(descent);
    solver.setFactor(1);
    solver.setFtol(least_gain(problem));
    solver.setXtol(1e-10);
    Eigen::VectorXd z = Eigen::VectorXd::Ones(start.size());
    solver.minimizeInit(z);
    for (int i = 0; i < most_iterations; ++i) {
        const double before = solver.fvec().squaredNorm();
        if (solver.minimizeOneStep(z) != Eigen::LevenbergMarquardtSpace::Running) break;
        z = descent.variables_at(descent.unknowns_at(z));
        const double cost = solver.fvec().squaredNorm();
        if (i > 2 && cost - 30 * (before - cost) > 2 * rival) break;
    }
    return {descent.unknowns_at(z), solver.fvec().squaredNorm()};
}

bool is_scanned(const Unknown& unknown, const std::optional<Range>& starts) {
    return unknown.setting ? !unknown.is_of_the_start : unknown.is_time_zero() && starts;
}

/// Point `number` of a sequence that fills the usual ranges evenly (Roberts's: steps of 1/φ, 1/φ², … with
/// φ^(d+1) = φ + 1). Every third is spread by powers of ten, since a lab's apparatus is often small for the sliders.
/// Every second keeps the time zero that the data suggest.
Eigen::VectorXd scan_point(FitProblem& problem, int number, const std::optional<Range>& starts) {
    Eigen::VectorXd x = problem.guess();
    double phi = 2;
    for (int i = 0; i < 30; ++i) phi = std::pow(1 + phi, 1 / static_cast<double>(x.size() + 1));
    for (Eigen::Index i = 0; i < x.size(); ++i) {
        const Unknown& unknown = problem.unknowns()[i];
        if (!is_scanned(unknown, number % 2 == 1 ? starts : std::nullopt)) continue;
        const double share = std::fmod(0.5 + number * std::pow(phi, static_cast<double>(-1 - i)), 1);
        const Range range = unknown.setting ? unknown.usual : starts.value_or(unknown.usual);
        const bool by_powers = number % 3 == 2 && unknown.setting && range.low >= 0;
        x[i] = by_powers ? 3 * range.high * std::pow(1000, -share) : range.low + share * (range.high - range.low);
    }
    return problem.with_best_zeros(problem.possible(x));
}

/// The best first. Points of one plateau count once. The time zero is tried within `starts`, if they are given.
std::vector<Guess> scan(FitProblem& problem, const std::optional<Range>& starts) {
    const auto scanned =
        std::ranges::count_if(problem.unknowns(), [](const Unknown& each) { return is_scanned(each, {}); });
    const bool scans_start = starts && std::ranges::any_of(problem.unknowns(), &Unknown::is_time_zero);
    // With no start in doubt, the data are explained already, and the scan only looks for rivals.
    const int count =
        static_cast<int>(std::min<std::ptrdiff_t>(12 * scanned * (starts ? scanned : 1) + (scans_start ? 24 : 0), 100));
    std::vector<Guess> trials;
    for (int number = 0; number < count; ++number) {
        problem.set_share_done(0.2 + 0.3 * number / count);
        const Eigen::VectorXd x = scan_point(problem, number, starts);
        const double cost = problem.residuals(x).squaredNorm();
        const auto is_level = [&](const Guess& other) { return std::abs(other.cost - cost) <= 1e-7 * cost; };
        if (std::isfinite(cost) && std::ranges::none_of(trials, is_level)) trials.push_back({x, cost});
    }
    std::ranges::sort(trials, {}, &Guess::cost);
    return trials;
}

/// Little is left to explain, and no unknown sits on a plateau from which a better minimum could be hidden.
bool is_settled(FitProblem& problem, const Eigen::VectorXd& x) {
    const Eigen::VectorXd residuals = problem.residuals(x);
    const auto is_explained = [&](const FitPoints& points) {
        const double scatter = residuals.segment(points.first, points.count()).norm() / std::sqrt(points.count());
        // Real apparatus always leaves some pattern.
        return (scatter < 2 && !points.has_pattern(residuals)) || scatter * points.sigma < points.range() / 400;
    };
    return std::ranges::all_of(problem.matches(), is_explained) &&
           (problem.jacobian(x, residuals).colwise().norm().array() > 0).all();
}

bool is_behind_a_ridge(FitProblem& problem, const Guess& start, const Guess& minimum) {
    return problem.residuals(problem.possible((start.x + minimum.x) / 2)).squaredNorm() > start.cost;
}

/// In a tie, the minimum that was found first stays. That is the one nearest to the user's guess.
void keep_better(Guess other, Guess& best, std::vector<Eigen::VectorXd>& others) {
    if (other.cost < best.cost * (1 - 1e-6) - 1e-10) std::swap(other, best);
    others.push_back(other.x);
}

// Residuals are flat or kinked where a body changes between slipping and rolling, so one descent is not enough.
void restart_from_scan(FitProblem& problem, Guess& best, std::vector<Eigen::VectorXd>& others) {
    constexpr std::size_t most_restarts = 5;
    const bool settled = is_settled(problem, best.x);
    const double span = problem.last_time() - problem.first_time();
    const Range times{problem.first_time() - span / 2, problem.last_time()};
    const std::vector<Guess> starts = scan(problem, settled ? std::nullopt : std::optional(times));
    int confirmed = 0;
    for (std::size_t i = 0; i < std::min(starts.size(), most_restarts) && confirmed < 2; ++i) {
        if (settled && starts[i].cost >= best.cost && !is_behind_a_ridge(problem, starts[i], best)) continue;
        problem.set_share_done(0.5 + 0.4 * static_cast<double>(i) / most_restarts);
        Guess other = descend(problem, starts[i].x, best.cost);
        const bool is_the_same = std::abs(other.cost - best.cost) < 1e-4 * best.cost && other.x.isApprox(best.x, 0.01);
        confirmed = is_the_same ? confirmed + 1 : 0;
        keep_better(std::move(other), best, others);
    }
}

/// With fewer, a stage could bend its curve through any points at all.
bool has_points_until(const FitProblem& problem, double horizon) {
    Eigen::Index count = 0;
    for (const FitPoints& points : problem.matches()) count += points.count_until(horizon);
    return count >= 2 * std::ssize(problem.unknowns());
}

/// Fits the points up to one time, and then twice as many in each stage until it has all up to the other.
Guess descend_by_stages(FitProblem& problem, Guess trial, double from, double to) {
    for (double horizon = from; horizon < std::min(to, problem.last_time());) {
        problem.set_horizon(horizon);
        // A stage need only come near its minimum.
        if (has_points_until(problem, horizon)) trial = descend(problem, trial.x, 0);
        horizon += horizon - problem.first_time();
    }
    problem.set_horizon(to);
    return descend(problem, trial.x);
}

/// When the first swing is over, or the first few if their points are sparse. Nothing unless the data swing or bounce.
std::optional<double> end_of_first_swing(const FitProblem& problem) {
    std::optional<double> end;
    for (const FitPoints& points : problem.matches()) {
        const std::vector<double> turns = turning_times(points.signal());
        std::size_t turn = 1;
        while (turn + 1 < turns.size() && !has_points_until(problem, turns[turn])) ++turn;
        if (turn < turns.size() && turns[turn] > problem.first_time())
            end = std::min(turns[turn], end.value_or(turns[turn]));
    }
    return end;
}

// Over many swings, a model whose period is a little off is out of step for most of the time, and the residuals show no
// way to the right period. Over the first few points, or the first swing, they do.
Guess follow_swings(FitProblem& problem, double first_swing, Scope search) {
    const double swing = first_swing - problem.first_time();
    const bool knows_start =
        std::ranges::all_of(problem.unknowns(), [](const Unknown& each) { return each.setting != nullptr; });
    problem.set_horizon(first_swing);
    const Eigen::VectorXd guess = with_period_of_points(problem, problem.guess());
    Guess best = descend_by_stages(problem, {problem.with_best_zeros(guess)},
                                   knows_start ? problem.first_time() + swing / 8 : first_swing, first_swing);
    // Noise alone leaves about 1 for each point.
    const double noise = static_cast<double>(problem.count()) * swing / (problem.last_time() - problem.first_time());
    for (const Eigen::VectorXd& start : released_at_earlier_turns(problem, guess)) {
        if (best.cost > 4 * noise)
            best =
                std::ranges::min(best, descend(problem, problem.with_best_zeros(start), best.cost), {}, &Guess::cost);
    }
    if (search == Scope::downhill && best.cost > roughest * noise) {
        problem.set_horizon(never);
        return {best.x, std::numeric_limits<double>::max()};
    }
    if (best.cost > 4 * noise && search == Scope::wide) {
        const std::vector<Guess> starts =
            scan(problem, Range{problem.first_time() - swing, problem.first_time() + swing / 2});
        for (std::size_t i = 0; i < std::min<std::size_t>(starts.size(), 5) && best.cost > 4 * noise; ++i)
            best = std::ranges::min(best, descend(problem, starts[i].x, best.cost), {}, &Guess::cost);
    }
    // Any earlier turn would fit as well as the last one, but nothing speaks for it.
    const std::vector<Eigen::VectorXd> later = released_at_earlier_turns(problem, best.x);
    if (!later.empty() && problem.shift(later.front()) > problem.shift(best.x) + swing / 8) {
        const Guess other = descend(problem, later.front(), best.cost);
        if (other.cost < 1.1 * best.cost) best = other;
    }
    return descend_by_stages(problem, best, first_swing + swing, never);
}

/// Weighting each match by its own scatter, until that stays, gives the most likely values.
Eigen::VectorXd with_likeliest_weights(FitProblem& problem, Eigen::VectorXd x) {
    for (int round = 0; round < 8 && problem.reweigh(problem.residuals(x), x.size()); ++round)
        x = descend(problem, x).x;
    return x;
}

/// Between these times the model misses the points by less than half of their swing, apart from their noise.
bool keeps_step(FitProblem& problem, const Eigen::VectorXd& x, double from, double to) {
    problem.set_horizon(to);
    const Eigen::VectorXd residuals = problem.residuals(x);
    return std::ranges::all_of(problem.matches(), [&](const FitPoints& points) {
        const Eigen::Index begin = points.count_until(from);
        const Eigen::Index count = points.count_until(to) - begin;
        if (count == 0) return true;
        const Eigen::ArrayXd values = points.values.segment(begin, count) / points.sigma;
        return residuals.segment(points.first + begin, count).squaredNorm() <
               (values - values.mean()).square().sum() / 4 + static_cast<double>(count);
    });
}

}  // namespace

std::vector<Eigen::VectorXd> minima_of(FitProblem& problem, Scope search) {
    std::vector<Eigen::VectorXd> minima;
    const std::optional<double> first_swing = end_of_first_swing(problem);

    const double rival = search == Scope::wide ? std::numeric_limits<double>::infinity()
                                               : roughest * static_cast<double>(problem.count());
    Guess best = first_swing ? follow_swings(problem, *first_swing, search) : descend(problem, problem.guess(), rival);
    if (best.cost > rival) return {best.x};
    // A scan over all points is of use to swings only if there are few of them.
    const bool has_many_swings =
        first_swing && problem.last_time() - *first_swing > 3 * (*first_swing - problem.first_time());
    if (search == Scope::wide && (!first_swing || (!has_many_swings && !is_settled(problem, best.x))))
        restart_from_scan(problem, best, minima);
    problem.set_share_done(0.9);
    minima.insert(minima.begin(), with_likeliest_weights(problem, best.x));
    return minima;
}

Eigen::VectorXd minimum_near(FitProblem& problem, Eigen::VectorXd x, double seen_until) {
    constexpr double boldest_growth = 12;
    const double first = problem.first_time();
    const double span = problem.last_time() - first;
    for (double seen = seen_until - first; seen > 0 && 2 * seen < span;) {
        const double stages = std::ceil(std::log(span / seen) / std::log(boldest_growth));
        double next = stages > 1 ? seen * std::pow(span / seen, 1 / stages) : span;
        while (next > 2 * seen && !keeps_step(problem, x, first + seen, next < span ? first + next : never)) next /= 2;
        if (next == span) break;
        problem.set_horizon(first + next);
        problem.set_share_done(next / span);
        x = descend(problem, x, 0).x;
        seen = next;
    }
    problem.set_horizon(never);
    problem.set_share_done(0.5);
    return with_likeliest_weights(problem, descend(problem, x).x);
}

}  // namespace spinlab
