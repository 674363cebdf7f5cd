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

using Terms = std::vector<std::pair<std::string_view, double>>;

/// What a textbook says, beside what the run gave.
struct Prediction {
    std::string title;
    /// A little TeX: \frac{}{}, \sqrt{}, _ and ^. A term in [brackets] has a value, and * is a product.
    std::string_view formula;
    Terms terms;
    std::string_view unit;
    double predicted = 0;
    std::optional<double> simulated;
    /// Why the formula does not apply to this run, if it does not.
    std::string failed_premise;
    /// The formula only claims to be near.
    bool approximate = false;
};

struct Stretch {
    double start = 0;
    double end = 0;
    Regime regime = Regime::free;
};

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
    [[nodiscard]] const std::vector<Event>& events() const { return events_; }
    /// The first such event; of any part, if none is named.
    [[nodiscard]] std::optional<double> time_of(std::string_view event, std::string_view part = {}) const;
    /// Bodies that do not affect each other are moved apart.
    [[nodiscard]] const std::vector<Trajectory>& parts() const { return parts_; }
    [[nodiscard]] Regime regime(const Mode& mode) const;
    [[nodiscard]] std::vector<Stretch> stretches(const Trajectory& part) const;
    /// Times close enough to draw a smooth curve through, with both sides of each change of mode.
    [[nodiscard]] std::vector<double> times_to_draw(const Trajectory& part, double at_least = 0) const;
    /// One cell for each of `Scene::all_columns`.
    [[nodiscard]] std::vector<Cell> row(double t) const;

    [[nodiscard]] virtual Reading read(double t) const = 0;
    [[nodiscard]] virtual std::vector<Cell> outcomes() const = 0;
    [[nodiscard]] virtual std::vector<Prediction> theory() const = 0;
    /// `viewpoint` counts the scene's viewpoints from 0.
    [[nodiscard]] virtual Stage stage(int viewpoint) const = 0;
    [[nodiscard]] virtual Picture picture(double t, int viewpoint) const = 0;

protected:
    Run(Settings settings, const std::vector<std::shared_ptr<const Model>>& models, const std::stop_token& stop);

    [[nodiscard]] const Trajectory& motion() const { return parts_.front(); }
    template <typename SceneModel>
    [[nodiscard]] const SceneModel& model(std::size_t part = 0) const {
        return static_cast<const SceneModel&>(*parts_[part].model);
    }
    [[nodiscard]] std::vector<TrackPoint> track(const Trajectory& part,
                                                const std::function<Vector3(const State&, double t)>& place,
                                                double least_points = 0) const;

private:
    Settings settings_;
    std::vector<Trajectory> parts_;
    std::vector<Event> events_;
    double end_ = 0;
    Ending failure_ = Ending::duration_reached;
};

/// Throws std::invalid_argument if the settings have a refusal.
[[nodiscard]] std::unique_ptr<Run> run(const Settings& settings, const std::stop_token& stop = {});

}  // namespace spinlab
