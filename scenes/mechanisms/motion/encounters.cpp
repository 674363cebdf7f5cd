// Seen from a feature, a vertex's centre strays from the chord of a stretch of time Δt by at most D Δt²/8, where D
// bounds its acceleration there. The gap and the margins change by no more than the centre moves. So most stretches can
// be ruled out from their two ends alone. The others are halved, until the chord is as good as the path.

#include "scenes/mechanisms/motion/encounters.hpp"

#include <algorithm>

#include "engine/numerics/crossing.hpp"
#include "scenes/mechanisms/motion/touches.hpp"

namespace spinlab::mechanism {
namespace {

/// From the origin.
double distance_to_chord(const Vector2& from, const Vector2& to) {
    const Vector2 chord = to - from;
    const double share = chord.isZero(0) ? 0 : std::clamp(-from.dot(chord) / chord.squaredNorm(), 0.0, 1.0);
    return (from + share * chord).norm();
}

/// The two solids of a pair at one offset.
struct Moment {
    double offset = 0;
    std::array<Placement, 2> placements;
};

/// What holds for a pair throughout a step.
struct PairMotion {
    const StepMotion& motion;
    std::array<const Solid*, 2> solids;
    double acceleration;
    std::array<Bounds, 2> turning;

    [[nodiscard]] Moment at(double offset) const {
        return {offset, {motion.placement(*solids[0], offset), motion.placement(*solids[1], offset)}};
    }
};

class SiteSearch {
public:
    SiteSearch(const PairMotion& pair, const Site& site)
        : pair_(pair),
          meeting_(pair.motion.model().assembly(), site),
          vertex_side_(&meeting_.vertex_solid == pair.solids[0] ? 0 : 1),
          touching_(pair.motion.model().situation().touching),
          turning_(pair.turning[1 - vertex_side_]) {
        const Bounds& own = pair.turning[vertex_side_];
        acceleration_ = pair.acceleration +
                        (own.acceleration + own.rate * own.rate) * (meeting_.vertex.centre.norm() + crest_reach());
    }

    /// Cheap, and mostly enough.
    [[nodiscard]] bool stays_far(const Moment& early, const Moment& late) const {
        const double span = late.offset - early.offset;
        const bool is_fixed = meeting_.solid.is_fixed();
        const Vector2 middle = is_fixed ? meeting_.feature.middle : Vector2::Zero();
        const double reach =
            (is_fixed ? meeting_.feature.reach : meeting_.solid.reach) + meeting_.vertex.extent() + 2 * touching_;
        return distance_to_chord(arm(early) - middle, arm(late) - middle) - acceleration_ * span * span / 8 > reach;
    }

    [[nodiscard]] std::optional<double> first(const Moment& early, const Moment& late) const {
        return within(sample(early), sample(late), 0);
    }

private:
    struct Sample : Moment {
        Proximity near;
    };

    /// How far the place of contact may wander from the vertex's centre.
    [[nodiscard]] double crest_reach() const { return meeting_.vertex.crest ? meeting_.vertex.reach : 0; }

    /// From the centre of the feature's body to the vertex.
    [[nodiscard]] Vector2 arm(const Moment& moment) const {
        return moment.placements[vertex_side_].in_room(meeting_.vertex.centre) -
               moment.placements[1 - vertex_side_].centre;
    }
    [[nodiscard]] Sample sample(const Moment& moment) const {
        return {moment, meeting_.at(moment.placements[vertex_side_], moment.placements[1 - vertex_side_])};
    }
    [[nodiscard]] Proximity near_at(double offset) const { return pair_.motion.proximity(meeting_, offset); }

