#include "engine/contacts/stiff_limit.hpp"

#include <algorithm>
#include <numbers>

#include "engine/numerics/groups.hpp"

namespace spinlab {
namespace {

/// A row on the way. A rough guide counts as two contacts, one on each side, and each has its own friction.
struct Member {
    enum class Kind : std::uint8_t { joint, contact, friction };

    Kind kind = Kind::joint;
    int row = 0;
    /// −1 for a guide's second side.
    double side = 1;
    /// Of a friction: its number, the member that loads it if there is one, and its limit for a unit of load.
    int friction = 0;
    int load = -1;
    double coefficient = 0;
    bool may_hold = false;
    /// In which it slips, unless it is held.
    double direction = 1;
    bool is_held = false;
    double preload = 1;
    /// Of a rope's wrap: how many members before it are earlier wraps. See `Friction::first_wrap`.
    std::optional<int> earlier_wraps;
};

/// A sum of up to two of the members' forces and changes of rate, and a constant.
struct Sum {
    int first = 0;
    double of_first = 1;
    int second = 0;
    double of_second = 0;
    double constant = 0;
    /// And of the forces of so many members before the first.
    int earlier = 0;
    double of_earlier = 0;
};

/// Each member keeps one sum at zero: its force while it is open, its change of rate while it is held, or its distance
/// from the limit while it slips. The tableau gives all forces and changes in terms of those sums, of 1, and of the
/// distance by which the contacts are pulled apart.
class Way {
public:
    Way(std::vector<Member>& members, Eigen::MatrixXd tableau)
        : members_(members), count_(static_cast<int>(members.size())), tableau_(std::move(tableau)) {}

    /// False if it does not arrive.
    bool follow() {
        for (int i = 0; i < count_; ++i) {
            if (members_[i].kind == Member::Kind::joint) hold(i);
            if (members_[i].kind == Member::Kind::friction) slip(i, members_[i].direction);
        }
        for (int pivots = 0; pivots < 20 * (count_ + 2); ++pivots) {
            const Limit limit = next_limit();
            if (sense_ < 0 && limit.distance <= 0) return true;
            if (limit.member < 0) return false;
            sense_ = entry(pass(limit), count_ + 1) > 0 ? 1 : -1;
        }
        return false;
    }

private:
    struct Limit {
        int member = -1;
        double distance = 0;
        /// Of the slip that starts there.
        double direction = 0;
    };

    [[nodiscard]] static Sum force(int i) { return {i}; }
    [[nodiscard]] Sum change(int i, double sign = 1) const { return {count_ + i, sign}; }
    /// The friction that is still to spare against a slip in this direction.
    [[nodiscard]] Sum spare(int i, double direction) const {
        const Member& own = members_[i];
        const double of_own = direction + (own.earlier_wraps ? own.coefficient / 2 : 0);
        const int earlier = own.earlier_wraps.value_or(0);
        return own.load < 0 ? Sum{i, of_own, 0, 0, own.coefficient * own.preload, earlier, own.coefficient}
                            : Sum{i, of_own, own.load, own.coefficient, 0, earlier, own.coefficient};
    }
    [[nodiscard]] double entry(const Sum& sum, int column) const {
        double total = sum.of_first * tableau_(sum.first, column) + sum.of_second * tableau_(sum.second, column) +
                       (column == count_ ? sum.constant : 0);
        for (int i = sum.first - sum.earlier; i < sum.first; ++i) total += sum.of_earlier * tableau_(i, column);
        return total;
    }

    void keep_at_zero(int i, const Sum& sum) {
        const double pivot = entry(sum, i);
        tableau_.col(i) /= pivot;
        for (int column = 0; column < count_ + 2; ++column) {
            const bool is_needless =
                column < count_ && members_[column].is_held && members_[column].kind == Member::Kind::joint;
            if (column == i || is_needless) continue;
            if (const double share = entry(sum, column); share != 0) tableau_.col(column) -= share * tableau_.col(i);
        }
    }
    void hold(int i) {
        keep_at_zero(i, change(i));
        members_[i].is_held = true;
    }
    void slip(int i, double direction) {
        keep_at_zero(i, spare(i, direction));
        members_[i].is_held = false;
        members_[i].direction = direction;
    }

    /// The frictions of a contact follow it.
    [[nodiscard]] bool is_friction_of(int i, int contact) const { return i < count_ && members_[i].load == contact; }
    [[nodiscard]] bool grips(int contact) const {
        for (int i = contact + 1; is_friction_of(i, contact); ++i) {
            if (members_[i].is_held) return true;
        }
        return false;
    }

