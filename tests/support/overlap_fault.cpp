#include "tests/support/overlap_fault.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "scenes/mechanisms/geometry/proximity.hpp"
#include "tests/support/joined_bodies.hpp"
#include "tests/support/run_samples.hpp"

namespace spinlab::test {
namespace {

using mechanism::Feature;
using mechanism::Placement;
using mechanism::Solid;

/// The curved track lies more than twice this far below all else.
constexpr double far_below = 9;
/// A body that goes round the end of a track is seen at least once within this distance of it.
constexpr double between_samples = 0.2;

bool is_curved(const Solid& track) { return track.outline.place_at(0).at.y() < -far_below; }

/// Tracks and points have no size to go by. Where neither of a pair has one, it counts as a metre.
double allowed_depth(const Solid& one, const Solid& other, bool is_approximate) {
    const auto size_of = [](const Solid& solid) { return solid.is_track() ? 0 : 2 * solid.reach; };
    const auto [smaller, larger] = std::minmax({size_of(one), size_of(other)});
    const double size = is_approximate && smaller > 0 ? smaller : larger;
    return (is_approximate ? 1e-3 : 1e-7) * (size > 0 ? size : 1);
}

bool sinks_into_curved(const Solid& track, const Solid& body, const Placement& placement, double depth,
                       bool& has_left) {
    const Vector2 end = track.outline.features.back().end - Vector2::Constant(body.reach + between_samples);
    has_left = has_left || (std::abs(placement.centre.x()) > end.x() && placement.centre.y() > end.y());
    return !has_left && std::ranges::any_of(track.outline.features, [&](const Feature& piece) {
        return piece.kind != Feature::Kind::loop &&
               std::ranges::any_of(body.outline.features, [&](const Feature& vertex) {
                   const auto near = proximity(vertex, placement, piece, Placement::of({0, 0}, 0), false);
                   return vertex.is_vertex() && near.least_margin() >= 0 && near.gap < -depth && near.gap > -0.2;
               });
    });
}

/// A carried track is the lower half of a circle. Only a body whose centre is within that is judged.
bool sinks_into_bowl(const Solid& track, const Placement& of_carrier, const Solid& body, const Placement& placement,
                     double depth) {
    const Feature& bowl = track.outline.features.at(1);
    const auto from_centre = [&](const Vector2& own) -> Vector2 {
        return of_carrier.in_own(placement.in_room(own)) - bowl.centre;
    };
    const Vector2 middle = from_centre({0, 0});
    return middle.norm() < bowl.radius && middle.y() < -body.reach &&
           std::ranges::any_of(body.outline.features, [&](const Feature& vertex) {
               return vertex.is_vertex() && from_centre(vertex.centre).norm() + vertex.radius > bowl.radius + depth;
           });
}

bool is_behind_edge(const Feature& piece, const Vector2& place, double depth) {
    return piece.kind == Feature::Kind::edge && (place - piece.start).dot(left_of(piece.start_tangent)) < -depth;
}

/// There is no way round an end that lies in a corner.
bool has_gone_round(const Feature& edge, const Solid& body, const Vector2& centre, double depth) {
    const double along = (centre - edge.start).dot(edge.start_tangent);
    const auto is_near_open_end = [&](int end, double inside) {
        return edge.junctions[end] != mechanism::Junction::concave && inside < body.reach + between_samples;
    };
    return is_behind_edge(edge, centre, depth) &&
           (is_near_open_end(0, along) || is_near_open_end(1, edge.length - along));
}

class OverlapWatch {
public:
    explicit OverlapWatch(const Run& motion) : motion_(motion), assembly_(assembly_of(motion)) {}