    [[nodiscard]] std::optional<double> within(const Sample& early, const Sample& late, int depth) const {
        if (depth > 0 && stays_far(early, late)) return std::nullopt;
        const double span = late.offset - early.offset;
        const double speed = (arm(late) - arm(early)).norm() / span + acceleration_ * span / 2;
        const double distance = std::max(arm(early).norm(), arm(late).norm()) + speed * span / 2 +
                                (meeting_.vertex_solid.is_track() ? meeting_.feature.length + crest_reach() : 0);
        const double travel =
            (speed + turning_.rate * distance + pair_.turning[vertex_side_].rate * crest_reach()) * span;
        const double stray = (acceleration_ + 2 * turning_.rate * speed +
                              (turning_.acceleration + turning_.rate * turning_.rate) * distance) *
                             span * span / 8;
        const auto [low, high] = std::minmax(early.near.gap, late.near.gap);
        const double curvature = std::max(most_curvature(meeting_.vertex, meeting_.feature, low, travel / 2),
                                          most_curvature(meeting_.vertex, meeting_.feature, high, travel / 2));
        // An edge that turns by φ rolls on a crest of radius ρ, which bends the gap by ρ φ² / 8.
        const double turn = (turning_.rate + pair_.turning[vertex_side_].rate) * span;
        const double rolling = std::max(early.near.crest_radius, late.near.crest_radius) * turn * turn;
        const double gap_stray =
            travel == 0 ? 0 : std::min(stray + (curvature * travel * travel + rolling) / 8, travel / 2);

        bool stays_inside = true;
        for (std::size_t k = 0; k < early.near.margins.size(); ++k) {
            if (std::max(early.near.margins[k], late.near.margins[k]) + stray < -touching_) return std::nullopt;
            stays_inside = stays_inside && std::min(early.near.margins[k], late.near.margins[k]) - stray >= 0;
        }
        // Far from a curve, its nearest place may not be the one that was found.
        const bool is_gap_sure = meeting_.feature.kind != Feature::Kind::curve || travel < meeting_.feature.length / 4;
        if (is_gap_sure && (low - gap_stray > (stays_inside ? sunk() : touching_) || high + gap_stray < -touching_))
            return std::nullopt;
        constexpr int deepest = 60;
        if ((is_gap_sure && std::max(stray, gap_stray) <= touching_ / 8) || depth == deepest)
            return along_chord(early, late);
        const Sample middle = sample(pair_.at(early.offset + span / 2));
        if (middle.offset == early.offset || middle.offset == late.offset) return along_chord(early, late);
        const auto found = within(early, middle, depth + 1);
        return found ? found : within(middle, late, depth + 1);
    }

    /// A vertex that gets no deeper than this only grazes. With a round share, a round slope would put a vertex that
    /// meets a feature's very end exactly on the limit, and rounding would decide.
    [[nodiscard]] double sunk() const { return -0.47 * touching_; }

    [[nodiscard]] std::optional<double> along_chord(const Sample& early, const Sample& late) const {
        const auto between = [](double from, double to, double share) {
            return from == to ? from : from + share * (to - from);
        };
        const auto least_margin = [&](double share) {
            double least = Proximity::unbounded;
            for (std::size_t k = 0; k < early.near.margins.size(); ++k)
                least = std::min(least, between(early.near.margins[k], late.near.margins[k], share));
            return least;
        };
        // The vertex reaches the feature with the last of its margins. A moment sooner it would strike the feature's
        // continuation, which a small ball would feel.
        const auto is_yet_to_open = [&](double share, std::size_t open) {
            for (std::size_t k = 0; k < early.near.margins.size(); ++k) {
                const double from = early.near.margins[k];
                const double to = late.near.margins[k];
                if (k != open && to > from && between(from, to, share) < -touching_ / 100) return true;
            }
            return false;
        };
        std::optional<double> found;
        for (std::size_t k = 0; k < early.near.margins.size(); ++k) {
            const double from = early.near.margins[k];
            const double to = late.near.margins[k];
            if (!(from < 0 && to >= 0)) continue;
            const double share = from / (from - to);
            if (std::abs(between(early.near.gap, late.near.gap, share)) > touching_ / 2 ||
                least_margin(share) < -touching_ || is_yet_to_open(share, k))
                continue;
            found = root_between([&](double offset) { return -near_at(offset).margins[k]; }, early.offset, late.offset);
        }
        if (early.near.gap < sunk() || late.near.gap >= sunk()) return found;
        const double share = (early.near.gap - sunk()) / (early.near.gap - late.near.gap);
        if (least_margin(share) < -touching_) return found;
        const double deep =
            root_between([&](double offset) { return near_at(offset).gap - sunk(); }, early.offset, late.offset);
        return std::min(found.value_or(deep), first_contact_before(deep));
    }