    [[nodiscard]] Limit next_limit() const {
        Limit next;
        const auto consider = [&](int i, const Sum& sum, double direction = 0) {
            const double slope = entry(sum, count_ + 1);
            if (!(slope * sense_ < 0)) return;
            const double distance = -entry(sum, count_) / slope;
            if (next.member < 0 || (distance - next.distance) * sense_ < 0) next = {i, distance, direction};
        };
        for (int i = 0; i < count_; ++i) {
            const Member& own = members_[i];
            // A contact that grips meets the edge of its cone before its load is gone.
            if (own.kind == Member::Kind::contact && !grips(i)) consider(i, own.is_held ? force(i) : change(i));
            if (!own.may_hold || (own.load >= 0 && !members_[own.load].is_held)) continue;
            if (own.is_held) {
                for (const double direction : {1, -1}) consider(i, spare(i, direction), direction);
            } else {
                consider(i, change(i, own.direction));
            }
        }
        return next;
    }

    /// Gives the sum that was kept at zero until now. The way goes on in the sense in which that grows.
    Sum pass(const Limit& limit) {
        const int i = limit.member;
        Member& own = members_[i];
        if (own.kind == Member::Kind::friction) {
            own.is_held ? slip(i, limit.direction) : hold(i);
            return own.is_held ? spare(i, own.direction) : change(i, own.direction);
        }
        if (own.is_held) {
            keep_at_zero(i, force(i));
            own.is_held = false;
            return change(i);
        }
        for (int k = i + 1; is_friction_of(k, i); ++k) {
            const double slip_change = entry(change(k), count_) + limit.distance * entry(change(k), count_ + 1);
            if (members_[k].may_hold) slip(k, std::copysign(1.0, slip_change));
        }
        hold(i);
        return force(i);
    }

    std::vector<Member>& members_;
    int count_;
    Eigen::MatrixXd tableau_;
    /// −1 while the contacts come nearer.
    double sense_ = -1;
};

class StiffContacts {
public:
    StiffContacts(const ContactProblem<Large>& problem, double compliance)
        : problem_(problem),
          dynamics_(problem.dynamics),
          structure_(dynamics_.structure()),
          rows_(dynamics_.equations().rows),
          trace_(100 * compliance) {
        const Eigen::VectorXd& sizes = dynamics_.typical_state().u;
        const Eigen::ArrayXd energies = dynamics_.equations().mass.array() * sizes.array().square();
        const double most = std::max(energies.maxCoeff(), tolerance::no_mass);
        const double least = (energies > tolerance::rounding * most).select(energies, most).minCoeff();
        mobilities_ = sizes.array().square() / energies.max(trace_ * least);
        unhindered_ = mobilities_.cwiseProduct(problem.force);
        compliance_ = compliance * sizes[0] * sizes[0] / (std::sqrt(least) * std::sqrt(most));
    }

    std::optional<BasicMode<Large>> mode() {
        BasicMode<Large> mode = problem_.holding_mode({});
        for (std::vector<Member>& members : groups()) {
            const auto is_joint = [](const Member& each) { return each.kind == Member::Kind::joint; };
            if (std::ranges::all_of(members, is_joint)) continue;
            if (!Way(members, tableau_of(members)).follow()) return std::nullopt;
            write(members, mode);
        }
        return mode;
    }

private:
    [[nodiscard]] Member member_for(int index, int load) const {
        const Friction& friction = structure_.frictions[index];
        if (problem_.gripping[friction.row]) return {.row = friction.row};
        const auto [kinetic, holding, preload] = dynamics_.coefficients(index);
        double coefficient = problem_.unbroken[index] ? holding : kinetic;
        const bool may_hold = problem_.at_rest[index];
        // With a trace more, a friction that is just on its limit holds. With 2, a wrap would hold anything.
        if (may_hold) coefficient = std::max(coefficient * (1 + trace_), trace_ * holding);
        if (friction.first_wrap) coefficient = std::min(coefficient, 2 - trace_);
        return {
            .kind = Member::Kind::friction,
            .row = friction.row,
            .friction = index,
            .load = load,
            .coefficient = coefficient,
            .may_hold = may_hold,
            .direction = may_hold ? structure_.handedness : std::copysign(1.0, dynamics_.rates()[friction.row]),
            .preload = preload,
            .earlier_wraps = friction.first_wrap ? std::optional(friction.row - *friction.first_wrap) : std::nullopt};
    }

    /// The members, in groups that share no velocity.
    [[nodiscard]] std::vector<std::vector<Member>> groups() const {
        const int count = dynamics_.row_count();
        std::vector<std::vector<int>> frictions_of(count + 1);
        for (int i = 0; const Friction& each : structure_.frictions)
            frictions_of[problem_.gripping[each.row] ? count : each.load_row.value_or(count)].push_back(i++);
        if (problem_.impact)
            std::erase_if(frictions_of.back(), [&](int i) { return !problem_.gripping[structure_.frictions[i].row]; });

        Groups linked(mobilities_.size() + count);
        const auto link = [&](int row, int to) {
            for (int k = rows_.start(row); k < rows_.start(row + 1); ++k) linked.join(count + rows_.column(k), to);
        };
        const auto bears = [&](const Constraint& each) { return !each.one_sided || problem_.undecided[each.row]; };
        for (const Constraint& each : structure_.constraints) {
            if (!bears(each)) continue;
            link(each.row, each.row);
            for (const int i : frictions_of[each.row]) link(structure_.frictions[i].row, each.row);
        }
        for (const int i : frictions_of.back()) {
            const Friction& friction = structure_.frictions[i];
            link(friction.row, friction.row);
            linked.join(friction.row, friction.first_wrap.value_or(friction.row));
        }

        std::vector<std::vector<Member>> all(count);
        for (const Constraint& each : structure_.constraints) {
            if (bears(each)) add(each, frictions_of[each.row], all[linked[each.row]]);
        }
        for (const int i : frictions_of.back()) all[linked[structure_.frictions[i].row]].push_back(member_for(i, -1));
        return all;
    }

