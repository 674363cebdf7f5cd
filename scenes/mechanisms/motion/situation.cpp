#include "scenes/mechanisms/motion/situation.hpp"

#include <algorithm>

#include "engine/model/tolerances.hpp"

namespace spinlab::mechanism {
namespace {

/// Adds one place for each vertex of the body.
void add_places_in_loop(const Assembly& assembly, LoopPlace place, Situation& situation) {
    const Body& own = assembly.bodies[place.body];
    const Outline& outline = assembly.solids[place.track].outline;
    const Feature& loop = outline.features[place.feature];
    const std::size_t first = situation.loops.size();
    double gap = never;
    for (const Feature& vertex : assembly.solid_of(place.body).outline.features) {
        if (vertex.is_vertex()) {
            const Vector2 offset = place.offset(assembly, situation.frame);
            gap = std::min(gap, loop.radius - (offset - Vector2(0, loop.radius)).norm() - vertex.radius);
            place.side = offset.x() < 0 ? -1 : 1;
            situation.loops.push_back(place);
        }
        ++place.vertex;
    }

    const bool is_on_track = own.track == place.track;
    const bool is_inside = is_on_track ? std::cmp_equal(outline.place_at(own.along).feature, place.feature)
                                       : std::abs(gap) <= assembly.touching_distance();
    const double side = own.along - loop.along <= loop.length / 2 ? 1 : -1;
    for (LoopPlace& each : std::span(situation.loops).subspan(first)) {
        each.is_inside = is_inside;
        if (!is_inside || !is_on_track) continue;
        if (assembly.solid_of(place.body).outline.is_round()) each.side = side;
        // A corner of a block at the foot may be outside yet, or already.
        if (each.side != side && each.offset(assembly, situation.frame).y() < loop.radius) each.is_inside = false;
    }
}

/// How far to the side of a place the nearest part of a track lies.
double lean_of(const Outline& track, const Vector2& place) {
    Vector2 nearest = Vector2::Constant(never);
    double lean = 0;
    for (const Feature& piece : track.features) {
        const bool is_straight = piece.kind == Feature::Kind::edge;
        const double along = (place - piece.start).dot(piece.start_tangent);
        const Vector2 normal = left_of(piece.start_tangent);
        const bool is_beside = is_straight && along >= 0 && along <= piece.length;
        const Vector2 way =
            is_beside ? Vector2(normal.dot(piece.start - place) * normal) : Vector2(piece.middle - place);
        // Of two parts that are equally near, each is the other's mirror image.
        const double share = way.norm() / nearest.norm();
        lean = share < 1 - 1e-9 ? way.x() : share < 1 + 1e-9 ? lean + way.x() : lean;
        if (share < 1) nearest = way;
    }
    return lean;
}

// Each solid has a weight of its own, so only a mechanism that is its own mirror image, name for name, has no side.
double handedness_of(const Assembly& assembly, const Situation& situation) {
    const Vector2& origin = assembly.bodies[situation.bodies.front()].start;
    double of_places = 0;
    double of_motion = 0;
    for (int i = 0; const int index : situation.bodies) {
        const Body& body = assembly.bodies[index];
        const double weight = std::sqrt(++i + 1);
        of_places += weight * (body.start.x() - origin.x());
        of_motion += weight * (body.velocity.value_or(Vector2::Zero()).x() + body.spin.value_or(0));
    }
    double of_tracks = 0;
    for (int track = 0; assembly.solids[track].is_track(); ++track)
        of_tracks += std::sqrt(track + 2) * lean_of(assembly.solids[track].outline,
                                                    origin - assembly.bodies[assembly.solids[track].body].start);
    for (const double lean : {of_places, of_motion, of_tracks}) {
        if (std::abs(lean) > situation.touching) return std::copysign(1, lean);
    }
    return 1;
}

void choose_lengths(const Assembly& assembly, Situation& situation) {
    double of_links = 0;
    double farthest = 0;
    for (const LinkInLeg& each : situation.links) of_links = std::max(of_links, each.link->length);
    for (const int body : situation.bodies) {
        situation.length = std::max(situation.length, assembly.solid_of(body).reach);
        farthest = std::max(farthest, assembly.bodies[body].start.norm());
    }
    if (situation.length == 0) situation.length = of_links > 0 ? of_links : length_of_points;
    // Far from the origin, the rounding of the coordinates is coarser than that share of a small body.
    situation.touching =
        std::max({tolerance::felt * situation.length, tolerance::slight * of_links, tolerance::drift * farthest});
}

}  // namespace

Vector2 LoopPlace::offset(const Assembly& assembly, const Frame& frame) const {
    const Solid& owner = assembly.solids[track];
    const Feature& loop = owner.outline.features[feature];
    const Vector2 place = frame[body].in_room(assembly.solid_of(body).outline.features[vertex].centre);
    return Placement{loop.start, loop.start_tangent}.in_own(frame[owner.body].in_own(place));
}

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
                    add_places_in_loop(assembly, {.body = body, .track = track, .feature = i}, situation);
            }
            ++i;
        }
    }
    for (const int body : situation.bodies) {
        const std::optional<int> track = assembly.bodies[body].track;
        if (track && assembly.solids[*track].outline.is_closed()) situation.distances[body] = 0;
    }
    choose_lengths(assembly, situation);
    situation.handedness = handedness_of(assembly, situation);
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
        situation.are_pairs_stale = true;
        if (situation.crowd) situation.crowd->steady_steps = situation.crowd->resting_steps = 0;
        (acted ? situation.heat : situation.work) += each.link->potential({frame, each.state, no_positions});
    }
}

double next_switch(const Assembly& assembly, const Situation& situation) {
    const double t = situation.frame.t;
    double next = never;
    for (const LinkInLeg& each : situation.links) {
        const Link& link = *each.link;
        if (link.until > t) next = std::min(next, link.start > t ? link.start : link.until);
        if (link.blow && link.blow->time > t) next = std::min(next, link.blow->time);
        if (each.acts && link.motor) next = std::min(next, link.motor->next_switch(t));
    }
    for (const Touch& touch : situation.touches) {
        if (const auto& motor = assembly.solids[touch.site.pair().first].motor)
            next = std::min(next, motor->next_switch(t));
    }
    return next;
}

Situation merged(Situation one, const Situation& other) {
    const auto append = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
    for (const int body : other.bodies) one.frame.poses[body] = other.frame[body];
    append(one.bodies, other.bodies);
    std::ranges::sort(one.bodies);
    append(one.links, other.links);
    append(one.touches, other.touches);
    append(one.idle_touches, other.idle_touches);
    append(one.loops, other.loops);
    one.distances.insert(other.distances.begin(), other.distances.end());
    Pairs pairs = *one.pairs;
    append(pairs.joined, other.pairs->joined);
    append(pairs.tangled, other.pairs->tangled);
    one.take(std::move(pairs));
    one.are_pairs_stale = true;
    one.heat += other.heat;
    one.work += other.work;
    one.speed = std::max(one.speed, other.speed);
    one.length = std::max(one.length, other.length);
    one.touching = std::max(one.touching, other.touching);
    one.has_idling_wheels = one.has_idling_wheels || other.has_idling_wheels;
    one.rattle.absorb(other.rattle);
    one.next_step = 0;
    one.only_paused = false;
    if (one.crowd || other.crowd) {
        const Crowd first = one.crowd.value_or(Crowd());
        const Crowd second = other.crowd.value_or(Crowd());
        one.crowd = {.stiffness = std::max(first.stiffness, second.stiffness), .stored = first.stored + second.stored};
    }
    return one;
}

}  // namespace spinlab::mechanism
