#include "engine/contacts/contact_problem.hpp"

#include <algorithm>

namespace spinlab {
namespace {

/// Tests a mode that has just been solved against each law of contact.
template <typename Size>
class ConsistencyTest {
public:
    ConsistencyTest(const ContactProblem<Size>& problem, const BasicMode<Size>& mode, std::vector<ModeChange>* remedies)
        : problem_(problem),
          dynamics_(problem.dynamics),
          mode_(mode),
          remedies_(remedies),
          noise_(dynamics_.force_noise(problem.force)),
          change_(dynamics_.row_changes(problem.bias)),
          slack_(change_noise()) {}

    std::optional<double> strain() {
        if constexpr (!Size::is_fixed) {
            if (!redundant_rows_agree()) return std::nullopt;
        }
        const auto& force = dynamics_.solution().force;
        for (int row = 0; row < dynamics_.row_count(); ++row) {
            if (!problem_.undecided[row]) continue;
            if (mode_.closed[row])
                require(force[row], noise_[row], {ModeChange::Kind::open, row});
            else
                require(change_[row], slack_[row], {ModeChange::Kind::close, row});
        }
        for (int i = 0; i < std::ssize(dynamics_.structure().frictions); ++i) test_friction(i);
        return is_consistent_ ? std::optional(strain_) : std::nullopt;
    }

private:
    using ByRow = typename Size::ByRow;

    /// How large a change of each row's rate still counts as none.
    [[nodiscard]] ByRow change_noise() const {
        if (!problem_.impact) return dynamics_.acceleration_noise();
        ByRow terms = problem_.bias.cwiseAbs();
        for (int row = 0; row < dynamics_.row_count(); ++row)
            terms[row] += dynamics_.equations().terms_along_row(row, dynamics_.solution().acceleration) +
                          dynamics_.rate_size(row);
        return tolerance::noise / 2 * terms;
    }

    void require(double value, double noise, ModeChange remedy) {
        if (value >= -noise) return;
        is_consistent_ = false;
        remedy.urgency = -value / std::max(noise, tolerance::no_mass);
        if (remedies_) remedies_->push_back(remedy);
    }

    void test_friction(int i) {
        const Friction& friction = dynamics_.structure().frictions[i];
        const FrictionMode& own = mode_.frictions[i];
        const auto& force = dynamics_.solution().force;
        if (own.grip == Grip::holding && !friction.never_slips) {
            const auto [kinetic, holding, preload] = dynamics_.coefficients(i);
            const double spare = spare_friction(friction, problem_.impact ? kinetic : holding, preload, force, noise_);
            const double used = along(friction, force).norm();
            if (spare < 0)
                require(spare - noise_[friction.row], noise_[friction.row] / 2,
                        {ModeChange::Kind::slip, i, -force[friction.row]});
            if (used > 0) strain_ = std::max(strain_, used / (used + spare));
        }
        if (own.grip != Grip::slipping) return;
        if (friction.two_sided)
            require(own.side * load_on(friction, force), load_on(friction, noise_), {ModeChange::Kind::change_side, i});
        if (problem_.at_rest[i])
            require(along(friction, change_).dot(dynamics_.solution().direction[i]), along(friction, slack_).sum(),
                    {ModeChange::Kind::hold, i});
    }

    // Redundant rows may ask for different accelerations. What cannot be met lies along a self-stress, and its sign at
    // each row is the way that this row would move if it were let go.
    bool redundant_rows_agree() {
        const Eigen::MatrixXd& stresses = dynamics_.system().self_stresses();
        const auto held = dynamics_.held_rows(mode_);
        ByRow unmet = ByRow::Zero(change_.size());
        for (const auto& stress : stresses.colwise()) {
            const double excess = stress.dot(change_);
            if (std::abs(excess) > stress.cwiseAbs().dot(slack_)) unmet += excess * stress;
        }
        const double least = tolerance::felt * unmet.template lpNorm<Eigen::Infinity>();
        if (least == 0) return true;
        for (int row = 0; row < dynamics_.row_count(); ++row) {
            if (problem_.undecided[row] && held[row]) require(-unmet[row], least, {ModeChange::Kind::open, row});
        }
        for (int i = 0; const Friction& friction : dynamics_.structure().frictions) {
            if (held[friction.row])
                require(-std::abs(unmet[friction.row]), least, {ModeChange::Kind::slip, i, unmet[friction.row]});
            ++i;
        }
        return false;
    }

    const ContactProblem<Size>& problem_;
    BasicDynamics<Size>& dynamics_;
    const BasicMode<Size>& mode_;
    std::vector<ModeChange>* remedies_;
    ByRow noise_;
    ByRow change_;
    ByRow slack_;
    bool is_consistent_ = true;
    double strain_ = 0;
};

}  // namespace

template <typename Size>
void ContactProblem<Size>::for_each_option(int index, const typename Size::RowSet& closed,
                                           const std::function<void(const FrictionMode&)>& use) const {
    const Friction& friction = dynamics.structure().frictions[index];
    if (gripping[friction.row]) return use({Grip::holding});
    // A bounded force carries no impulse.
    if (friction.load_row ? !closed[*friction.load_row] : impact) return use({});
    const auto slip = [&](Steering steering, const Vector2& direction) {
        use({Grip::slipping, steering, direction, unbroken[index]});
        if (friction.two_sided) use({Grip::slipping, steering, direction, unbroken[index], -1});
    };
    if (!at_rest[index]) return slip(Steering::fixed, along(friction, dynamics.rates()).normalized());
    use({Grip::holding});
    if (friction.never_slips) return;
    const Vector2 first(dynamics.structure().handedness, 0);
    slip(friction.planar ? Steering::push : Steering::fixed, first);
    if (!friction.planar) slip(Steering::fixed, -first);
}

template <typename Size>
FrictionMode ContactProblem<Size>::first_option(int friction, const typename Size::RowSet& closed) const {
    FrictionMode first;
    for_each_option(friction, closed, [&](const FrictionMode& option) {
        if (first.grip == Grip::apart) first = option;
    });
    return first;
}

template <typename Size>
auto ContactProblem<Size>::holding_mode(const typename Size::RowSet& closed) const -> Mode {
    const Structure& structure = dynamics.structure();
    Mode mode = Mode::apart(structure);
    mode.closed = closed;
    for (const Constraint& constraint : structure.constraints) {
        if (!constraint.one_sided) mode.closed.set(constraint.row);
    }
    for (int i = 0; i < std::ssize(structure.frictions); ++i) mode.frictions[i] = first_option(i, mode.closed);
    return mode;
}

template <typename Size>
std::optional<double> ContactProblem<Size>::strain_of(const Mode& mode, std::vector<ModeChange>* remedies) const {
    if (!dynamics.solve(mode, force, bias)) return std::nullopt;
    // Nothing makes a massless part jump that an impact does not reach, but its acceleration needs a cause.
    if constexpr (!Size::is_fixed) {
        if (!impact && !dynamics.is_determined()) return std::nullopt;
    }
    return ConsistencyTest<Size>(*this, mode, remedies).strain();
}

template struct ContactProblem<Small>;
template struct ContactProblem<Large>;

}  // namespace spinlab
