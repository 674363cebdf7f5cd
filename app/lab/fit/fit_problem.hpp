#pragma once

// A fit as a problem of least squares: unknowns in, weighted residuals out.

#include <Eigen/Core>
#include <algorithm>
#include <atomic>

#include "app/lab/analysis/course.hpp"
#include "app/lab/fit/fit.hpp"
#include "app/lab/fit/model_curve.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {

/// Whether the least squares are sought over the sliders' ranges, or only downhill from the first guess.
enum class Scope : std::uint8_t { wide, downhill };

/// How much of a recording is looked at.
struct Detail {
    /// For each match. Beyond that, neighbours are averaged.
    std::size_t most_points = 4000;
    /// In the file's time.
    std::optional<double> until;
    /// If not null, the `Run::effort` of each run is added to it.
    std::shared_ptr<std::atomic<std::int64_t>> effort;
};

/// Exactly what is to be fitted, once it is settled what the recording must supply.
struct FitTask {
    Settings settings;
    Recording recording;
    std::vector<std::string> free;
    /// These are free too, but only say how the motion starts. They need no search over their sliders.
    std::vector<std::string> start;
    bool free_time_zero = false;
    /// Among the recording's matches, in rising order.
    std::vector<std::size_t> free_zeros;
    Wording wording = Wording::names;
    Scope search = Scope::wide;
    Detail detail;
    /// If not null, it completes each choice of settings.
    void (*start_rolling)(Settings&) = nullptr;
};

[[nodiscard]] std::vector<RigidBody> bodies_at_start(Settings settings);
/// The velocities and spins of all bodies at t = 0.
[[nodiscard]] Eigen::VectorXd launch_of(const Settings& settings);

/// A free setting, or a shift of the time zero or of one match's zero, in the scene's units.
struct Unknown {
    Estimate estimate;
    const Setting* setting = nullptr;
    std::optional<std::size_t> match;
    Range limits;
    /// Where it is likely to lie.
    Range usual;
    bool is_of_the_start = false;

    [[nodiscard]] bool is_beta() const { return setting && setting->symbol.starts_with("β") && limits.low > 0; }
    [[nodiscard]] bool is_time_zero() const { return !setting && !match; }

    [[nodiscard]] double width() const { return usual.high - usual.low; }
    /// For a finite difference.
    [[nodiscard]] double step_at(double value) const { return 1e-5 * std::max(std::abs(value), width() / 100); }
};

/// What counts of one match. In a dense recording, each point is the mean of `bunch` neighbours.
struct FitPoints {
    Column column;
    Series series;
    std::vector<double> times;
    Eigen::VectorXd values;
    std::size_t bunch = 1;
    /// The standard deviation of the times within each bunch.
    std::vector<double> spreads;
    /// Where its residuals start among all.
    Eigen::Index first = 0;
    /// The root mean square of the values, or 1 if that is 0.
    double size = 1;
    /// The error of one point, by which its residual is divided.
    double sigma = 1;
    /// Its zero is a single reading, whose error all points share.
    bool zero_is_a_reading = false;

    [[nodiscard]] Eigen::Index count() const { return values.size(); }
    [[nodiscard]] Eigen::Index count_until(double time) const {
        return std::ranges::upper_bound(times, time) - times.begin();
    }
    [[nodiscard]] double range() const { return values.maxCoeff() - values.minCoeff(); }
    [[nodiscard]] Signal signal() const;
    /// In this match's share of the weighted residuals.
    [[nodiscard]] bool has_pattern(const Eigen::VectorXd& all_residuals) const;
};

class FitProblem {
public:
    /// Throws an InputError if there is nothing to fit, or too little to fit it to.
    explicit FitProblem(const FitTask& task, Progress progress = {});

    [[nodiscard]] const std::vector<Unknown>& unknowns() const { return unknowns_; }
    [[nodiscard]] const std::vector<FitPoints>& matches() const { return matches_; }
    [[nodiscard]] Eigen::Index count() const { return matches_.back().first + matches_.back().count(); }
    [[nodiscard]] const Eigen::VectorXd& guess() const { return guess_; }

