#pragma once

#include "scenes/mechanisms/motion/live_formulas.hpp"
#include "scenes/mechanisms/motion/situation.hpp"

namespace spinlab::mechanism {

/// One island in one leg, as the engine sees it.
///
/// Velocities: x, y and the spin of each body. Positions: the same, then the clock, then those that links ask for.
class LegModel final : public BasicModel<Large> {
public:
    /// The assembly must outlive it. Short steps need no smooth formulas, and do not end at their kinks.
    LegModel(const Assembly& assembly, Situation situation, bool is_for_short_steps = false);
    LegModel(const LegModel&) = delete;
    LegModel& operator=(const LegModel&) = delete;
    ~LegModel() override = default;

    [[nodiscard]] Structure structure() const override { return structure_; }
    void evaluate(const BasicState<Large>& state, BasicEquations<Large>& equations) const override;
    /// The same, which also leaves the poses in `frame`, and how each touch stands in `nears` unless that is empty.
    void evaluate(const BasicState<Large>& state, BasicEquations<Large>& equations, Frame& frame,
                  std::span<Proximity> nears) const;

    [[nodiscard]] const Structure& layout() const { return structure_; }
    [[nodiscard]] const Eigen::VectorXd& masses() const { return structure_.masses; }
    /// One that holds still does not count.
    [[nodiscard]] bool has_motor() const { return has_motor_; }
    [[nodiscard]] const LiveFormulas& live() const { return live_; }
    [[nodiscard]] LinkView view_of(const LinkInLeg& each, const Frame& frame, const BasicState<Large>& state) const {
        return {frame, each.state, state.q, &live_};
    }
    [[nodiscard]] RowWriter writer_for(BasicEquations<Large>& equations) const { return {equations, columns_}; }
    /// Of a quantity in this unit, which must be that of a part's column.
    [[nodiscard]] double typical_size(std::string_view unit) const;
    [[nodiscard]] BasicState<Large> first_state() const;
    [[nodiscard]] const Assembly& assembly() const { return assembly_; }
    /// With the rows of its links and touches filled in.
    [[nodiscard]] const Situation& situation() const { return situation_; }
    [[nodiscard]] BodyColumns columns_of(int body) const { return columns_[body]; }
    [[nodiscard]] int body_with(int velocity) const;
    [[nodiscard]] const std::vector<Constraint>& constraints() const { return structure_.constraints; }
    [[nodiscard]] int row_count() const { return row_count_; }
    /// A typical size of its bodies and links.
    [[nodiscard]] double length() const { return length_; }

    void fill(Frame& frame, const BasicState<Large>& state) const;
    [[nodiscard]] Frame frame_of(const BasicState<Large>& state) const;
    /// The situation from which the next leg starts, before anything in it has been changed.
    [[nodiscard]] Situation situation_at(const BasicState<Large>& state, double t) const;
    /// With the heat, and less the work.
    [[nodiscard]] double total_energy(const BasicState<Large>& state) const;
    /// Gives an approximate state this total. A motor's work makes up the difference, or else the velocities do. The
    /// result is what they could not add.
    [[nodiscard]] double make_energy_total(BasicState<Large>& state, double total) const;
    /// The rate at which a touch slips, whether it has friction or not.
    [[nodiscard]] double slip_of(const Touch& touch, const Frame& frame) const;

private:
    void add_coordinates();
    void add_rows();
    void add_rows_of(Touch& touch, RowDeclarer& rows);
    void choose_sizes();
    void choose_speed(const BasicEquations<Large>& equations);
    void add_massless_ways(const BasicEquations<Large>& equations);
    Proximity write_touch(const Touch& touch, const Frame& frame, RowWriter& rows) const;
    [[nodiscard]] Travel surface_travel(const Touch& touch, const Frame& frame) const;

    const Assembly& assembly_;
    Situation situation_;
    LiveFormulas live_{assembly_, situation_};
    /// The frictions of touches that are live, each with its two coefficients and their numbers among the formulas.
    struct LiveFriction {
        int friction = 0;
        Surface surface;
        std::array<int, 2> formulas{};
    };
    std::vector<LiveFriction> live_frictions_;
    ColumnMap columns_;
    Structure structure_;
    Eigen::VectorXd weights_;
    int row_count_ = 0;
    double length_ = 0;
    bool has_motor_ = false;
};

using LegStep = BasicDenseStep<Eigen::VectorXd>;
using LegTrajectory = BasicTrajectory<Large>;
[[nodiscard]] inline const LegModel& model_of(const LegTrajectory& leg) {
    return static_cast<const LegModel&>(*leg.model);
}

}  // namespace spinlab::mechanism
