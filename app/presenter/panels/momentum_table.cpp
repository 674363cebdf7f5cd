#include "app/presenter/panels/momentum_table.hpp"

#include <algorithm>
#include <utility>
#include "app/figure/text/numbers.hpp"
#include "app/presenter/body_points.hpp"
#include "app/presenter/pivots.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::presenter {
namespace {

double beyond_rounding(double value, double largest) { return std::abs(value) < 1e-9 * largest ? 0 : value; }

bool turns_in_a_plane(const ShownRun& shown) {
    const std::vector<RigidBody>& bodies = shown.samples.front().bodies;
    return !bodies.empty() && bodies.front().along;
}

std::size_t axis_count(const ShownRun& shown) { return turns_in_a_plane(shown) ? 2 : 3; }

}  // namespace

std::vector<std::string> momentum_axes(const ShownRun& shown) {
    if (turns_in_a_plane(shown)) return {i18n("counter-clockwise"), i18n("clockwise")};
    return {i18n("about %1", {"x"}), i18n("about %1", {"y"}), i18n("about %1", {"z"})};
}

MomentumTable::MomentumTable(SharedRun shown, std::size_t pivot, std::optional<std::size_t> axis)
    : shown_(std::move(shown)), pivot_(pivot), axis_(axis ? std::min(*axis, axis_count(*shown_) - 1) : main_axis()) {
    for (const Picture& picture : shown_->samples) {
        for (const Turning& each : turnings_in(picture, axis_)) {
            largest_.inertia = std::max(largest_.inertia, each.inertia);
            largest_.spin = std::max(largest_.spin.value_or(0), std::abs(each.spin.value_or(0)));
            largest_.angular_momentum = std::max(largest_.angular_momentum, std::abs(each.angular_momentum));
            largest_.kinetic_energy = std::max(largest_.kinetic_energy, each.kinetic_energy);
        }
    }
    // An angular momentum that is zero throughout must not have its rounding blown up.
    largest_.angular_momentum =
        std::max(largest_.angular_momentum, 1e-2 * std::sqrt(largest_.inertia * largest_.kinetic_energy));
}

std::vector<Turning> MomentumTable::turnings_in(const Picture& picture, std::size_t axis) const {
    const Vector3 way =
        turns_in_a_plane(*shown_) ? Vector3(0, axis == 0 ? -1 : 1, 0) : Vector3::Unit(static_cast<Eigen::Index>(axis));
    return turnings_of(picture.bodies, pivot_of(shown_->samples.front(), picture, pivot_).at, way);
}

std::size_t MomentumTable::main_axis() const {
    std::vector<double> sums(axis_count(*shown_));
    for (std::size_t i = 0; i < sums.size(); ++i) {
        // In space, the later samples only decide if it starts with none.
        for (double weight = 1; const Picture& picture : shown_->samples) {
            const double momentum = turnings_in(picture, i).back().angular_momentum;
            sums[i] += sums.size() == 2 ? momentum : std::exchange(weight, 1e-9) * std::abs(momentum);
        }
    }
    return std::ranges::max_element(sums) - sums.begin();
}

MomentumLine MomentumTable::line_for(std::string label, const Turning& own, const RigidBody& body,
                                     bool stands_out) const {
    const auto text = [](std::optional<double> value, double largest) {
        return value ? figure::shown_number(beyond_rounding(*value, largest), "") : "–";
    };
    const auto share = [](double value, double largest) { return largest > 0 ? value / largest : 0; };
    std::string momentum;
    for (const int axis : turns_in_a_plane(*shown_) ? std::vector{0, 2} : std::vector{0, 1, 2})
        momentum +=
            (momentum.empty() ? "(" : "; ") + text(body.mass * body.velocity[axis], shown_->magnitude_of("kg m/s"));
    return {{std::move(label), text(own.own_inertia, 0), text(own.inertia, 1e-6 * largest_.inertia),
             text(own.spin, largest_.spin.value_or(0)), text(own.angular_momentum, largest_.angular_momentum),
             text(own.kinetic_energy, largest_.kinetic_energy), momentum + ")"},
            share(own.angular_momentum, largest_.angular_momentum),
            share(own.kinetic_energy, largest_.kinetic_energy),
            stands_out};
}

std::vector<MomentumLine> MomentumTable::lines(const Picture& now, std::optional<std::size_t> chosen,
                                               std::size_t most) const {
    const std::vector<Turning> turnings = turnings_in(now, axis_);
    std::vector<MomentumLine> all;
    for (std::size_t i = 0; i < now.bodies.size(); ++i) {
        if (i < most || chosen == i)
            all.push_back(line_for(now.bodies[i].label, turnings[i], now.bodies[i], chosen == i));
    }
    if (now.bodies.size() > 1)
        all.push_back(
            line_for(i18n("all %1", {std::to_string(now.bodies.size())}), turnings.back(), centre_of_all(now), true));
    return all;
}

std::string MomentumTable::remark(const Picture& now) const {
    if (now.bodies.empty()) return i18n("This scene names no bodies.");
    const Turning first = turnings_in(shown_->samples.front(), axis_).back();
    const std::string momentum =
        figure::shown_number(beyond_rounding(first.angular_momentum, largest_.angular_momentum), momentum_units[4]);
    const std::string energy = figure::shown_number(first.kinetic_energy, "J");
    const bool is_kept = std::abs(turnings_in(now, axis_).back().angular_momentum - first.angular_momentum) <=
                         1e-7 * largest_.angular_momentum;
    return is_kept ? i18n("L is %1, as at the start. K was %2.", {momentum, energy})
                   : i18n("At the start, L was %1 and K was %2.", {momentum, energy});
}

}  // namespace spinlab::presenter