    void add(const Constraint& constraint, const std::vector<int>& frictions, std::vector<Member>& members) const {
        if (!constraint.one_sided && frictions.empty()) return members.push_back({.row = constraint.row});
        for (const double side : {1, -1}) {
            const int contact = static_cast<int>(members.size());
            members.push_back({Member::Kind::contact, constraint.row, side});
            for (const int i : frictions) members.push_back(member_for(i, contact));
            if (constraint.one_sided) break;
        }
    }

    [[nodiscard]] Eigen::MatrixXd tableau_of(const std::vector<Member>& members) const {
        const Eigen::Index count = std::ssize(members);
        Eigen::MatrixXd tableau = Eigen::MatrixXd::Identity(2 * count, count + 2);
        tableau.rightCols<2>().setZero();
        auto changes = tableau.bottomRows(count);
        Eigen::VectorXd response(mobilities_.size());
        double push = 0;
        for (Eigen::Index j = 0; j < count; ++j) {
            const Member& own = members[j];
            response.setZero();
            for (int k = rows_.start(own.row); k < rows_.start(own.row + 1); ++k)
                response[rows_.column(k)] += own.side * rows_.values()[k] * mobilities_[rows_.column(k)];
            for (Eigen::Index i = 0; i <= j; ++i)
                changes(i, j) = changes(j, i) = members[i].side * rows_.dot(members[i].row, response);
            changes(j, j) += compliance_;
            changes(j, count) = own.side * (rows_.dot(own.row, unhindered_) + problem_.bias[own.row]);
            const double size = std::max(dynamics_.rate_size(own.row), tolerance::no_mass);
            changes(j, count + 1) = size * pull_on(own, j);
            if (!problem_.impact || own.kind != Member::Kind::friction)
                push = std::max(push, (problem_.impact ? -changes(j, count) : std::abs(changes(j, count))) / size);
        }
        // Each contact is pressed together by a trace of the force that would stop the strongest push.
        for (Eigen::Index j = 0; j < count; ++j) {
            if (members[j].kind == Member::Kind::contact)
                changes.col(count) -= trace_ * push * changes(j, count + 1) / changes(j, j) * changes.col(j);
        }
        return tableau;
    }

    /// No two members are pulled alike, so no two reach their limits at once.
    [[nodiscard]] static double pull_on(const Member& member, Eigen::Index index) {
        const double uneven = 1 + std::fmod(static_cast<double>(index) * std::numbers::phi, 1) / 8;
        if (member.kind == Member::Kind::contact) return uneven;
        if (!member.may_hold) return 0;
        return member.direction * uneven * (member.load < 0 ? 1 : 1e-3 / std::max(member.coefficient, 1.0));
    }

    void write(const std::vector<Member>& members, BasicMode<Large>& mode) const {
        std::vector<bool> is_written(mode.frictions.size());
        for (const Member& own : members) {
            if (own.kind == Member::Kind::contact && own.is_held) mode.closed.set(own.row);
            if (own.kind != Member::Kind::friction || (own.load >= 0 && !members[own.load].is_held)) continue;
            FrictionMode& friction = mode.frictions[own.friction];
            if (own.is_held || (own.may_hold && structure_.frictions[own.friction].never_slips)) {
                friction = {Grip::holding};
            } else if (!is_written[own.friction]) {
                friction = {Grip::slipping,
                            Steering::fixed,
                            {own.direction, 0},
                            problem_.unbroken[own.friction],
                            own.load < 0 ? 1 : members[own.load].side};
            }
            is_written[own.friction] = true;
        }
    }

    const ContactProblem<Large>& problem_;
    const BasicDynamics<Large>& dynamics_;
    const Structure& structure_;
    const SparseRows& rows_;
    double trace_;
    double compliance_ = 0;
    /// What has no mass gets a trace of it.
    Eigen::VectorXd mobilities_;
    Eigen::VectorXd unhindered_;
};

}  // namespace

std::optional<BasicMode<Large>> stiff_limit(const ContactProblem<Large>& problem, double compliance) {
    return StiffContacts(problem, compliance).mode();
}

}  // namespace spinlab
