#include "engine/contacts/mode_search.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <string>
#include <unordered_set>

namespace spinlab {
namespace {

template <typename Size>
bool alike(const BasicMode<Size>& a, const BasicMode<Size>& b) {
    return a.closed == b.closed &&
           std::ranges::equal(a.frictions, b.frictions, [](const FrictionMode& one, const FrictionMode& other) {
               return one.grip == other.grip && (one.grip != Grip::slipping ||
                                                 (one.direction.dot(other.direction) > 0 && one.side == other.side));
           });
}

enum class Standing : std::uint8_t { welcome, last_resort, barred };

template <typename Size>
Standing standing_of(const BasicMode<Size>& mode, const Exclusions<Size>& exclusions) {
    if (std::ranges::any_of(exclusions.barred, [&](const auto& other) { return alike(mode, other); }))
        return Standing::barred;
    return exclusions.left && alike(mode, *exclusions.left) ? Standing::last_resort : Standing::welcome;
}

template <typename Size>
struct Candidate {
    BasicMode<Size> mode;
    int rank = 0;
};

template <typename Size>
void add_combinations(const ContactProblem<Size>& problem, BasicMode<Size>& mode, int friction,
                      std::vector<Candidate<Size>>& candidates) {
    if (friction == std::ssize(problem.dynamics.structure().frictions))
        return candidates.push_back({mode, problem.rank_of(mode)});
    const auto go_on = [&](const FrictionMode& option) {
        mode.frictions[friction] = option;
        add_combinations(problem, mode, friction + 1, candidates);
    };
    problem.for_each_option(friction, mode.closed, std::cref(go_on));
}

/// Every combination of the undecided rows below `rows`, and of the frictions.
template <typename Size>
void add_closings(const ContactProblem<Size>& problem, BasicMode<Size>& mode, int rows,
                  std::vector<Candidate<Size>>& candidates) {
    while (rows > 0 && !problem.undecided[rows - 1]) --rows;
    if (rows == 0) return add_combinations(problem, mode, 0, candidates);
    for (const bool closed : {true, false}) {
        mode.closed[rows - 1] = closed;
        add_closings(problem, mode, rows - 1, candidates);
    }
}

/// A best-first search over modes. Those that mend what a mode breaks come next, the sooner the less it breaks.
class Pivoting {
public:
    using Mode = BasicMode<Large>;

    Pivoting(const ContactProblem<Large>& problem, const Exclusions<Large>& exclusions)
        : problem_(problem), exclusions_(exclusions), frictions_(problem.dynamics.structure().frictions) {}

    std::optional<Mode> search() {
        Large::RowSet closed = problem_.undecided;
        for (int row = 0; problem_.impact && row < problem_.dynamics.row_count(); ++row) {
            if (problem_.bias[row] > tolerance::rate * problem_.dynamics.rate_size(row)) closed.reset(row);
        }
        offer(problem_.holding_mode(closed), 0);
        const int most_solves = problem_.most_solves;
        for (int solves = 0; solves < most_solves && has_next(); ++solves) {
            const Mode& mode = *waiting_.begin()->second;
            waiting_.erase(waiting_.begin());
            std::vector<Pivot> remedies;
            if (!problem_.strain_of(mode, &remedies)) {
                offer_remedies(mode, std::move(remedies));
                continue;
            }
            const Standing standing = standing_of(mode, exclusions_);
            if (standing == Standing::welcome) return holding_more(mode);
            if (standing == Standing::last_resort && !last_resort_) {
                last_resort_ = mode;
                // What makes a mode fail at its very limit is mended by one change, if by any.
                solves = std::max(solves, most_solves - 4 * static_cast<int>(all_pivots(mode).size()) - 20);
            }
            for (const Pivot& pivot : all_pivots(mode)) offer(changed(mode, pivot), 0);
        }
        return last_resort_;
    }

private:
    /// When no remedy is left to try, every neighbour of a mode that was tried gets its turn.
    bool has_next() {
        while (waiting_.empty() && widened_ < offered_.size()) {
            const Mode& mode = offered_[widened_++];
            for (const Pivot& pivot : all_pivots(mode)) offer(changed(mode, pivot), Large::max_rows);
        }
        return !waiting_.empty();
    }

    void offer(Mode mode, std::size_t breaches) {
        std::string key(problem_.dynamics.row_count() + frictions_.size(), 'o');
        auto letter = key.begin();
        for (int row = 0; row < problem_.dynamics.row_count(); ++row) *letter++ = mode.closed[row] ? 'c' : 'o';
        for (const FrictionMode& friction : mode.frictions)
            *letter++ = static_cast<char>(static_cast<int>(friction.grip) + (friction.direction.x() > 0 ? 4 : 0) +
                                          (friction.side > 0 ? 8 : 0));
        if (seen_.insert(std::move(key)).second) waiting_.emplace(breaches, &offered_.emplace_back(std::move(mode)));
    }

