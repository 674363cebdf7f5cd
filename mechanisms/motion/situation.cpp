#include "mechanisms/motion/situation.hpp"

#include <algorithm>
#include <numeric>

namespace spinlab::mechanism {
namespace {

LoopPlace place_in_loop(const Assembly& assembly, int body, int track, int feature) {
    const Body& own = assembly.bodies[body];
    const Outline& outline = assembly.solids[track].outline;
    const Feature& loop = outline.features[feature];
    const Solid& solid = assembly.solid_of(body);
    const double ahead = (own.start - loop.centre).dot(loop.start_tangent);
    LoopPlace place{body, track, feature, false, ahead < 0 ? -1.0 : 1.0};
    if (own.track == track) {
        place.is_inside = std::cmp_equal(outline.place_at(own.along).feature, feature);
        if (place.is_inside) place.side = own.along - loop.along <= loop.length / 2 ? 1 : -1;
    } else {
        const double gap = loop.radius - (own.start - loop.centre).norm() - solid.reach;
        place.is_inside = std::abs(gap) <= assembly.touching_distance();
    }
    place.is_inside = place.is_inside && solid.outline.is_round();
    return place;
}

Eigen::AlignedBox2d bounds_of(const Assembly& assembly, const std::vector<int>& bodies) {
    Eigen::AlignedBox2d bounds = assembly.room_bounds;
    for (const int body : bodies) {
        const Vector2 reach = Vector2::Constant(assembly.solid_of(body).reach);
        bounds.extend(assembly.bodies[body].start - reach).extend(assembly.bodies[body].start + reach);
    }
    return bounds;
}

// Each solid has a weight of its own, so only a mechanism that is its own mirror image, name for name, has no side.
double handedness_of(const Assembly& assembly, const std::vector<int>& bodies, const Eigen::AlignedBox2d& bounds) {
    double of_tracks = 0;
    for (int track = 0; assembly.solids[track].is_track(); ++track) {
        const Outline& outline = assembly.solids[track].outline;
        const double middle = outline.place_at(outline.length() / 2).at.x();
        of_tracks += std::sqrt(track + 2) * (middle - assembly.room_bounds.center().x());
    }
    double of_places = 0;
    double of_motion = 0;
    for (int i = 0; const int index : bodies) {
        const Body& body = assembly.bodies[index];
        const double weight = std::sqrt(++i + 1);
        of_places += weight * (body.start.x() - bounds.center().x());
        of_motion += weight * (body.velocity.value_or(Vector2::Zero()).x() + body.spin.value_or(0));
    }
    for (const double lean : {of_tracks, of_places, of_motion}) {
        if (std::abs(lean) > touching_distance_in(bounds)) return std::copysign(1, lean);
    }
    return 1;
}

/// For each body, one number that all those welded to it share.
std::vector<int> welded_groups(const Assembly& assembly, const Situation& situation) {
    std::vector<int> groups(assembly.bodies.size());
    std::iota(groups.begin(), groups.end(), 0);
    for (const LinkInLeg& each : situation.links) {
        const Link& link = *each.link;
        if (link.role == Link::Role::weld && situation.frame.t < link.until && link.bodies[1] != room)
            std::ranges::replace(groups, int{groups[link.bodies[0]]}, int{groups[link.bodies[1]]});
    }
    return groups;
}

}  // namespace

Situation first_situation(const Assembly& assembly, std::vector<int> bodies) {
    Situation situation{std::move(bodies), assembly.first_frame()};
    for (const auto& link : assembly.links) {
        if (std::ranges::find_first_of(link->bodies, situation.bodies) != link->bodies.end())
            situation.links.push_back({link});
    }
    for (int track = 0; assembly.solids[track].is_track(); ++track) {
        for (int i = 0; const Feature& feature : assembly.solids[track].outline.features) {
            for (const int body : situation.bodies) {
                if (feature.kind == Feature::Kind::loop && assembly.may_meet({track, assembly.bodies[body].solid}))
                    situation.loops.push_back(place_in_loop(assembly, body, track, i));
            }
            ++i;
        }
    }
    const Eigen::AlignedBox2d bounds = bounds_of(assembly, situation.bodies);
    situation.extent = bounds.diagonal().norm();
    situation.touching = touching_distance_in(bounds);
    situation.handedness = handedness_of(assembly, situation.bodies, bounds);
    return situation;
}

void switch_links(Situation& situation) {
    Frame& frame = situation.frame;
    frame.leg_start = frame.t;
    const Eigen::VectorXd no_positions;
    for (LinkInLeg& each : situation.links) {
        const bool acted = std::exchange(each.acts, each.link->acts_at(frame.t));
        if (each.acts) each.link->begin_leg(frame, each.state);
        if (acted == each.acts || frame.t == 0) continue;
        (acted ? situation.heat : situation.work) += each.link->potential({frame, each.state, no_positions});
    }
}

double next_switch(const Assembly& assembly, const Situation& situation) {
    const double t = situation.frame.t;
    double next = never;
    for (const LinkInLeg& each : situation.links) {
        const Link& link = *each.link;
        if (link.until > t) next = std::min(next, link.start > t ? link.start : link.until);
        if (each.acts && link.motor) next = std::min(next, link.motor->next_switch(t));
    }
    for (const Touch& touch : situation.touches) {
        if (const auto& motor = assembly.solids[touch.site.pair().first].motor)
            next = std::min(next, motor->next_switch(t));
    }
    return next;
}

// A joint that has yet to take hold already keeps its bodies from meeting, since they must overlap when it does.
void find_pairs(const Assembly& assembly, Situation& situation) {
    const std::vector<int> groups = welded_groups(assembly, situation);
    const auto are_joined = [&](Pair pair) {
        const int one = groups[assembly.solids[pair.first].body];
        const int other = groups[assembly.solids[pair.second].body];
        return one == other || std::ranges::any_of(situation.links, [&](const LinkInLeg& each) {
                   const Link& link = *each.link;
                   if (one == room || link.role < Link::Role::joint || situation.frame.t >= link.until)
                       return each.stuck == pair;
                   return pair_of(groups[link.bodies[0]], groups[link.bodies[1]]) == pair_of(one, other);
               });
    };
    const auto overlaps = [&](Pair pair) {
        const Solid& one = assembly.solids[pair.first];
        const Solid& other = assembly.solids[pair.second];
        return separation(one.outline, situation.frame[one.body], other.outline, situation.frame[other.body]) <=
               situation.touching;
    };
    std::vector<Pair> held = std::exchange(situation.joined, {});
    std::ranges::copy(std::exchange(situation.tangled, {}), std::back_inserter(held));
    situation.pairs.clear();
    for (const int body : situation.bodies) {
        const int second = assembly.bodies[body].solid;
        for (int first = 0; first < second; ++first) {
            const Pair pair(first, second);
            const int owner = assembly.solids[first].body;
            if (!assembly.may_meet(pair) || (owner != room && !std::ranges::binary_search(situation.bodies, owner)))
                continue;
            if (are_joined(pair))
                situation.joined.push_back(pair);
            else
                (std::ranges::count(held, pair) > 0 && overlaps(pair) ? situation.tangled : situation.pairs)
                    .push_back(pair);
        }
    }
}

}  // namespace spinlab::mechanism