    [[nodiscard]] double first_time() const { return matches_.front().times.front(); }
    [[nodiscard]] double last_time() const;
    [[nodiscard]] bool is_sketch() const { return is_sketch_; }
    [[nodiscard]] Wording wording() const { return wording_; }
    [[nodiscard]] const std::string& name_of(Eigen::Index unknown) const {
        return unknowns_[unknown].estimate.called(wording_);
    }
    [[nodiscard]] std::string name_of(const FitPoints& points) const {
        return wording_ == Wording::names ? points.column.name : in_quotes(points.column.label);
    }

    /// The nearest values that are within their limits and that the scene does not refuse. All else takes only such.
    [[nodiscard]] Eigen::VectorXd possible(Eigen::VectorXd x) const;
    [[nodiscard]] bool can_move(const Eigen::VectorXd& x, Eigen::Index unknown, double by) const;
    [[nodiscard]] bool is_on_limit(const Eigen::VectorXd& x, Eigen::Index unknown) const;
    [[nodiscard]] Settings settings_at(const Eigen::VectorXd& x) const;
    /// Of a match's zero, or with none of the time zero.
    [[nodiscard]] double shift(const Eigen::VectorXd& x, std::optional<std::size_t> match = {}) const;

    /// These last until they are asked for with other settings.
    [[nodiscard]] const Run& run_at(const Eigen::VectorXd& x);
    [[nodiscard]] const ModelCurve& curve_at(const Eigen::VectorXd& x, std::size_t match);
    /// Data less model, over sigma.
    [[nodiscard]] Eigen::VectorXd residuals(const Eigen::VectorXd& x);
    /// A column is exactly 0 if its unknown changes nothing but rounding errors. Beyond a sketch, the last slopes
    /// serve again if they have foretold these residuals to a twentieth of their change.
    [[nodiscard]] Eigen::MatrixXd jacobian(const Eigen::VectorXd& x, const Eigen::VectorXd& residuals_at_x);
    /// Sets each sigma to its match's own scatter. Says whether that changed how the matches weigh against each other.
    bool reweigh(const Eigen::VectorXd& residuals, Eigen::Index fitted);

    /// Each free zero is put where its match's residuals have a mean of 0.
    [[nodiscard]] Eigen::VectorXd with_best_zeros(Eigen::VectorXd x);
    /// Later points then have a residual of 0.
    void set_horizon(double time) { horizon_ = time; }
    void set_progress(Progress progress) { progress_ = std::move(progress); }
    void set_share_done(double share) { share_done_ = share; }

private:
    /// A run, and its values at the points for one time zero and horizon.
    struct Simulation {
        std::shared_ptr<const Run> run;
        std::vector<ModelCurve> curves;
        std::optional<std::pair<double, double>> start_and_horizon;
        Eigen::VectorXd values;
    };
    /// The slopes and the misses at one point, not yet divided by sigma.
    struct Tangent {
        Eigen::VectorXd x;
        double horizon = 0;
        Eigen::VectorXd misses;
        Eigen::MatrixXd slopes;
    };

    void add_unknowns(const FitTask& task);
    [[nodiscard]] bool has_run(Settings settings) const;
    [[nodiscard]] Simulation simulated(Settings settings) const;
    /// Data less model.
    [[nodiscard]] Eigen::VectorXd misses(Simulation& simulation, const Eigen::VectorXd& x) const;
    [[nodiscard]] Eigen::VectorXd sigmas() const;
    [[nodiscard]] Tangent tangent_at(const Eigen::VectorXd& x, const Eigen::VectorXd& misses_at_x);

    Settings settings_;
    Progress progress_;
    Wording wording_;
    void (*start_rolling_)(Settings&);
    bool is_sketch_;
    std::shared_ptr<std::atomic<std::int64_t>> effort_;
    /// For one run of a sketch.
    std::optional<std::int64_t> most_effort_;
    /// A change of period adds up from swing to swing, so a finite difference must be smaller by this.
    double sensitivity_ = 1;
    double share_done_ = 0;
    double horizon_ = std::numeric_limits<double>::infinity();
    std::vector<FitPoints> matches_;
    std::vector<Unknown> unknowns_;
    Eigen::VectorXd guess_;
    Simulation last_;
    std::optional<Tangent> tangent_;
};

}  // namespace spinlab