    void offer_remedies(const Mode& mode, std::vector<Pivot> remedies) {
        std::ranges::stable_sort(remedies, {}, &Pivot::kind);
        Mode mended = mode;
        for (const Pivot& remedy : remedies) mended = changed(std::move(mended), remedy);
        offer(std::move(mended), remedies.size());
        // Urgencies that differ only by rounding must keep the order of their rows.
        std::ranges::stable_sort(remedies, std::greater{},
                                 [](const Pivot& remedy) { return static_cast<float>(remedy.urgency); });
        for (std::size_t i = 0; i < remedies.size(); ++i) offer(changed(mode, remedies[i]), remedies.size() + i + 1);
    }

    [[nodiscard]] Mode changed(Mode mode, const Pivot& pivot) const {
        if (pivot.kind == Pivot::Kind::open || pivot.kind == Pivot::Kind::close) {
            mode.closed[pivot.index] = pivot.kind == Pivot::Kind::close;
            const Mode holding = problem_.holding_mode(mode.closed);
            for (std::size_t i = 0; i < frictions_.size(); ++i) {
                if (frictions_[i].load_row == pivot.index) mode.frictions[i] = holding.frictions[i];
            }
            return mode;
        }
        FrictionMode& friction = mode.frictions[pivot.index];
        if (pivot.kind == Pivot::Kind::hold) friction = {Grip::holding};
        if (pivot.kind == Pivot::Kind::change_side) friction.side = -friction.side;
        if (pivot.kind == Pivot::Kind::slip) {
            friction = {Grip::slipping,
                        Steering::fixed,
                        {std::copysign(1.0, pivot.direction), 0},
                        problem_.unbroken[pivot.index],
                        friction.side};
        }
        return mode;
    }

    [[nodiscard]] std::vector<Pivot> all_pivots(const Mode& mode) const {
        std::vector<Pivot> pivots;
        for (int row = 0; row < problem_.dynamics.row_count(); ++row) {
            if (problem_.undecided[row])
                pivots.push_back({mode.closed[row] ? Pivot::Kind::open : Pivot::Kind::close, row});
        }
        for (int i = 0; i < std::ssize(frictions_); ++i) {
            const Grip grip = mode.frictions[i].grip;
            if (grip == Grip::slipping && frictions_[i].two_sided) pivots.push_back({Pivot::Kind::change_side, i});
            if (grip == Grip::apart || !problem_.at_rest[i]) continue;
            if (grip == Grip::slipping) pivots.push_back({Pivot::Kind::hold, i});
            for (const double direction : {-1, 1})
                pivots.push_back({Pivot::Kind::slip, i, direction * problem_.dynamics.structure().handedness});
        }
        return pivots;
    }

    /// A contact that was let go on the way may be able to hold after all. If it does not move, it gives the same
    /// motion either way. If it does, static friction or a jam may still make holding consistent as well.
    [[nodiscard]] Mode holding_more(Mode mode) const {
        for (bool improved = true; improved;) {
            improved = false;
            std::vector<Pivot> pivots = all_pivots(mode);
            std::erase_if(pivots, [](const Pivot& pivot) { return pivot.kind > Pivot::Kind::hold; });
            for (const Pivot& pivot : pivots) {
                if (pivot.kind == Pivot::Kind::hold && mode.frictions[pivot.index].grip != Grip::slipping) continue;
                if (auto better = mended_with(mode, pivot)) {
                    mode = std::move(*better);
                    improved = true;
                }
            }
        }
        return mode;
    }

    /// The mode with this change and with the few that it calls for, if that is consistent and ranks higher.
    [[nodiscard]] std::optional<Mode> mended_with(const Mode& mode, const Pivot& pivot) const {
        Mode trial = changed(mode, pivot);
        for (int round = 0; round < 3 && problem_.rank_of(trial) > problem_.rank_of(mode); ++round) {
            std::vector<Pivot> remedies;
            if (problem_.strain_of(trial, &remedies))
                return standing_of(trial, exclusions_) == Standing::welcome ? std::optional(trial) : std::nullopt;
            if (remedies.empty()) break;
            std::ranges::stable_sort(remedies, {}, &Pivot::kind);
            for (const Pivot& remedy : remedies) trial = changed(std::move(trial), remedy);
        }
        return std::nullopt;
    }