    /// For rising times, from 0 on.
    std::string fault_at(double t) {
        t_ = t;
        is_approximate_ = is_approximate_at(motion_, t);
        placements_ = placements_at(motion_, t);
        note_bodies_behind_tracks();
        const JoinedBodies joined(motion_, t);
        for (int second = 0; second < std::ssize(assembly_.solids); ++second) {
            const Solid& other = assembly_.solids[second];
            for (int first = 0; first < second && !other.is_track(); ++first) {
                const Solid& one = assembly_.solids[first];
                if (!one.meets_others || !other.meets_others || (one.lane && one.lane != other.lane)) continue;
                if (assembly_.riders.contains({first, second}) || one.body == other.body) continue;
                if (one.is_track() ? sinks_into(one, other) : overlap({first, second}, joined)) {
                    return fmt::format("{} overlaps {} by more than {:.1e} m at t = {}", one.name, other.name,
                                       allowed_depth(one, other, is_approximate_), t);
                }
            }
        }
        return {};
    }

private:
    // A track lets through what comes from behind. A body that has come up through the floor may reach behind a wall
    // that meets it, so the straight tracks count as one.
    void note_bodies_behind_tracks() {
        for (const Solid& track : assembly_.solids) {
            for (int body = 1; track.is_fixed() && body < std::ssize(placements_); ++body) {
                const Solid& solid = assembly_.solid_of(body);
                const Vector2& centre = placements_[body].centre;
                const double height = centre.y() - track.outline.place_at(0).at.y();
                const auto is_passed = [&](const Feature& edge) {
                    return has_gone_round(edge, solid, centre, allowed_depth(track, solid, is_approximate_));
                };
                has_been_behind_[{is_curved(track), body}] |=
                    height < -far_below / 2 || height > 1.5 * far_below ||
                    (!is_curved(track) && std::ranges::any_of(track.outline.features, is_passed));
            }
        }
    }

    bool sinks_into(const Solid& track, const Solid& body) {
        const Placement& placement = placements_[body.body];
        const double depth = allowed_depth(track, body, is_approximate_);
        if (!track.is_fixed()) return sinks_into_bowl(track, placements_[track.body], body, placement, depth);
        bool& has_been_behind = has_been_behind_[{is_curved(track), body.body}];
        if (is_curved(track)) return sinks_into_curved(track, body, placement, depth, has_been_behind);
        const auto is_behind = [&](const Feature& piece) { return is_behind_edge(piece, placement.centre, depth); };
        return !has_been_behind && (std::ranges::any_of(track.outline.features, is_behind) ||
                                    cuts_into(track.outline, body.outline, placement, depth));
    }

    // A `contact` makes linked bodies meet. They, and those that a joint has let go, must first have come clear.
    bool overlap(mechanism::Pair pair, const JoinedBodies& joined) {
        const Solid& one = assembly_.solids[pair.first];
        const Solid& other = assembly_.solids[pair.second];
        const bool is_linked = joined.are_linked(one.body, other.body);
        const bool is_excused =
            joined.are_welded(one.body, other.body) || (is_linked && !assembly_.contacts.contains(pair));
        if (is_excused || (is_linked && t_ == 0)) not_yet_clear_.insert(pair);
        if (is_excused) return false;
        const double gap = separation(one.outline, placements_[one.body], other.outline, placements_[other.body]);
        const double depth = allowed_depth(one, other, is_approximate_);
        if (gap > depth) not_yet_clear_.erase(pair);
        return !(gap >= -depth) && !not_yet_clear_.contains(pair);
    }

    const Run& motion_;
    const mechanism::Assembly& assembly_;
    double t_ = 0;
    bool is_approximate_ = false;
    std::vector<Placement> placements_;
    /// By whether the track is the curved one, and by body.
    std::map<std::pair<bool, int>, bool> has_been_behind_;
    std::set<mechanism::Pair> not_yet_clear_;
};

}  // namespace

std::string overlap_fault(const Run& motion) {
    OverlapWatch watch(motion);
    for (const double t : sample_times(motion)) {
        if (std::string fault = watch.fault_at(t); !fault.empty()) return fault;
    }
    return {};
}

}  // namespace spinlab::test
