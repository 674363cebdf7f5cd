#include "scenes/mechanisms/picture/scenery.hpp"

#include <algorithm>
#include <set>

#include "scenes/kit/props.hpp"
#include "scenes/mechanisms/motion/readings.hpp"
#include "scenes/mechanisms/picture/standstill.hpp"

namespace spinlab::mechanism {
namespace {

/// It slips if any of its contacts does, and is airborne if it has some and none touches.
Regime regime_of_body(const std::vector<const ContactHistory*>& contacts, double t) {
    Regime found = Regime::free;
    for (const ContactHistory* contact : contacts) found = std::min(found, regime_at(*contact, t));
    return found;
}

bool is_held(const Situation& situation, int body) {
    return std::ranges::any_of(situation.links, [&](const LinkInLeg& each) {
        return each.acts && !each.link->blow && std::ranges::count(each.link->bodies, body) > 0;
    });
}

bool is_tied(const Assembly& assembly, int body) {
    return std::ranges::any_of(
        assembly.links, [&](const auto& link) { return link->ties() && std::ranges::count(link->bodies, body) > 0; });
}

/// The forces on a pair's second solid, from all touches on one face of the first, at their centre of pressure.
struct Pressure {
    Pair pair;
    int face = 0;
    TouchForces forces;
};

std::vector<Pressure> pressures_in(const LegModel& model, const Frame& frame, const LegSnapshot& now) {
    std::vector<Pressure> all;
    for (const Touch& touch : model.situation().touches) {
        const Pair pair = touch.site.pair();
        TouchForces own = forces_of(model, touch, frame, now);
        if (own.normal.isZero(0)) continue;
        const bool is_reversed = touch.site.vertex_solid == pair.first;
        if (is_reversed) own = {own.at, -own.normal, -own.friction};
        const auto same = std::ranges::find_if(all, [&](const Pressure& known) {
            return known.pair == pair && known.forces.normal.normalized().dot(own.normal.normalized()) > 1 - 1e-9;
        });
        if (same == all.end()) {
            all.push_back({pair, is_reversed ? touch.site.vertex : touch.site.feature, own});
            continue;
        }
        TouchForces& sum = same->forces;
        sum = {sum.at + (own.at - sum.at) * own.normal.norm() / (own.normal + sum.normal).norm(),
               sum.normal + own.normal, sum.friction + own.friction};
    }
    return all;
}

void add_contact_forces(const LegModel& model, const Frame& frame, const LegSnapshot& now, Sketch& sketch,
                        Reconnaissance* findings) {
    const std::vector<Solid>& solids = model.assembly().solids;
    const std::vector<Pressure> pressures = pressures_in(model, frame, now);
    for (auto each = pressures.begin(); each != pressures.end(); ++each) {
        const auto& [pair, face, forces] = *each;
        if (findings && std::ranges::count(pressures, pair, &Pressure::pair) > 1) findings->faces[pair].insert(face);
        Sketch::Earlier earlier;
        for (const Pressure& other : std::span(pressures.begin(), each)) {
            earlier.in_pair += other.pair == pair ? 1 : 0;
            earlier.on_face += other.pair == pair && other.face == face ? 1 : 0;
        }
        sketch.contact_forces(pair, face, earlier, forces.at, forces.normal, forces.friction);
    }
    for (const Touch& touch : model.situation().touches) {
        if (touch.rolling_radius == 0) continue;
        const double torque = touch.rolling_radius * now.force[touch.row + touch.row_count() - 1];
        for (const int solid : {touch.site.vertex_solid, touch.site.solid}) {
            const int body = solids[solid].body;
            if (body != room)
                sketch.torque(body, {{model.assembly().name_of(touch.site.pair())}, "τ_c"}, frame[body].centre,
                              solid == touch.site.solid ? -torque : torque, load_colour::friction);
        }
    }
}

/// Masses come in the order of the file. Contacts come as they first press, and then in the order of their bodies.
Notation notation_for(const Assembly& assembly, const History& history, const Reconnaissance& findings) {
    const auto place_in_file = [&](int solid) { return assembly.solids[solid].columns.first; };
    std::vector<Source> sources;
    std::vector<int> solids;
    for (const Body& body : std::span(assembly.bodies).subspan(1)) {
        if (body.mass > 0) solids.push_back(body.solid);
    }
    std::ranges::sort(solids, {}, place_in_file);
    sources.reserve(solids.size());
    for (const int solid : solids) sources.emplace_back(assembly.solids[solid], "m");

    std::vector<Pair> pairs;
    const auto presses = [](const Stretch& each) { return each.regime != Regime::airborne && each.end > each.start; };
    for (const auto& [pair, contact] : history.pairs) {
        if (std::ranges::any_of(contact.stretches, presses)) pairs.push_back(pair);
    }
    std::ranges::sort(pairs, {}, [&](Pair pair) {
        const auto [early, late] = std::minmax({place_in_file(pair.first), place_in_file(pair.second)});
        return std::tuple(std::ranges::find_if(history.pairs.at(pair).stretches, presses)->start, late, early);
    });
    for (const Pair& pair : pairs) {
        const Part contact{assembly.name_of(pair)};
        const auto faces = findings.faces.find(pair);
        for (const int face : faces == findings.faces.end() ? std::set{-1} : faces->second)
            sources.emplace_back(contact, "N", face + 1);
        if (assembly.surface_of(pair).is_rough()) sources.emplace_back(contact, "f");
    }
    sources.insert(sources.end(), findings.sources.begin(), findings.sources.end());
    return Notation(sources);
}

/// A block that starts on a track leaves its trail with its foot, where it covers no rope.
std::vector<Vector2> trail_makers(const Assembly& assembly) {
    std::vector<Vector2> points(assembly.bodies.size(), Vector2::Zero());
    for (std::size_t i = 0; const Body& body : assembly.bodies) {
        if (body.track && !assembly.solids[body.solid].outline.is_round())
            points[i] = assembly.outline_in_room(assembly.solids[*body.track]).place_at(body.along).at - body.start;
        ++i;
    }
    return points;
}

/// The straight path of a hanging weight shows nothing, and would look like more of its rope.
/// Where traces say which paths matter, only a contact's regimes are worth adding.
bool is_worth_a_track(const std::vector<Vector2>& places, const std::vector<Regime>& regimes, double unit, bool is_tied,
                      bool has_traces) {
    Eigen::AlignedBox2d box;
    for (const Vector2& place : places) box.extend(place);
    const bool touches_nothing = std::ranges::count(regimes, Regime::free) == std::ssize(regimes);
    if (has_traces && touches_nothing) return false;
    return !places.empty() && (touches_nothing && is_tied ? box.sizes().minCoeff() : box.sizes().maxCoeff()) > unit;
}

/// Arrowheads that travel with a conveyor's belt.
void add_belt_marks(const Solid& track, const Travel& travel, const Eigen::AlignedBox2d& view,
                    const Proportions& proportions, std::vector<Line>& lines) {
    constexpr int most = 2000;
    const double unit = proportions.unit;
    const double length = track.outline.length();
    const double spacing = std::max(16 * unit, length / most);
    const double first = travel.value - spacing * std::floor(travel.value / spacing);
    for (int i = 0; first + i * spacing < length - 3 * unit; ++i) {
        const TrackPlace place = track.outline.place_at(first + i * spacing);
        if (!view.contains(place.at) || first + i * spacing < 3 * unit) continue;
        const Vector2 up = unit * left_of(place.tangent);
        const Vector2 ahead = std::copysign(0.6 * unit, travel.rate) * place.tangent;
        Line& mark = lines.emplace_back(Line{.colour = Colour::grey, .width = 0.45});
        for (const Vector2& point : std::array<Vector2, 3>{-up - ahead, ahead - 2 * up, -3 * up - ahead})
            mark.points.push_back(proportions.place(place.at + point, track.lane.value_or(1)));
    }
}

Eigen::AlignedBox2d bounds_of(const Picture& picture) {
    Eigen::AlignedBox2d bounds;
    const auto extend = [&](const Vector3& point) { bounds.extend(Vector2(point.x(), point.z())); };
    for (const Line& line : picture.lines) std::ranges::for_each(line.points, extend);
    for (const Shape& shape : picture.shapes) {
        for (const Vector2& corner : shape.corners)
            extend(shape.centre + shape.attitude * Vector3(corner.x(), 0, corner.y()));
        for (const double side : {-0.5, 0.5}) {
            if (shape.form == Form::box) extend(shape.centre + shape.attitude * Vector3(side * shape.size.x(), 0, 0));
            if (shape.form < Form::box) extend(shape.centre + Vector3::Constant(side * shape.size.x()));
        }
    }
    return bounds;
}

}  // namespace

Scenery::Scenery(const Assembly& assembly, const Motion& motion, const std::vector<double>& times)
    : assembly_(assembly), motion_(motion), exits_(assembly.bodies.size(), never) {
    std::vector<std::vector<Vector2>> pens(assembly.traces.size());
    const std::vector<Trace> traces = follow_bodies(times, pens);
    find_view(traces, times.back());
    std::set<int> lanes;
    for (int body = 1; body < std::ssize(traces); ++body) lanes.insert(*assembly.solid_of(body).lane);
    // Seen straight on, a track can lie far enough back for no thickness of it to hide its body.
    const double forward = lanes.size() > 1 ? -0.5 : -8;
    for (int body = 1; body < std::ssize(traces); ++body) {
        const int lane = *assembly.solid_of(body).lane;
        const auto& [places, regimes, pushes, last_velocity] = traces[body];
        if (!is_worth_a_track(places, regimes, proportions_.unit, is_tied(assembly, body), !assembly.traces.empty()))
            continue;
        std::vector<TrackPoint>& track = stage_.tracks.emplace_back();
        for (std::size_t i = 0; i < places.size(); ++i)
            track.push_back({proportions_.place(places[i], lane, forward), regimes[i], times[i]});
    }
    for (std::size_t pen = 0; pen < pens.size(); ++pen) {
        const int lane = *assembly.solid_of(assembly.traces[pen].body).lane;
        std::vector<TrackPoint>& track = stage_.tracks.emplace_back();
        for (std::size_t i = 0; const Vector2& place : pens[pen])
            track.push_back({proportions_.place(place, lane, -1), Regime::free, times[i++]});
    }
    // A body that leaves the view must not be seen to glide on beyond the end of its track.
    const Vector2 beyond = (std::ranges::min(exits_) < never ? 1.0 : 0.0) * Vector2::Constant(view_.sizes().maxCoeff());
    for (const Solid& solid : assembly.solids) {
        for (const int lane : lanes) {
            if (solid.is_fixed() && solid.lane.value_or(lane) == lane)
                add_track(solid, lane, {view_.min() - beyond, view_.max() + beyond}, proportions_, stage_.lines);
        }
    }
    for (const int lane : lanes)
        stage_.landmarks.insert(stage_.landmarks.end(),
                                {proportions_.place(view_.min(), lane), proportions_.place(view_.max(), lane)});
    for (const TracedPoint& point : assembly.traces) add_rays(point, std::min(times.back(), exits_[point.body]));
    if (!lanes.empty()) mark_slopes(*lanes.begin());
    stage_.ground.reset();
    proportions_.has_slopes = !marks_.labels.empty();
    stage_.elevation = 0;
    if (lanes.size() > 1) stage_.lane_spacing = proportions_.lane_spacing;
    stage_.is_framed_by_landmarks = true;
    stage_.is_planar = true;
}

void Scenery::Trace::add(const Vector2& place, const Vector2& velocity, Regime regime) {
    if (regime < Regime::airborne && !velocity.isApprox(last_velocity, 1e-6)) pushes.push_back(places.size());
    last_velocity = velocity;
    places.push_back(place);
    regimes.push_back(regime);
}

// Tipping over the edge that it falls from does not count.
std::size_t Scenery::Trace::last_push(double size) const {
    const auto is_before_edge = [&](std::size_t push) { return (places[push] - places[pushes.back()]).norm() > size; };
    const auto last = std::find_if(pushes.rbegin(), pushes.rend(), is_before_edge);
    return last == pushes.rend() ? 0 : *last;
}

// A body that falls off everything would shrink the rest to nothing, so it is followed only some way down.
std::vector<Scenery::Trace> Scenery::follow_bodies(const std::vector<double>& times,
                                                   std::span<std::vector<Vector2>> pens) {
    const bool can_be_lost =
        assembly_.g > 0 && (assembly_.solids.front().is_track() || std::ranges::any_of(assembly_.links, &Link::ties));
    const double lowest =
        assembly_.bounds.min().y() - std::max(assembly_.bounds.sizes().y(), assembly_.bounds.sizes().x() / 2);
    std::vector<Trace> traces(assembly_.bodies.size());
    std::vector<std::vector<const ContactHistory*>> contacts(traces.size());
    for (const auto& [pair, contact] : motion_.history.pairs) {
        contacts[assembly_.solids[pair.first].body].push_back(&contact);
        contacts[assembly_.solids[pair.second].body].push_back(&contact);
    }
    const std::vector<Vector2> feet = trail_makers(assembly_);
    BasicState<Large> state;
    Frame frame;
    for (const double t : times) {
        for (const auto& leg : motion_.legs_at(t)) {
            const Situation& situation = leg->model().situation();
            leg->path().read_state(t, state);
            leg->model().fill(frame, state);
            for (const int body : situation.bodies) {
                if (can_be_lost && frame[body].centre.y() < lowest && !is_held(situation, body))
                    exits_[body] = std::min(exits_[body], t);
                if (t >= exits_[body]) continue;
                const Regime regime = regime_of_body(contacts[body], t);
                // What hangs on a rope, or glides on a table that is seen from above, does not fly.
                const bool is_borne = regime == Regime::airborne && (assembly_.g == 0 || is_held(situation, body));
                traces[body].add(frame[body].in_room(feet[body]), frame[body].velocity,
                                 is_borne ? Regime::free : regime);
            }
        }
        follow_pens(frame, t, pens);
    }
    return traces;
}

void Scenery::follow_pens(const Frame& frame, double t, std::span<std::vector<Vector2>> pens) const {
    for (std::size_t i = 0; const Anchor& pen : assembly_.traces) {
        if (t < exits_[pen.body]) pens[i].push_back(pen.place(frame));
        ++i;
    }
}

void Scenery::add_rays(const TracedPoint& point, double end) {
    constexpr int most = 200;
    const int lane = *assembly_.solid_of(point.body).lane;
    for (int i = 0; point.rays_from && i < most && i * point.every < end; ++i) {
        Frame frame;
        for (const auto& leg : motion_.legs_at(i * point.every))
            leg->model().fill(frame, leg->path().state_at(i * point.every));
        marks_.lines.push_back({.points = {proportions_.place(*point.rays_from, lane, -1),
                                           proportions_.place(point.place(frame), lane, -1)},
                                .colour = Colour::grey,
                                .width = 0.25,
                                .tells_outcome = true});
    }
}

// What a lost body does after the last push from a contact is no part of the action, unless it has had none. That is
// shown only as far as the largest body stays large enough to be seen.
Eigen::AlignedBox2d Scenery::window_on_action(const std::vector<Trace>& traces) const {
    constexpr double bodies_across = 4;
    Eigen::AlignedBox2d action;
    double largest = 0;
    bool is_cut = false;
    for (int body = 1; body < std::ssize(traces); ++body) {
        const std::vector<Vector2>& places = traces[body].places;
        const double reach = assembly_.solid_of(body).reach;
        const std::size_t last_push = exits_[body] < never ? traces[body].last_push(2 * reach) : 0;
        const bool strays = last_push > 0;
        for (const Vector2& place : std::span(places).first(strays ? last_push + 1 : places.size()))
            action.extend(place - Vector2::Constant(reach)).extend(place + Vector2::Constant(reach));
        largest = std::max(largest, 2 * reach);
        is_cut = is_cut || strays;
    }
    if (!is_cut) return {Vector2::Constant(-never), Vector2::Constant(never)};
    const Vector2 half = action.sizes().cwiseMax(bodies_across * largest * Vector2(1, 0.6)) / 2;
    return {action.center() - half, action.center() + half};
}

void Scenery::find_view(const std::vector<Trace>& traces, double end) {
    const Eigen::AlignedBox2d window = window_on_action(traces);
    for (int body = 1; body < std::ssize(traces); ++body) {
        for (const Vector2& place : traces[body].places) {
            if (window.contains(place)) view_.extend(place);
        }
    }
    // Drawing the run once, with symbols of almost no size, shows how far its bodies, ropes and rails reach.
    proportions_.unit = 1e-9;
    Reconnaissance findings;
    constexpr int samples = 32;
    for (int i = 0; i <= samples; ++i) {
        const Eigen::AlignedBox2d bounds = bounds_of(draw({}, end * i / samples, proportions_, &findings));
        if (i == 0 || window.contains(bounds)) view_.extend(bounds);
    }
    if (view_.sizes().maxCoeff() < 1e-7)
        view_.extend(view_.min() - Vector2::Ones()).extend(view_.max() + Vector2::Ones());
    // A track that is not much larger than the action is shown whole, so that its ends do not tell where a body stops.
    for (const Solid& track : assembly_.solids) {
        Eigen::AlignedBox2d whole = view_;
        if (!track.is_fixed()) continue;
        for (const Feature& piece : track.outline.features) {
            whole.extend(piece.start).extend(piece.end);
            for (const double share : {0.25, 0.5, 0.75})
                whole.extend(track.outline.place_at(piece.along + share * piece.length).at);
        }
        if (whole.diagonal().norm() < 2.2 * std::min(view_.diagonal().norm(), window.diagonal().norm() / 2))
            view_ = whole;
    }
    const double size = std::max(view_.sizes().x(), 1.6 * view_.sizes().y());
    proportions_ = {size / 110, size / 6, std::move(findings.travels),
                    notation_for(assembly_, motion_.history, findings)};
    const Vector2 margin = Vector2::Constant(6 * proportions_.unit);
    view_ = {view_.min() - margin, view_.max() + margin};
}

// The arc stands under the slope, a little downhill of the nearest body's start, where it is in view before the run.
void Scenery::mark_slopes(int lane) {
    constexpr std::size_t most = 3;
    const double radius = 10 * proportions_.unit;
    for (const Solid& track : assembly_.solids) {
        for (const Feature& piece : track.outline.features) {
            if (!track.is_fixed() || piece.kind != Feature::Kind::edge || piece.length < 2 * radius) continue;
            const bool falls = piece.start_tangent.y() < 0;
            const Vector2 top = falls ? piece.start : piece.end;
            const Vector2 downhill = falls ? piece.start_tangent : -piece.start_tangent;
            if (std::abs(downhill.x()) < 1e-6 || marks_.labels.size() == most) continue;
            const auto place_by = [&](const Body& body) -> Vector2 {
                const double along = (body.start - top).dot(downhill) + 2.5 * radius;
                return top + std::clamp(along, 1.5 * radius, piece.length) * downhill;
            };
            const auto nearest =
                std::ranges::min_element(assembly_.bodies.begin() + 1, assembly_.bodies.end(), {},
                                         [&](const Body& body) { return (place_by(body) - body.start).norm(); });
            const Vector2 at = place_by(*nearest);
            if (!view_.contains(at)) continue;
            kit::mark_angle_from_line(marks_, "θ", proportions_.place(at, track.lane.value_or(lane), 1.5),
                                      kit::in_plane(-std::copysign(1.0, downhill.x()), 0),
                                      kit::in_plane(-downhill.x(), -downhill.y()), radius);
        }
    }
}

Picture Scenery::picture_at_scale(double t, double unit) const {
    Proportions scaled = proportions_;
    scaled.unit = unit;
    return draw({}, t, scaled, nullptr);
}

Picture Scenery::draw(Picture picture, double t, const Proportions& proportions, Reconnaissance* findings) const {
    picture.bodies.resize(assembly_.bodies.size() - 1);
    for (const Solid& track : assembly_.solids) {
        if (track.motor && track.is_fixed() && !findings)
            add_belt_marks(track, track.motor->at(t, t), view_, proportions, picture.lines);
    }
    for (const auto& leg : motion_.legs_at(t)) {
        const LegModel& model = leg->model();
        const LegSnapshot now = leg->at(t);
        const Frame frame = model.frame_of(now);
        Sketch sketch(assembly_, frame, proportions, picture, findings);
        for (const int body : model.situation().bodies) {
            sketch.state(body, acceleration_of(model, body, now));
            if (t < exits_[body]) sketch.body(body);
        }
        if (assembly_.bodies.size() == 2 && assembly_.solid_of(1).is_disc() && t < exits_[1])
            picture.focus = picture.shapes.front();
        for (const LinkInLeg& each : model.situation().links) {
            if (each.acts && t < exits_[each.link->bodies.front()])
                motion_.present(each.link)->draw(model.view_of(each, frame, now), now, sketch);
        }
        add_contact_forces(model, frame, now, sketch, findings);
        for (const Touch& touch : model.situation().touches) {
            const Pair pair = touch.site.pair();
            if (!assembly_.solids[pair.first].is_track() || now.force[touch.row] == 0) continue;
            const Vector2 along = -left_of(forces_of(model, touch, frame, now).normal.normalized());
            picture.bodies[assembly_.solids[pair.second].body - 1].along =
                std::copysign(1.0, along.x()) * Vector3(along.x(), 0, along.y());
        }
    }
    return picture;
}

}  // namespace spinlab::mechanism