    const ContactProblem<Large>& problem_;
    const Exclusions<Large>& exclusions_;
    const std::vector<Friction>& frictions_;
    std::deque<Mode> offered_;
    std::unordered_set<std::string> seen_;
    /// By the number of laws that the mode before broke.
    std::multimap<std::size_t, const Mode*> waiting_;
    std::size_t widened_ = 0;
    std::optional<Mode> last_resort_;
};

/// Whether several modes may be consistent: a body has no mass, friction digs a contact in, or a friction's load can
/// take several paths, as through a rod that lies under a block or past it.
bool leaves_room(const ContactProblem<Large>& problem) {
    BasicDynamics<Large>& dynamics = problem.dynamics;
    if (dynamics.equations().mass.minCoeff() == 0) return true;
    const BasicMode<Large> holding = problem.holding_mode(problem.undecided);
    if (!dynamics.solve(holding)) return true;
    const Eigen::MatrixXd& stresses = dynamics.system().self_stresses();
    return std::ranges::any_of(dynamics.structure().frictions, [&](const Friction& friction) {
        return friction.load_row && stresses.row(*friction.load_row).norm() > tolerance::uninvolved;
    });
}

/// Whether a friction that is at rest starts to slip, though its static limit or the wedging of a guide could hold it
/// in a mode that pivoting does not reach.
bool might_hold_more(const ContactProblem<Large>& problem, const BasicMode<Large>& mode) {
    const std::vector<Friction>& frictions = problem.dynamics.structure().frictions;
    bool breaks_away = false;
    bool has_reserve = false;
    for (std::size_t i = 0; i < frictions.size(); ++i) {
        if (!problem.at_rest[i]) continue;
        breaks_away = breaks_away || mode.frictions[i].grip == Grip::slipping;
        has_reserve = has_reserve || frictions[i].two_sided || frictions[i].holding > frictions[i].kinetic;
    }
    return breaks_away && has_reserve;
}

/// Whether an impact is hard enough for its choice of contacts to be seen.
bool is_hard(const ContactProblem<Large>& problem) {
    for (int row = 0; row < problem.dynamics.row_count(); ++row) {
        if (problem.undecided[row] && -problem.bias[row] > tolerance::slight_rebound * problem.dynamics.rate_size(row))
            return true;
    }
    return false;
}

/// What decides between consistent modes of one rank. Rounding and the order of the rows must not.
struct Merit {
    double strain = 0;
    double force = 0;

    [[nodiscard]] bool beats(const Merit& other) const {
        if (std::abs(strain - other.strain) > tolerance::simultaneous) return strain < other.strain;
        return force < other.force * (1 - tolerance::simultaneous);
    }
};

}  // namespace

template <typename Size>
std::optional<BasicMode<Size>> enumerated_mode(const ContactProblem<Size>& problem,
                                               const Exclusions<Size>& exclusions) {
    std::vector<Candidate<Size>> candidates;
    candidates.reserve(4);
    BasicMode<Size> start = problem.holding_mode({});
    add_closings(problem, start, problem.dynamics.row_count(), candidates);
    std::ranges::stable_sort(candidates, std::greater{}, &Candidate<Size>::rank);

    const Candidate<Size>* best = nullptr;
    std::optional<BasicMode<Size>> last_resort;
    Merit best_merit;
    for (Candidate<Size>& candidate : candidates) {
        if (best && candidate.rank < best->rank) break;
        problem.dynamics.aim(candidate.mode, problem.force, problem.bias);
        const auto strain = problem.strain_of(candidate.mode);
        if (!strain) continue;
        for (std::size_t i = 0; FrictionMode & friction : candidate.mode.frictions) {
            if (friction.grip == Grip::slipping) friction.direction = problem.dynamics.solution().direction[i];
            ++i;
        }
        const Standing standing = standing_of(candidate.mode, exclusions);
        if (standing == Standing::last_resort) last_resort = candidate.mode;
        const Merit merit{*strain, problem.dynamics.solution().force.squaredNorm()};
        if (standing == Standing::welcome && (!best || merit.beats(best_merit))) {
            best = &candidate;
            best_merit = merit;
        }
    }
    return best ? best->mode : last_resort;
}

std::optional<BasicMode<Large>> pivoted_mode(const ContactProblem<Large>& problem,
                                             const Exclusions<Large>& exclusions) {
    return Pivoting(problem, exclusions).search();
}

double mode_count(const ContactProblem<Large>& problem) {
    const Large::RowSet closed = problem.holding_mode(problem.undecided).closed;
    std::vector<double> when_closed(problem.dynamics.row_count(), 1);
    double count = 1;
    for (int i = 0; const Friction& friction : problem.dynamics.structure().frictions) {
        double options = 0;
        problem.for_each_option(i++, closed, [&](const FrictionMode&) { ++options; });
        (friction.load_row ? when_closed[*friction.load_row] : count) *= options;
    }
    for (int row = 0; row < std::ssize(when_closed); ++row)
        count *= when_closed[row] + (problem.undecided[row] ? 1 : 0);
    return count;
}

std::optional<BasicMode<Large>> consistent_mode(const ContactProblem<Large>& problem,
                                                const Exclusions<Large>& exclusions) {
    constexpr double few = 16;
    constexpr double manageable = 300;
    const double count = mode_count(problem);
    const bool can_enumerate = count <= manageable && (!problem.impact || is_hard(problem));
    if (count <= few || (can_enumerate && leaves_room(problem))) return enumerated_mode(problem, exclusions);
    auto mode = pivoted_mode(problem, exclusions);
    return can_enumerate && !problem.impact && (!mode || might_hold_more(problem, *mode))
               ? enumerated_mode(problem, exclusions)
               : mode;
}

template std::optional<Mode> enumerated_mode(const ContactProblem<Small>&, const Exclusions<Small>&);
template std::optional<BasicMode<Large>> enumerated_mode(const ContactProblem<Large>&, const Exclusions<Large>&);

}  // namespace spinlab
