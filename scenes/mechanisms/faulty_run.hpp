#pragma once

#include "scenes/mechanisms/description/mechanism.hpp"
#include "scenes/mechanisms/picture/sketch.hpp"
#include "scenes/run.hpp"

namespace spinlab::mechanism {

/// Stands in for the run of a draft that has faults. It stops at once, has no values, and shows what can be built.
class FaultyRun final : public Run {
public:
    /// There must be a fault.
    FaultyRun(const Settings& settings, std::vector<MechanismError> faults);

    [[nodiscard]] const std::vector<MechanismError>& faults() const { return faults_; }

    [[nodiscard]] std::vector<ContactHistory> contacts() const override { return {}; }
    [[nodiscard]] std::vector<double> times_to_draw() const override { return {0}; }
    [[nodiscard]] Reading read(double /*t*/) const override { return {std::vector<Cell>(scene().columns.size())}; }
    [[nodiscard]] std::vector<Cell> outcomes() const override { return std::vector<Cell>(scene().outcomes.size()); }
    [[nodiscard]] std::vector<Prediction> theory() const override { return {}; }
    [[nodiscard]] Stage stage(int /*viewpoint*/) const override { return stage_; }
    [[nodiscard]] Picture picture(double /*t*/, int /*viewpoint*/) const override { return picture_; }

private:
    std::vector<MechanismError> faults_;
    Stage stage_;
    Picture picture_;
};

}  // namespace spinlab::mechanism
