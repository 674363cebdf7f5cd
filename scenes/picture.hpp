#pragma once

// What a scene asks to have drawn: plain shapes, lines, arrows and labels, in metres.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/numerics/rotation.hpp"
#include "scenes/scene.hpp"

namespace spinlab {

/// 0xRRGGBB.
enum class Colour : std::uint32_t {
    black = 0x16181d,
    red = 0xd92b2b,
    blue = 0x1f63d6,
    grey = 0x7d838c,
    steel = 0xa9b2bd,
    wood = 0xd2a56d,
    rope = 0x6b5236,
    amber = 0xf2a516,
    green = 0x12855f,
    purple = 0x8b46b8,
    teal = 0x0e8fa3,
    orange = 0xcc5a00,
    magenta = 0xc0268c,
    ivory = 0xfaf6ea,
};

/// Each kind of force has one colour, in every scene.
namespace load_colour {
inline constexpr Colour weight = Colour::green;
inline constexpr Colour normal = Colour::purple;
inline constexpr Colour friction = Colour::orange;
inline constexpr Colour tension = Colour::teal;
inline constexpr Colour joint = Colour::black;
inline constexpr Colour applied = Colour::magenta;
}  // namespace load_colour
[[nodiscard]] Colour colour_of(Regime regime);

/// Round forms have their axis along their own z. A ball, a wheel, a ring and a die have patches, so that turning
/// shows. A wedge is the half of a box that slopes down toward +x. A plate has its own corners, and a turned
/// form is what its corners sweep about z.
enum class Form : std::uint8_t { ball, sphere, wheel, ring, cylinder, box, die, wedge, prism, plate, turned };

struct Shape {
    Form form = Form::box;
    Vector3 centre = Vector3::Zero();
    /// From side to side, along its own axes.
    Vector3 size = Vector3::Ones();
    Colour colour = Colour::steel;
    Quaternion attitude = Quaternion::Identity();
    bool casts_shadow = true;
    /// Lets what is behind it be seen.
    bool translucent = false;
    /// Of a plate: x and z in its own axes, counter-clockwise, before they are multiplied by its size. Of a turned
    /// form: the distance from its axis and z, likewise.
    std::vector<Vector2> corners;
    /// Which of the picture's `bodies` it shows.
    std::optional<std::size_t> body;
    /// Of a turned form: every other quarter is pale, so that turning shows.
    bool has_patches = false;
    /// It is no part of the apparatus, and would answer a question about the run.
    bool tells_outcome = false;
};

struct Line {
    std::vector<Vector3> points;
    Colour colour = Colour::black;
    bool dashed = false;
    /// Relative to a track's.
    double width = 0.5;
    /// It is a surface of the room, whose free side is on its left as seen from −y.
    bool is_ground = false;
    /// As of a shape.
    bool tells_outcome = false;
};

/// Arrows of one quantity share one scale.
enum class Quantity : std::uint8_t { force, torque, velocity, spin, angular_momentum, impulse, acceleration };

struct Arrow {
    Quantity quantity = Quantity::force;
    /// In the markup of labels. Two arrows of a picture share one only if they are action and reaction.
    std::string symbol;
    Vector3 from = Vector3::Zero();
    Vector3 value = Vector3::Zero();
    Colour colour = Colour::black;
    /// Starts at the tip of the arrow before it, to show a sum. It is then named at its middle.
    bool continues = false;
    /// If above zero, it is drawn as an arc of this radius about its axis, for an axis that points at the viewer.
    double curl = 0;
    /// One of the parts into which another arrow is resolved. It is drawn thinner.
    bool is_component = false;
    /// It runs along a track, so its shaft is drawn thin enough to leave that in sight.
    bool lies_on_track = false;
    /// A few words that stand beside it, and go when it goes.
    std::string note;
    /// It acts between bodies that move as one, so a diagram of the whole leaves it out.
    bool is_inner = false;
    /// The name of the body that it acts on, once it is on show.
    std::string part;

    [[nodiscard]] bool is_load() const { return quantity == Quantity::force || quantity == Quantity::torque; }
};

/// The perpendicular from a pivot to a force's line of action.
struct LeverArm {
    Vector3 pivot = Vector3::Zero();
    Vector3 foot = Vector3::Zero();
    /// The line of action is drawn from here to the foot.
    Vector3 force_at = Vector3::Zero();
    /// The true one, which differs from the drawn one if the body is magnified.
    double length = 0;
    Colour colour = Colour::black;
    /// That of the force.
    std::string symbol;
};

/// One body at one instant, with all that acts on it. Places are the true ones, in axes that are at rest.
struct RigidBody {
    std::string label;
    Colour colour = Colour::steel;
    double mass = 0;
    /// About the centre of mass.
    Eigen::Matrix3d inertia = Eigen::Matrix3d::Zero();
    Vector3 centre = Vector3::Zero();
    Vector3 velocity = Vector3::Zero();
    Vector3 acceleration = Vector3::Zero();
    Vector3 spin = Vector3::Zero();
    Vector3 angular_acceleration = Vector3::Zero();
    /// Each force, from where it acts, and each torque that is not that of one of these forces.
    std::vector<Arrow> loads;
    /// If it moves in the x-z plane: the way along its slope, or x. Forces are resolved along this and across it.
    std::optional<Vector3> along;
    /// From where it is to where it is drawn.
    Eigen::Affine3d drawn_as = Eigen::Affine3d::Identity();
    /// What a lesson file calls it, in every language.
    std::string name;
    /// That of its mass.
    std::string symbol = "m";

