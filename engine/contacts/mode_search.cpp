#include "engine/contacts/mode_search.hpp"

#include <algorithm>

#include "engine/contacts/stiff_limit.hpp"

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

template <typename Size>
bool is_among(const BasicMode<Size>& mode, std::span<const BasicMode<Size>> others) {
    return std::ranges::any_of(others, [&](const auto& other) { return alike(mode, other); });
}

enum class Welcome : std::uint8_t { welcome, last_resort, barred };

template <typename Size>
Welcome welcome_of(const BasicMode<Size>& mode, const Exclusions<Size>& exclusions) {
    if (is_among(mode, exclusions.barred)) return Welcome::barred;
    return exclusions.left && alike(mode, *exclusions.left) ? Welcome::last_resort : Welcome::welcome;
}

struct RankedMode {
    Mode mode;
    /// Modes that hold more rank higher, and after that those that close more.
    std::pair<std::ptrdiff_t, std::size_t> rank;
};

void add_combinations(const ContactProblem<Small>& problem, Mode& mode, int friction,
                      std::vector<RankedMode>& candidates) {
    if (friction == std::ssize(problem.dynamics.structure().frictions)) {
        const auto holding = std::ranges::count(mode.frictions, Grip::holding, &FrictionMode::grip);
        return candidates.push_back({mode, {holding, mode.closed.count()}});
    }
    const auto go_on = [&](const FrictionMode& option) {
        mode.frictions[friction] = option;
        add_combinations(problem, mode, friction + 1, candidates);
    };
    problem.for_each_option(friction, mode.closed, std::cref(go_on));
}

/// Every combination of the undecided rows below `rows`, and of the frictions.
void add_closings(const ContactProblem<Small>& problem, Mode& mode, int rows, std::vector<RankedMode>& candidates) {
    while (rows > 0 && !problem.undecided[rows - 1]) --rows;
    if (rows == 0) return add_combinations(problem, mode, 0, candidates);
    for (const bool closed : {true, false}) {
        mode.closed[rows - 1] = closed;
        add_closings(problem, mode, rows - 1, candidates);
    }
}

/// What decides between consistent modes of one rank. Rounding and the order of the rows must not.
struct Merit {
    double strain = 0;
    double force = 0;

    [[nodiscard]] bool beats(const Merit& other) const {
        if (std::abs(strain - other.strain) > tolerance::slight) return strain < other.strain;
        return force < other.force * (1 - tolerance::slight);
    }
};

void apply(const ModeChange& change, const ContactProblem<Large>& problem, BasicMode<Large>& mode) {
    if (change.kind == ModeChange::Kind::open || change.kind == ModeChange::Kind::close) {
        mode.closed.set(change.index, change.kind == ModeChange::Kind::close);
        for (int i = 0; const Friction& friction : problem.dynamics.structure().frictions) {
            if (friction.load_row == change.index) mode.frictions[i] = problem.first_option(i, mode.closed);
            ++i;
        }
        return;
    }
    FrictionMode& friction = mode.frictions[change.index];
    const bool must_hold =
        friction.grip == Grip::holding && problem.dynamics.structure().frictions[change.index].never_slips;
    if (friction.grip == Grip::apart || must_hold) return;
    if (change.kind == ModeChange::Kind::hold) friction = {Grip::holding};
    if (change.kind == ModeChange::Kind::change_side) friction.side = -friction.side;
    if (change.kind == ModeChange::Kind::slip) {
        friction = {Grip::slipping,
                    Steering::fixed,
                    {std::copysign(1.0, change.direction), 0},
                    problem.unbroken[change.index],
                    friction.side};
    }
}

/// Notes the rows that the mode has let go, but that the held ones keep from moving. The last solve must be of it.
void find_locked_rows(const ContactProblem<Large>& problem, BasicMode<Large>& mode) {
    BasicDynamics<Large>& dynamics = problem.dynamics;
    const Eigen::VectorXd changes = dynamics.row_changes(problem.bias);
    const Eigen::VectorXd noise = dynamics.acceleration_noise();
    const auto is_locked = [&](int row) { return std::abs(changes[row]) <= noise[row] && dynamics.is_locked(row); };
    for (int row = 0; row < dynamics.row_count(); ++row)
        mode.locked.set(row, problem.undecided[row] && !mode.closed[row] && is_locked(row));
    for (std::size_t i = 0; const Friction& friction : dynamics.structure().frictions) {
        if (problem.at_rest[i] && mode.frictions[i].grip == Grip::slipping)
            mode.locked.set(friction.row, is_locked(friction.row));
        ++i;
    }
}