    /// When the gap was last zero.
    [[nodiscard]] double first_contact_before(double deep) const {
        for (int halvings = 44; halvings >= 0; halvings -= 2) {
            const double before = deep - std::ldexp(deep, -halvings);
            const Proximity near = near_at(before);
            if (near.gap < -touching_) break;
            if (near.gap <= 0) {
                if (before == 0 && near.least_margin() >= -touching_) return 0;
                continue;
            }
            const double zero = root_between([&](double offset) { return near_at(offset).gap; }, before, deep);
            return near_at(zero).least_margin() >= -touching_ ? zero : deep;
        }
        return deep;
    }

    const PairMotion& pair_;
    Meeting meeting_;
    int vertex_side_;
    double touching_;
    /// Of the feature's solid.
    Bounds turning_;
    /// Of the vertex, against the centre of the feature's body.
    double acceleration_ = 0;
};

bool is_accounted_for(const LegModel& model, const Site& site) {
    const Situation& situation = model.situation();
    const auto twin = other_side(model.assembly(), site);
    const auto owns = [&](const Touch& touch) { return touch.site == site || touch.site == twin; };
    return std::ranges::any_of(situation.touches, owns) ||
           std::ranges::count(situation.idle_touches, site, &IdleTouch::site) > 0;
}

/// By body, a box that holds it up to this offset.
std::vector<Eigen::AlignedBox2d> boxes_of(const StepMotion& motion, double reach) {
    const Situation& situation = motion.model().situation();
    std::vector<Eigen::AlignedBox2d> boxes(situation.bodies.size() > 1 ? situation.bodies.back() + 1 : 0);
    for (std::size_t i = 0; !boxes.empty() && i < situation.bodies.size(); ++i) {
        const int body = situation.bodies[i];
        const Vector2 margin = Vector2::Constant(motion.model().assembly().solid_of(body).reach + situation.touching +
                                                 motion.acceleration(body, room) * reach * reach / 8);
        for (const double offset : {0.0, reach}) {
            const Vector2 centre = motion.centre(body, offset);
            boxes[body].extend(centre - margin).extend(centre + margin);
        }
    }
    return boxes;
}

}  // namespace

std::optional<Encounter> first_encounter(const StepMotion& motion, double reach) {
    const LegModel& model = motion.model();
    const Assembly& assembly = model.assembly();
    if (model.situation().pairs->meeting.empty()) return std::nullopt;
    std::optional<Encounter> first;
    const std::vector<Eigen::AlignedBox2d> boxes = boxes_of(motion, reach);
    for (const Pair& pair : model.situation().pairs->meeting) {
        if (!(reach > 0)) break;
        const Solid& one = assembly.solids[pair.first];
        const Solid& other = assembly.solids[pair.second];
        if (!one.is_track() && !boxes[one.body].intersects(boxes[other.body])) continue;
        const double acceleration = motion.acceleration(one.body, other.body);
        const auto apart = [&](double offset) -> Vector2 {
            return motion.centre(one.body, offset) - motion.centre(other.body, offset);
        };
        const double clearance = one.reach + other.reach + 2 * model.situation().touching;
        if (!one.is_track() && distance_to_chord(apart(0), apart(reach)) - acceleration * reach * reach / 8 > clearance)
            continue;

        const PairMotion both{motion, {&one, &other}, acceleration, {motion.turning(one), motion.turning(other)}};
        const Moment early = both.at(0);
        Moment late = both.at(reach);
        const auto look_at = [&](const Site& site) {
            const SiteSearch search(both, site);
            if (!(reach > 0) || search.stays_far(early, late) || is_accounted_for(model, site)) return;
            const auto offset = search.first(early, late);
            if (!offset || (first && *offset >= first->offset)) return;
            first = {site, *offset};
            // An earlier encounter shows only once it has sunk in a little, so the search must go on past this one.
            reach = std::min(reach, 2 * *offset);
            late = both.at(reach);
        };
        // Two points may come from any side.
        const int sides = one.is_point() && other.is_point() ? 4 : 1;
        for_each_site(assembly, model.situation(), pair, [&](Site site) {
            for (int side = 0; side < sides; ++side, site.facing = left_of(site.facing)) look_at(site);
        });
    }
    return first;
}

}  // namespace spinlab::mechanism
