#pragma once

#include <functional>

#include "scenes/picture.hpp"

namespace spinlab {

struct Energy {
    double kinetic = 0;
    double rotational = 0;
    double potential = 0;
    double heat = 0;
    double work = 0;

    /// What stays constant.
    [[nodiscard]] double total() const { return kinetic + rotational + potential + heat - work; }
};

struct Reading {
    /// One for each of the scene's own columns.
    std::vector<Cell> cells;
    Energy energy;
};

using Terms = std::vector<std::pair<std::string, double>>;

/// What a textbook says, beside what the run gave.
struct Prediction {
    std::string title;
    /// A little TeX: \frac{}{}, \sqrt{}, _ and ^. A term in [brackets] has a value, and * is a product.
    std::string formula;
    Terms terms;
    std::string unit;
    double predicted = 0;
    std::optional<double> simulated;
    /// Why the formula does not apply to this run, if it does not.
    std::string failed_premise;
    /// The formula only claims to be near.
    bool approximate = false;
    /// The terms that are angles in degrees.
    std::vector<std::string> in_degrees;
};

struct Stretch {
    double start = 0;
    double end = 0;
    Regime regime = Regime::free;
};

/// What one contact does throughout a run.
struct ContactHistory {
    /// The part that its events name.
    std::string_view name;
    /// What it is said to do while it holds.
    Regime holds_as = Regime::holding;
    std::vector<Stretch> stretches;
};

/// The events between which a run's motion is only approximate.
inline constexpr std::string_view approximate_event = "approximate";
inline constexpr std::string_view exact_event = "exact";

/// A scene's motion for one choice of settings. It never changes, and any thread may ask it about any time.
class Run {
public:
    virtual ~Run() = default;
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const Scene& scene() const { return settings_.scene(); }
    [[nodiscard]] double end() const { return end_; }
    /// Why the engine could not go on to the end, or nothing.
    [[nodiscard]] std::string early_stop() const;
    /// Its steps, each counted once for every body that it moved. Unlike a time, this is the same on every machine.
    [[nodiscard]] std::int64_t effort() const { return effort_; }
    [[nodiscard]] const std::vector<Event>& events() const { return events_; }
    /// The first such event; of any part, if none is named.
    [[nodiscard]] std::optional<double> time_of(std::string_view event, std::string_view part = {}) const;
    /// The times in which any of its motion is approximate, in order and apart.
    [[nodiscard]] std::vector<Range> approximate_stretches() const;
    /// A sentence that tells of those stretches, or nothing.
    [[nodiscard]] std::string approximation() const;
    /// What whoever uses its motion must be told: the caveats and the approximation, as far as there are any.
    [[nodiscard]] std::vector<std::string> warnings() const;
    /// One cell for each of `Scene::all_columns`.
    [[nodiscard]] std::vector<Cell> row(double t) const;

    [[nodiscard]] virtual std::vector<ContactHistory> contacts() const = 0;
    /// Times close enough to draw smooth curves through, with both sides of each change of regime.
    [[nodiscard]] virtual std::vector<double> times_to_draw() const = 0;
    /// The times at which columns end: that of the run, and any earlier ones, as when a lane finishes.
    [[nodiscard]] virtual std::vector<double> column_ends() const { return {end_}; }
    [[nodiscard]] virtual Reading read(double t) const = 0;
    [[nodiscard]] virtual std::vector<Cell> outcomes() const = 0;
    /// What one must know about its motion, such as that mechanics allows others, or nothing. Each matter has a line.
    [[nodiscard]] virtual std::string caveat() const { return {}; }
    /// What one must know to read its forces rightly, or nothing.
    [[nodiscard]] virtual std::string remark() const { return {}; }
    [[nodiscard]] virtual std::vector<Prediction> theory() const = 0;
    /// `viewpoint` counts the scene's viewpoints from 0.
    [[nodiscard]] virtual Stage stage(int viewpoint) const = 0;
    [[nodiscard]] virtual Picture picture(double t, int viewpoint) const = 0;

protected:
    explicit Run(Settings settings) : settings_(std::move(settings)) {}

    /// For the constructor, once it has found the motion. Events after the end are dropped. `failure` is the reason for
    /// an early stop, if there is one.
    void conclude(double end, std::vector<Event> events, std::string failure, std::int64_t effort = 0);

private:
    Settings settings_;
    std::vector<Event> events_;
    double end_ = 0;
    std::string failure_;
    std::int64_t effort_ = 0;
};

/// The lines of a run's caveat.
[[nodiscard]] std::vector<std::string> caveats_of(const Run& run);
/// A warning without its numbers, which is the same for all runs that warn of the same matter.
[[nodiscard]] std::string gist_of(const std::string& warning);

/// Why the engine stopped a run, as the end of a sentence. Empty for a regular end.
[[nodiscard]] std::string reason_for(Ending ending);

/// Times from 0 to `end` for drawing a motion that took this many steps, and whose phases begin at `changes`.
[[nodiscard]] std::vector<double> drawing_times(double end, std::size_t steps, std::span<const double> changes,
                                                double at_least = 0);

/// Throws std::invalid_argument if the settings have a refusal.
[[nodiscard]] std::unique_ptr<Run> run(const Settings& settings, const std::stop_token& stop = {});

}  // namespace spinlab
