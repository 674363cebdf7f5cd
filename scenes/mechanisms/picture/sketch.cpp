#include "scenes/mechanisms/picture/sketch.hpp"

#include <algorithm>
#include <numbers>

#include "scenes/kit/props.hpp"
#include "scenes/language/symbols.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/geometry/proximity.hpp"
#include "scenes/mechanisms/geometry/tangent.hpp"

namespace spinlab::mechanism {
using std::numbers::pi;

namespace {

/// It goes by the order of the file, so that a new part changes no other's.
Colour colour_of_body(const Assembly& assembly, int body) {
    const auto earlier = std::ranges::count_if(assembly.solids, [&](const Solid& other) {
        return !other.is_track() && other.columns.first < assembly.solid_of(body).columns.first;
    });
    // Red and blue are kept for slipping and rolling. Purple and green would hide normal forces and weights.
    constexpr std::array colours{Colour::amber,  Colour::teal,   Colour::wood,
                                 Colour::orange, Colour::purple, Colour::green};
    return colours[earlier % colours.size()];
}

/// What is fixed to a wall or a table needs no piece of the room of its own.
bool lies_on_a_track(const Assembly& assembly, const Vector2& at, double within) {
    const auto passes = [&](const Feature& piece) {
        const double along = std::clamp((at - piece.start).dot(piece.start_tangent), 0.0, piece.length);
        return piece.kind == Feature::Kind::edge && (piece.start + along * piece.start_tangent - at).norm() < within;
    };
    return std::ranges::any_of(assembly.solids, [&](const Solid& solid) {
        return solid.is_fixed() && std::ranges::any_of(solid.outline.features, passes);
    });
}

/// The way that a ceiling, a wall or a floor faces, if something leaves it toward `way`. What hangs has a ceiling.
Vector2 facing_for(const Vector2& way, double g) {
    const double upright = g > 0 && way.y() < 0 ? -3 * way.y() : std::abs(way.y());
    return upright >= std::abs(way.x()) ? Vector2(0, std::copysign(1.0, way.y()))
                                        : Vector2(std::copysign(1.0, way.x()), 0);
}

}  // namespace

void Sketch::line(int lane, const std::vector<Vector2>& points, Colour colour, double width, double forward) {
    Line& added = picture_.lines.emplace_back(Line{.colour = colour, .width = width});
    for (const Vector2& point : points) added.points.push_back(proportions_.place(point, lane, forward));
}

void Sketch::ground(int lane, const Vector2& from, const Vector2& to, double forward) {
    line(lane, {from, to}, Colour::black, 0.45, forward);
    picture_.lines.back().is_ground = true;
}

void Sketch::state(int body, const Vector3& acceleration) {
    const Body& own = assembly_.bodies[body];
    const Pose& pose = frame_[body];
    const std::string& name = assembly_.solid_of(body).name;
    picture_.bodies[body - 1] = kit::planar_body(
        {name, name}, own.mass > 0 ? colour_of_body(assembly_, body) : Colour::steel, own.mass, own.inertia,
        {proportions_.place(pose.centre, lane_of(body)), kit::in_plane(pose.velocity.x(), pose.velocity.y()),
         kit::in_plane(acceleration.x(), acceleration.y()), -pose.spin, -acceleration.z()},
        {});
    const std::string& symbol = picture_.bodies[body - 1].symbol =
        proportions_.notation({assembly_.solid_of(body), "m"});
    add_force(body, product_of(symbol, "g"), pose.centre, {0, -own.mass * assembly_.g}, load_colour::weight);
}

void Sketch::body(int body) {
    const Body& own = assembly_.bodies[body];
    const Solid& solid = assembly_.solid_of(body);
    const Pose& pose = frame_[body];
    const double unit = proportions_.unit;
    const Colour colour = picture_.bodies[body - 1].colour;
    // Bodies that may overlap are stacked with the thinnest and smallest in front.
    const auto bulk = [](const Solid& each) { return std::pair(!each.is_thin(), each.reach); };
    const auto larger = std::ranges::count_if(
        assembly_.solids, [&](const Solid& other) { return !other.is_track() && bulk(other) > bulk(solid); });
    const double forward = static_cast<double>(larger) / static_cast<double>(assembly_.bodies.size());
    const Vector3 middle =
        proportions_.place(pose.in_room(own.landmarks.back().second - own.start), *solid.lane, forward);
    const Quaternion attitude = kit::clockwise(-pose.angle - own.start_angle);
    if (solid.is_point()) {
        picture_.shapes.push_back({Form::sphere, middle, Vector3::Constant(3 * unit), colour});
    } else if (solid.is_disc()) {
        const double radius = solid.outline.features.front().radius;
        picture_.shapes.push_back(kit::roller(own.form, middle, radius, unit / 2, colour, -pose.angle));
    } else if (solid.is_rod()) {
        picture_.shapes.push_back(
            {Form::box, middle, {solid.outline.features.front().length, unit / 2, 1.1 * unit}, colour, attitude});
    } else {
        Shape& plate = picture_.shapes.emplace_back(Shape{Form::plate,
                                                          proportions_.place(pose.centre, *solid.lane, forward),
                                                          {1, unit / 2, 1},
                                                          colour,
                                                          kit::clockwise(-pose.angle)});
        for (const Feature& corner : solid.outline.features) {
            if (corner.is_vertex()) plate.corners.push_back(corner.centre);
        }
    }
    picture_.shapes.back().body = body - 1;
    for (const Solid& carried : assembly_.solids) {
        if (!carried.is_track()) break;
        if (carried.body == body) track(carried);
    }
    const Vector3 centre = proportions_.place(pose.centre, *solid.lane);
    picture_.measurables.push_back({solid.name + "_x", pose.centre.x(), centre, Vector3::UnitX()});
    picture_.measurables.push_back({solid.name + "_y", pose.centre.y(), centre, Vector3::UnitZ()});
}

void Sketch::track(const Solid& track) {
    std::vector<Vector2> points;
    for (const Feature& piece : track.outline.features) {
        const int count = piece.kind == Feature::Kind::edge
                              ? 1
                              : std::clamp(static_cast<int>(40 * piece.length / track.reach), 2, 60);
        for (int i = 0; i <= count && piece.length > 0; ++i)
            points.push_back(frame_[track.body].in_room(
                i == count ? piece.end : track.outline.place_at(piece.along + piece.length * i / count).at));
    }
    line(lane_of(track.body), points, Colour::black, 0.45, 1.2);
}

void Sketch::axle(int body, const Vector2& at, bool is_fixed) {
    const double unit = proportions_.unit;
    picture_.shapes.push_back(
        kit::roller(Form::cylinder, proportions_.place(at, lane_of(body), 2), 0.65 * unit, unit / 2, Colour::black, 0));
    if (!is_fixed) return;
    picture_.pivots.push_back(
        {proportions_.place(at, lane_of(body)), i18n("the hinge of %1", {assembly_.solid_of(body).name})});
    if (assembly_.solid_of(body).is_rod()) swing(body, at);
    // Seen from above, a bearing has no stand. One from which a body hangs is drawn upside down.
    if (assembly_.g == 0 || lies_on_a_track(assembly_, at, unit)) return;
    const Vector2 to_body = assembly_.bodies[body].start - at;
    const double way = to_body.y() < -unit ? -unit : unit;
    const Vector2 left = at + way * Vector2(-1.8, -3);
    const Vector2 right = at + way * Vector2(1.8, -3);
    line(lane_of(body), {left, at, right}, Colour::black, 0.35);
    ground(lane_of(body), left - Vector2(way, 0), right + Vector2(way, 0), 1.5);
}

// As in textbooks, a rod that starts below its pin is a pendulum, whose angle counts from the plumb line. That of any
// other rod counts from the level.
void Sketch::swing(int body, const Vector2& pin) {
    const double start_angle = assembly_.bodies[body].start_angle;
    const Vector2 heading = Placement::of(pin, start_angle + frame_[body].angle).heading;
    const double offset = (frame_[body].centre - pin).dot(heading);
    const bool is_at_middle = std::abs(offset) <= assembly_.touching_distance();
    const double way = is_at_middle ? 1 : std::copysign(1.0, offset);
    const Vector2 at_start = way * Placement::of(pin, start_angle).heading;
    const bool hangs = !is_at_middle && at_start.y() < -1e-9;
    const Vector3 from = hangs ? kit::in_plane(0, -1) : kit::in_plane(at_start.x() < -1e-9 ? -1 : 1, 0);
    // An arc cannot show more than half a turn.
    const double at_first =
        std::atan2(cross(Vector2(from.x(), from.z()), at_start), at_start.dot(Vector2(from.x(), from.z())));
    if (std::abs(at_first + frame_[body].angle) > pi) return;
    const double radius = std::min(12 * proportions_.unit, 0.6 * assembly_.solid_of(body).reach);
    const std::size_t before = picture_.labels.size();
    kit::mark_angle_from_line(picture_, proportions_.has_slopes ? "φ" : "θ",
                              proportions_.place(pin, lane_of(body), 1.5), from,
                              way * kit::in_plane(heading.x(), heading.y()), radius);
    if (picture_.labels.size() > before) picture_.labels.back().part = assembly_.solid_of(body).name;
}

void Sketch::pen(int body, const Vector2& at) {
    picture_.shapes.push_back({Form::sphere, proportions_.place(at, lane_of(body), 2),
                               Vector3::Constant(1.4 * proportions_.unit), colour_of(Regime::free)});
}

void Sketch::spiral(int body, const Vector2& at, double angle) {
    constexpr int count = 72;
    std::vector<Vector2> points;
    for (int i = 0; i <= count; ++i) {
        const double share = static_cast<double>(i) / count;
        points.emplace_back(at + proportions_.unit * (0.7 + 7 * share) *
                                     Placement::of(at, share * (5 * pi + std::clamp(angle, -4 * pi, 4 * pi))).heading);
    }
    line(lane_of(body), points, Colour::black, 0.3);
}

void Sketch::strut(int one, int other) {
    const Outline& first = assembly_.solid_of(one).outline;
    if (separation(first, frame_[one], assembly_.solid_of(other).outline, frame_[other]) > proportions_.unit)
        line(lane_of(one), {frame_[one].centre, frame_[other].centre}, Colour::grey, 0.5, -1);
}

void Sketch::hook(int body, const Vector2& pin) {
    if (body == room) return;
    const double gap =
        separation(Outline::circle({0, 0}, 0), Placement::of(pin, 0), assembly_.solid_of(body).outline, frame_[body]);
    if (gap > proportions_.unit)
        line(lane_of(body), {pin, pin + gap * (frame_[body].centre - pin).normalized()}, Colour::black, 0.45);
}

void Sketch::clamp(int body, const Vector2& at) {
    for (const double slope : {-1, 1}) {
        const Vector2 half = proportions_.unit * Vector2(1, slope);
        line(lane_of(body), {at - half, at + half}, Colour::black, 0.4);
    }
}

void Sketch::rail(const Link& guide, const Vector2& origin, const Vector2& direction) {
    const int body = guide.bodies[0];
    // A guided point with no mass stands for a hand, whose rail would look like more of its rope or spring.
    if (assembly_.solid_of(body).is_point() && assembly_.bodies[body].mass == 0 && guide.bodies[1] == room) return;
    const double travel = (frame_[body].centre - origin).dot(direction);
    if (findings_) {
        Range& range = findings_->travels[&guide];
        range = {std::min(range.low, travel), std::max(range.high, travel)};
    }
    const auto known = proportions_.travels.find(&guide);
    const Range range = known == proportions_.travels.end() ? Range{travel, travel} : known->second;
    const double margin = assembly_.solid_of(body).reach + 3 * proportions_.unit;
    const bool is_fixed = guide.bodies[1] == room;
    line(lane_of(body), {origin + (range.low - margin) * direction, origin + (range.high + margin) * direction},
         is_fixed ? Colour::black : Colour::grey, 0.35, is_fixed ? -1 : 0.8);
}

void Sketch::coil(const Anchor& from, const Anchor& to) {
    const std::array bodies{from.body, to.body};
    const Vector2 start = from.place(frame_);
    const Vector2 span = to.place(frame_) - start;
    const Vector2 side = 1.4 * proportions_.unit * left_of(span.normalized());
    constexpr int turns = 18;
    std::vector<Vector2> points{start, start + 0.15 * span};
    for (int i = 0; i < turns; ++i)
        points.emplace_back(start + (0.15 + 0.7 * (i + 0.5) / turns) * span + (i % 2 == 0 ? 1 : -1) * side);
    points.insert(points.end(), {start + 0.85 * span, start + span});
    line(lane_of(bodies), points, Colour::black, 0.35);
    if (from.body == room) fixing(bodies, start, span.normalized());
    if (to.body == room) fixing(bodies, start + span, -span.normalized());
}

void Sketch::belt(int one, int other, bool is_crossed) {
    const auto radius = [&](int body) { return assembly_.solid_of(body).outline.features.front().radius; };
    const auto middle = [&](int body) {
        return frame_[body].in_room(assembly_.solid_of(body).outline.features.front().centre);
    };
    for (const double side : {-1, 1}) {
        // Gears that mesh have no belt to draw.
        const Tangent stretch(middle(one), side * radius(one), middle(other),
                              (is_crossed ? -side : side) * radius(other));
        if (stretch.length > proportions_.unit) line(lane_of(one), {stretch.start, stretch.end}, Colour::rope, 0.5);
    }
}

// A shallow parabola with the sag h over the span d is longer than the span by 8 h² / 3 d.
void Sketch::rope(std::span<const int> bodies, const Vector2& from, const Vector2& to, double spare) {
    const double span = (to - from).norm();
    const double sag =
        spare > 1e-6 * span ? std::min(std::sqrt(3 * span * spare / 8) + spare / 4, (span + spare) / 2) : 0;
    if (sag == 0) return line(lane_of(bodies), {from, to}, Colour::rope, 0.45);
    Vector2 aside = span > 0 ? left_of((to - from) / span) : Vector2(0, -1);
    if (aside.y() > 0) aside = -aside;
    constexpr int count = 24;
    std::vector<Vector2> points;
    for (int i = 0; i <= count; ++i) {
        const double share = static_cast<double>(i) / count;
        points.emplace_back(from + share * (to - from) + 4 * share * (1 - share) * sag * aside);
    }
    line(lane_of(bodies), points, Colour::rope, 0.45);
}

void Sketch::wrap(std::span<const int> bodies, const Vector2& centre, double radius, const Vector2& from, double angle,
                  Colour colour) {
    const double shown = std::copysign(std::clamp(angle, 0.0, 2 * pi), radius);
    const int count = 1 + static_cast<int>(6 * std::abs(shown));
    std::vector<Vector2> points;
    for (int i = 0; i <= count; ++i) points.push_back(Placement::of(centre, shown * i / count).in_room(from - centre));
    line(lane_of(bodies), points, colour, colour == Colour::rope ? 0.45 : 0.9);
}

// The room does not turn with a swinging rope, so it faces where the nearest body starts. With no way `toward`, the
// rope runs through an eyelet.
void Sketch::fixing(std::span<const int> bodies, const Vector2& at, const Vector2& toward) {
    if (toward.isZero(0) || lies_on_a_track(assembly_, at, proportions_.unit)) {
        picture_.shapes.push_back({Form::sphere, proportions_.place(at, lane_of(bodies), 2),
                                   Vector3::Constant(1.6 * proportions_.unit), Colour::black});
        return;
    }
    const int nearest = std::ranges::min(
        bodies, {}, [&](int body) { return body == room ? never : (assembly_.bodies[body].start - at).norm(); });
    const Vector2 half =
        -3 * proportions_.unit * left_of(facing_for(assembly_.bodies[nearest].start - at, assembly_.g));
    ground(lane_of(bodies), at - half, at + half, 0);
}

std::span<Arrow> Sketch::loads_on(int body) const {
    return body == room ? std::span<Arrow>() : picture_.bodies[body - 1].loads;
}

void Sketch::add_force(int body, std::string symbol, const Vector2& at, const Vector2& force, Colour colour) {
    if (body == room || force.isZero(0)) return;
    picture_.bodies[body - 1].loads.push_back(kit::force_arrow(std::move(symbol), proportions_.place(at, lane_of(body)),
                                                               kit::in_plane(force.x(), force.y()), colour));
}

// A rope's stretch keeps its number while it is slack, since its column does.
void Sketch::force(int body, const Source& source, const Vector2& at, const Vector2& force, Colour colour) {
    if (findings_ && (!force.isZero(0) || source.letter == "T")) findings_->sources.push_back(source);
    add_force(body, proportions_.notation(source), at, force, colour);
}

void Sketch::torque(int body, const Source& source, const Vector2& at, double torque, Colour colour) {
    if (body == room || torque == 0) return;
    if (findings_) findings_->sources.push_back(source);
    const double radius =
        std::clamp(0.7 * assembly_.solid_of(body).reach, 5 * proportions_.unit, 10 * proportions_.unit);
    picture_.bodies[body - 1].loads.push_back(
        kit::torque_arc(proportions_.notation(source), proportions_.place(at, lane_of(body)), -torque, radius, colour));
}

// Friction takes the number of its normal force, unless it is the only one.
void Sketch::contact_forces(Pair pair, int face, Earlier earlier, const Vector2& at, const Vector2& normal,
                            const Vector2& friction) {
    const Notation& notation = proportions_.notation;
    const Part contact{assembly_.name_of(pair)};
    const bool has_faces = notation.knows({contact, "N", face + 1});
    std::string pressing = notation({contact, "N", has_faces ? face + 1 : 0});
    std::string rubbing =
        notation({contact, "f"}) == "f" && !has_faces ? "f" : subscripted("f", subscript_of(pressing));
    for (int i = 0; i < (has_faces ? earlier.on_face : earlier.in_pair); ++i) {
        pressing += "′";
        rubbing += "′";
    }
    for (const auto& [solid, sign] : {std::pair(pair.second, 1.0), {pair.first, -1.0}}) {
        add_force(assembly_.solids[solid].body, pressing, at, sign * normal, load_colour::normal);
        add_force(assembly_.solids[solid].body, rubbing, at, sign * friction, load_colour::friction);
    }
}

// Where something is pushed with F, a joint answers with R.
void Sketch::joint_forces(const Link& joint, const Vector2& at, const Vector2& force, double torque, bool is_inner) {
    const bool is_pushed =
        std::ranges::any_of(assembly_.links, [](const auto& link) { return !link->ties() && !link->blow; });
    for (const auto& [body, sign] : {std::pair(joint.bodies[0], 1.0), {joint.bodies[1], -1.0}}) {
        const std::size_t before = loads_on(body).size();
        this->force(body, {joint, is_inner ? "F_w" : is_pushed ? "R" : "F"}, at, sign * force, load_colour::joint);
        this->torque(body, {joint, is_inner ? "τ_w" : "τ"}, at, sign * torque, Colour::red);
        for (Arrow& load : loads_on(body).subspan(before)) load.is_inner = is_inner;
    }
}

void Sketch::applied(const Link& load, const Vector2& at, const Vector2& force, double torque) {
    const int body = load.bodies.front();
    const std::size_t before = loads_on(body).size();
    this->force(body, {load, "F"}, at, force, load_colour::applied);
    this->torque(body, {load, "τ"}, frame_[body].centre, torque, load_colour::applied);
    for (const Arrow& arrow : loads_on(body).subspan(before))
        picture_.arrows.emplace_back(arrow).part = assembly_.solid_of(body).name;
}

void Sketch::hand(const Link& rope, const Vector2& at, const Vector2& pull) {
    if (pull.isZero(0)) return;
    const Source source{{rope.name}, "F"};
    if (findings_) findings_->sources.push_back(source);
    picture_.arrows.push_back(kit::force_arrow(proportions_.notation(source),
                                               proportions_.place(at, lane_of(rope.bodies)),
                                               kit::in_plane(pull.x(), pull.y()), load_colour::applied));
}

void Sketch::blow(const Link& blow, const Vector2& at, const Vector2& impulse, bool is_over) {
    if (impulse.isZero(0)) return;
    const Source source{blow, "J"};
    if (findings_) findings_->sources.push_back(source);
    picture_.arrows.push_back({Quantity::impulse, proportions_.notation(source),
                               proportions_.place(at, lane_of(blow.bodies)), kit::in_plane(impulse.x(), impulse.y()),
                               is_over ? Colour::grey : load_colour::applied});
}

}  // namespace spinlab::mechanism
