#pragma once

#include "engine/motion/trajectory.hpp"
#include "scenes/run.hpp"

namespace spinlab::kit {

/// The run of a scene that states its mechanics as models. Bodies that do not affect each other have one each.
class ModelRun : public Run {
public:
    /// One for each model.
    [[nodiscard]] const std::vector<Trajectory>& motions() const { return motions_; }
    [[nodiscard]] const Trajectory& motion() const { return motions_.front(); }

    [[nodiscard]] std::vector<ContactHistory> contacts() const override;
    [[nodiscard]] std::vector<double> times_to_draw() const override;
    [[nodiscard]] std::vector<double> column_ends() const override;

protected:
    ModelRun(Settings settings, const std::vector<std::shared_ptr<const Model>>& models, const std::stop_token& stop);

    template <typename SceneModel>
    [[nodiscard]] const SceneModel& model(std::size_t index = 0) const {
        return static_cast<const SceneModel&>(*motions_[index].model);
    }
    [[nodiscard]] std::vector<Stretch> stretches(const Trajectory& motion, std::string_view contact) const;
    /// When the rolling of the first contact began, if it lasts to the end.
    [[nodiscard]] std::optional<double> roll_time() const;
    /// The path of a place, in the colours of a contact. With no contact it is `free`.
    [[nodiscard]] std::vector<TrackPoint> track(const Trajectory& motion, std::string_view contact,
                                                const std::function<Vector3(const State&, double t)>& place,
                                                double least_points = 0) const;

private:
    [[nodiscard]] std::vector<double> times_for(const Trajectory& motion, double at_least = 0) const;

    std::vector<Trajectory> motions_;
};

}  // namespace spinlab::kit
