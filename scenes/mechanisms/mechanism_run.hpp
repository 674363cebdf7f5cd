#pragma once

#include <mutex>

#include "scenes/mechanisms/motion/islands.hpp"
#include "scenes/mechanisms/motion/meters.hpp"
#include "scenes/mechanisms/picture/scenery.hpp"

namespace spinlab::mechanism {

class MechanismRun final : public Run {
public:
    MechanismRun(const Settings& settings, const std::stop_token& stop);

    [[nodiscard]] const Assembly& assembly() const { return assembly_; }

    [[nodiscard]] std::vector<ContactHistory> contacts() const override;
    [[nodiscard]] std::vector<double> times_to_draw() const override;
    [[nodiscard]] Reading read(double t) const override;
    [[nodiscard]] std::vector<Cell> outcomes() const override;
    [[nodiscard]] std::string remark() const override;
    [[nodiscard]] std::string caveat() const override;
    [[nodiscard]] std::vector<Prediction> theory() const override;
    [[nodiscard]] Stage stage(int viewpoint) const override;
    [[nodiscard]] Picture picture(double t, int viewpoint) const override;

    /// The legs that it can lend to a run with other impulses by hand.
    [[nodiscard]] const Rehearsal& rehearsal() const { return *rehearsal_; }
    [[nodiscard]] const Scenery& scenery() const;
    /// Several times quicker than `row`, but only those columns are right that do not `needs_forces`.
    [[nodiscard]] std::vector<Cell> row_without_forces(double t) const;

private:
    /// Calls `look` with a leg and a time, for each of the first exact phases that last.
    void for_first_phases(const std::function<void(const LegRecord&, double start, double t)>& look) const;

    std::shared_ptr<Rehearsal> rehearsal_;
    const Assembly& assembly_;
    Motion motion_;
    /// Each with its column.
    std::vector<std::pair<const ContactHistory*, std::size_t>> regimes_;
    mutable std::once_flag has_read_meters_;
    mutable std::map<std::string_view, MeterReading> meter_readings_;
    mutable std::once_flag has_scenery_;
    mutable std::optional<Scenery> scenery_;
};

}  // namespace spinlab::mechanism