    [[nodiscard]] double translation_energy() const { return mass * velocity.squaredNorm() / 2; }
    [[nodiscard]] double rotation_energy() const { return spin.dot(inertia * spin) / 2; }
    /// What a load does about the centre of mass.
    [[nodiscard]] Vector3 torque_of(const Arrow& load) const;
    [[nodiscard]] bool is_on_slope() const { return along && std::abs(along->x() * along->z()) > 1e-6; }
    /// Its loads as they are drawn. On a slope they may be followed by the two components of its weight.
    [[nodiscard]] std::vector<Arrow> free_body(bool resolves_weight) const;
    /// Sets its symbols apart from those of other bodies: m_2, m_2g and N_2.
    void add_subscript(std::string_view subscript);
    /// Those of its forces that have a torque about a point, which is drawn at `drawn_point`.
    [[nodiscard]] std::vector<LeverArm> lever_arms(const Vector3& point, const Vector3& drawn_point) const;
};

struct Label {
    Vector3 at = Vector3::Zero();
    std::string text;
    Colour colour = Colour::black;
    /// The side of `at` on which it stands. With none, it is centred there.
    Vector3 side = Vector3::Zero();
    /// Tells it from others that start with the same symbol.
    std::string part;
    /// As of a shape.
    bool tells_outcome = false;
};

/// Friction in use against the most that could hold.
struct Gauge {
    std::string label;
    double used = 0;
    double limit = 0;
    std::string unit = "N";
    bool slipping = false;
};

/// A place where a setting can be dragged in the picture.
struct Handle {
    std::string setting;
    Vector3 at = Vector3::Zero();
    /// How far the handle moves for one unit of the setting.
    Vector3 per_unit = Vector3::UnitX();
    double radius = 0;
};

/// A column that is a position, so that a measurement of it can be shown in its place.
struct Measurable {
    std::string column;
    double value = 0;
    /// The same for all columns of one body.
    Vector3 at = Vector3::Zero();
    Vector3 per_unit = Vector3::UnitX();
};

/// What moves, at one instant.
struct Picture {
    std::vector<Shape> shapes;
    std::vector<Line> lines;
    /// On request, the loads of the `bodies` take the place of the forces among these.
    std::vector<Arrow> arrows;
    std::vector<Label> labels;
    std::vector<Gauge> gauges;
    std::vector<Handle> handles;
    std::vector<Measurable> measurables;
    /// A short table of results, such as a finishing order.
    std::vector<std::string> board;
    /// The body to follow or to show close up, if it may be too small to see.
    std::optional<Shape> focus;
    /// The same ones, in the same order, all through a run.
    std::vector<RigidBody> bodies;
    /// Fixed points about which angular momentum is worth asking for.
    std::vector<Label> pivots;
    /// Those of a chosen body take their place.
    std::vector<LeverArm> lever_arms;
};

struct TrackPoint {
    Vector3 at;
    /// From here to the next point.
    Regime regime;
    double t = 0;
};

/// The surface that has a grid and takes shadows: the plane z = 0 of its own axes.
struct Ground {
    Vector3 origin = Vector3::Zero();
    Quaternion attitude = Quaternion::Identity();
    /// Centred on the origin. With none, it reaches past all that is shown.
    std::optional<Vector2> size;
    bool round = false;
};

/// What stays in place throughout a run.
struct Stage {
    std::optional<Ground> ground = Ground{};
    std::vector<Shape> shapes;
    std::vector<Line> lines;
    std::vector<Label> labels;
    std::vector<std::vector<TrackPoint>> tracks;
    /// Points to keep in view besides the shapes and the tracks.
    std::vector<Vector3> landmarks;
    /// The camera's first direction, in degrees: where it stands round z from +x, and how high.
    double azimuth = -90;
    double elevation = 30;
    /// The camera travels with the picture's focus.
    bool follows_focus = false;
    /// The longest arrow, as a share of the size of all that is shown.
    double arrow_share = 0.25;
    /// Shows which way x and y point, where settings refer to them.
    bool compass = false;
    /// All of it lies in one plane, or in a few close ones, which perspective would only distort.
    bool is_planar = false;
    /// How far apart those planes lie along y. Seen square on, each is drawn higher than the one before it.
    double lane_spacing = 0;
    /// The landmarks hold all that is worth seeing, and what leaves them is let go.
    bool is_framed_by_landmarks = false;
    /// Turns the scene's axes into the room's, where z is up.
    Quaternion lean = Quaternion::Identity();
};

}  // namespace spinlab
