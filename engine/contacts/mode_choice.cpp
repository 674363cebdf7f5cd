#include "engine/contacts/mode_choice.hpp"

namespace spinlab {

template <typename Size>
ContactProblem<Size> problem_of_motion(BasicDynamics<Size>& dynamics, const typename Size::RowSet& touching,
                                       std::optional<int> stopped) {
    ContactProblem<Size> problem{dynamics, false, dynamics.equations().force, dynamics.equations().bias};
    for (int row = 0; row < dynamics.row_count(); ++row)
        problem.undecided.set(row,
                              touching[row] && dynamics.rates()[row] <= tolerance::noise * dynamics.rate_size(row));
    for (int i = 0; const Friction& friction : dynamics.structure().frictions) {
        // A slip that no impact has had to end is none.
        const double least = friction.never_slips ? tolerance::slight : tolerance::noise;
        problem.at_rest.set(i,
                            stopped == i || along(friction, dynamics.rates()).norm() <= least * dynamics.slip_size(i));
        ++i;
    }
    return problem;
}

template <typename Size>
std::optional<BasicMode<Size>> choose_mode(ContactProblem<Size> problem, const Exclusions<Size>& exclusions) {
    const std::vector<Friction>& frictions = problem.dynamics.structure().frictions;
    for (int i = 0; i < std::ssize(frictions); ++i) {
        const Coefficients own = problem.dynamics.coefficients(i);
        problem.unbroken.set(i, problem.at_rest[i] && own.holding > own.kinetic);
    }
    while (problem.unbroken.any()) {
        auto mode = consistent_mode(problem, exclusions);
        if (!mode) break;
        const auto unbroken = problem.unbroken;
        for (std::size_t i = 0; i < frictions.size(); ++i) {
            if (mode->frictions[i].breaking_away && !mode->locked[frictions[i].row]) problem.unbroken.reset(i);
        }
        if (problem.unbroken == unbroken) return mode;
    }
    problem.unbroken.reset();
    return consistent_mode(problem, exclusions);
}

template ContactProblem<Small> problem_of_motion(Dynamics&, const RowSet&, std::optional<int>);
template ContactProblem<Large> problem_of_motion(BasicDynamics<Large>&, const Large::RowSet&, std::optional<int>);
template std::optional<Mode> choose_mode(ContactProblem<Small>, const Exclusions<Small>&);
template std::optional<BasicMode<Large>> choose_mode(ContactProblem<Large>, const Exclusions<Large>&);

}  // namespace spinlab
