#pragma once

#include "engine/contacts/impulse_solver.hpp"
#include "scenes/mechanisms/motion/leg_model.hpp"

namespace spinlab::mechanism {

/// An approximate leg's model between two of its steps.
struct CrowdState : BasicState<Large> {
    std::vector<ImpulseRow> rows;
    /// By touch.
    std::vector<Bearing> bearings;
    /// Of the step that has led here.
    double length = 0;
    /// The energy that the overlaps hold.
    double stored = 0;
};

class ShortStepper {
public:
    /// `size` is that of the smallest body.
    ShortStepper(const LegModel& model, double size, const CrowdState& start, double stiffness, double total_energy);

    /// One step from the state that was last accepted. With a `fineness` below 1, its errors are that much smaller.
    [[nodiscard]] const CrowdState& attempt(double length, double fineness);
    /// Repeats a jammed attempt with rows that yield. False if even that has no result.
    [[nodiscard]] bool give_way();
    void accept();

    [[nodiscard]] const CrowdState& state() const { return now_.state; }
    [[nodiscard]] double stiffness() const { return solver_.stiffness(); }
    /// The typical velocities.
    [[nodiscard]] const Eigen::VectorXd& sizes() const { return sizes_; }
    /// The longest step that suits the present speeds and forces.
    [[nodiscard]] double longest_step() const;

    // These speak of the last attempt.
    [[nodiscard]] const Frame& frame() const { return next_.frame; }
    /// Whether its rows could not all be obeyed.
    [[nodiscard]] bool is_jammed() const { return is_jammed_; }
    /// Whether its springs and dampers changed their forces too quickly for it.
    [[nodiscard]] bool is_too_long() const { return next_.spring_limit < next_.state.length / 2; }
    [[nodiscard]] const Eigen::VectorXd& forces() const { return forces_; }
    [[nodiscard]] const Impact<Large>& impact() const { return impact_; }
    [[nodiscard]] BasicMode<Large> mode() const;
    /// Of each row's force, at its typical rate.
    [[nodiscard]] Eigen::VectorXd powers() const { return forces_.cwiseAbs().cwiseProduct(solver_.typical_rates()); }

private:
    /// A state with all that is worked out from it.
    struct Node {
        CrowdState state;
        BasicEquations<Large> equations;
        Frame frame;
        std::vector<Proximity> nears;
        double spring_limit = never;
    };

    [[nodiscard]] Node first_node(const CrowdState& start) const;
    void evaluate(Node& node) const;
    [[nodiscard]] bool may_bear(std::size_t touch, const Node& node) const;
    void choose_bearings();
    void let_bear(std::size_t touch, bool bears);
    void step(double length);
    void book_losses();
    void keep_apart();
    /// It gives the most by which a row's offset had to change, as a share of its typical rate.
    double look_ahead();
    void stop_approaches();
    void solve(const Eigen::VectorXd& unhindered, bool looks_ahead);
    void book_impulses(const Node& node);
    [[nodiscard]] double spring_limit() const;

    const LegModel& model_;
    const Structure& structure_;
    const std::vector<Touch>& touches_;
    double size_;
    double total_energy_;
    Eigen::VectorXd sizes_;
    Eigen::VectorXd masses_;
    /// By touch, that with the other side of the same rod, or −1.
    std::vector<int> twins_;
    Node now_;
    Node next_;
    ImpulseSolver solver_;
    double fineness_ = 1;
    /// What a row may be missed by, as a share of the fastest body's speed.
    double allowed_error_ = 0;
    bool is_jammed_ = false;
    /// The solver has last seen the rows of `now_`.
    bool has_same_rows_ = false;
    Eigen::VectorXd forces_;
    Impact<Large> impact_;
};

/// The speed of a body's fastest point, but for a spin that does not change its outline.
[[nodiscard]] double speed_of_outline(const Solid& solid, const Pose& pose);

}  // namespace spinlab::mechanism
