#pragma once

// The impulses of one short step, for a crowd.
//
// With each friction's limit fixed, the new velocities u minimise ½ (u − û)ᵀ M (u − û) plus a convex penalty on each
// row that is run into or slips. The penalty is that of a very stiff damper, so Newton's method finds the minimum
// whatever the masses are. Then the impulses that it gave become the rows' preloads, which takes out what the dampers
// yielded, and each friction gets the limit that its load now allows. A few such rounds settle it.

#include <limits>

#include "engine/contacts/impulse_row.hpp"
#include "engine/model/model.hpp"
#include "engine/numerics/skyline_cholesky.hpp"

namespace spinlab {

class ImpulseSolver {
public:
    /// No mass may be zero. `sizes` are the typical velocities.
    ImpulseSolver(const SparseRows& rows, Eigen::VectorXd masses, const Eigen::VectorXd& sizes);

    /// For rows with the same pattern, which must outlive the solves.
    void take(const SparseRows& rows, bool has_same_values = false);
    /// Starts a new problem, in which the bodies would have these velocities without the rows.
    void begin(const Eigen::VectorXd& unhindered);
    /// One more round. It gives the most by which a row is still missed, as a share of its typical rate. Friction that
    /// feeds its own load would grow for ever, unless its limits are at some time left as they are.
    double improve(std::span<ImpulseRow> rows, bool updates_friction);
    /// Makes the dampers stiffer, or with a factor below 1 softer.
    void stiffen(double factor);

    [[nodiscard]] const Eigen::VectorXd& velocities() const { return velocities_; }
    /// The most that a friction's limit changed in the last round, as a share of what its row's typical rate takes.
    [[nodiscard]] double unsettled_friction() const { return unsettled_friction_; }
    [[nodiscard]] const Eigen::VectorXd& typical_rates() const { return typical_rates_; }
    /// Whether the last round soon found which rows hold. Stiffer dampers make that harder.
    [[nodiscard]] bool was_quick() const { return newton_steps_ < 4; }
    [[nodiscard]] double stiffness() const { return stiffness_; }

private:
    /// A row's impulse is `preload − damping × rate`, within these limits.
    struct Damper {
        int row = 0;
        double damping = 0;
        double preload = 0;
        double least = 0;
        double most = 0;
        double rate = 0;
        /// How much the rate changes along the present direction of search.
        double slope = 0;

        [[nodiscard]] double unlimited(double share = 0) const { return preload - damping * (rate + share * slope); }
    };

    void set_dampers(std::span<ImpulseRow> rows);
    void factor(std::span<const ImpulseRow> rows);
    void find_direction(std::span<const ImpulseRow> rows);
    [[nodiscard]] double best_share() const;
    /// False if no row has changed between held and not.
    bool move(double share, std::span<ImpulseRow> rows);

    const SparseRows* rows_;
    Eigen::VectorXd masses_;
    double stiffness_ = 1;
    double stiffest_ = 1;
    Eigen::VectorXd typical_rates_;
    /// The mass that a row alone would feel.
    Eigen::VectorXd row_masses_;
    std::vector<Damper> dampers_;
    SkylineCholesky factors_;
    /// The damping of each row in those factors.
    std::vector<double> factored_;
    bool is_factored_ = false;
    bool is_first_round_ = false;
    /// Of the last round.
    int newton_steps_ = 0;
    Eigen::VectorXd unhindered_;
    Eigen::VectorXd velocities_;
    Eigen::VectorXd direction_;
    double unsettled_friction_ = 0;
};

}  // namespace spinlab