/// Changes a proposal, one pivot at a time, until it is consistent and welcome.
class Mending {
public:
    using Mode = BasicMode<Large>;

    Mending(const ContactProblem<Large>& problem, const Exclusions<Large>& exclusions)
        : problem_(problem), exclusions_(exclusions) {}

    std::optional<Mode> mended(Mode mode) {
        for (int round = 0; round < 8 + problem_.dynamics.row_count(); ++round) {
            std::vector<ModeChange> remedies;
            if (problem_.strain_of(mode, &remedies)) {
                if (!problem_.impact) find_locked_rows(problem_, mode);
                const Welcome standing = welcome_of(mode, exclusions_);
                if (standing == Welcome::welcome) return mode;
                if (standing == Welcome::last_resort) last_resort_ = mode;
                if (exclusions_.cure) remedies.push_back(*exclusions_.cure);
            }
            tried_.push_back(mode);
            if (!pivot(mode, std::move(remedies))) break;
        }
        return std::nullopt;
    }

    [[nodiscard]] const std::optional<Mode>& last_resort() const { return last_resort_; }

private:
    /// Takes the most urgent remedy that leads somewhere new.
    bool pivot(Mode& mode, std::vector<ModeChange> remedies) const {
        // Urgencies that differ only by rounding must keep the order of their rows.
        std::ranges::stable_sort(remedies, std::greater{},
                                 [](const ModeChange& remedy) { return static_cast<float>(remedy.urgency); });
        for (const ModeChange& remedy : remedies) {
            Mode next{mode.closed, mode.frictions};
            apply(remedy, problem_, next);
            if (is_among<Large>(next, tried_)) continue;
            mode = std::move(next);
            return true;
        }
        return false;
    }

    const ContactProblem<Large>& problem_;
    const Exclusions<Large>& exclusions_;
    std::vector<Mode> tried_;
    std::optional<Mode> last_resort_;
};

}  // namespace

std::optional<Mode> consistent_mode(const ContactProblem<Small>& problem, const Exclusions<Small>& exclusions) {
    std::vector<RankedMode> candidates;
    candidates.reserve(4);
    Mode start = problem.holding_mode({});
    add_closings(problem, start, problem.dynamics.row_count(), candidates);
    std::ranges::stable_sort(candidates, std::greater{}, &RankedMode::rank);

    const RankedMode* best = nullptr;
    std::optional<Mode> last_resort;
    Merit best_merit;
    for (RankedMode& candidate : candidates) {
        if (best && candidate.rank < best->rank) break;
        problem.dynamics.aim(candidate.mode, problem.force, problem.bias);
        const auto strain = problem.strain_of(candidate.mode);
        if (!strain) continue;
        for (std::size_t i = 0; FrictionMode & friction : candidate.mode.frictions) {
            if (friction.grip == Grip::slipping) friction.direction = problem.dynamics.solution().direction[i];
            ++i;
        }
        const Welcome standing = welcome_of(candidate.mode, exclusions);
        if (standing == Welcome::last_resort) last_resort = candidate.mode;
        const Merit merit{*strain, problem.dynamics.solution().force.squaredNorm()};
        if (standing == Welcome::welcome && (!best || merit.beats(best_merit))) {
            best = &candidate;
            best_merit = merit;
        }
    }
    return best ? best->mode : last_resort;
}

std::optional<BasicMode<Large>> consistent_mode(const ContactProblem<Large>& problem,
                                                const Exclusions<Large>& exclusions) {
    return consistent_mode_near(problem, problem, exclusions);
}

// Stiffer contacts tell rows apart that are almost redundant, at the price of digits.
std::optional<BasicMode<Large>> consistent_mode_near(const ContactProblem<Large>& near,
                                                     const ContactProblem<Large>& problem,
                                                     const Exclusions<Large>& exclusions) {
    Mending mending(problem, exclusions);
    std::optional<BasicMode<Large>> first;
    for (const double compliance : {tolerance::compliance, tolerance::slight, tolerance::cancelled}) {
        const auto proposal = stiff_limit(near, compliance);
        if (!proposal) continue;
        if (auto mode = mending.mended(*proposal)) return mode;
        if (!first) first = proposal;
    }
    if (first) std::ignore = problem.dynamics.solve(*first, problem.force, problem.bias);
    return mending.last_resort();
}

}  // namespace spinlab
