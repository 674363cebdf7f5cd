// A ball set on a floor, or dropped on it, with any velocity and any spin. Its coordinates and contact are those of
// kit/ball.hpp. The axes stay fixed to the floor, so a tilt only turns the weight.

#include "engine/dynamics/rolling.hpp"
#include "scenes/builtin/sphere_theory.hpp"
#include "scenes/kit/ball.hpp"
#include "scenes/kit/props.hpp"

namespace spinlab::sphere {
namespace {
using namespace kit;

struct SphereModel final : Model {
    explicit SphereModel(const Settings& settings) : ball(settings) {
        const double theta = settings["spin_theta"];
        const double phi = settings["spin_phi"];
        const double height = settings["height"];
        const Vector3 axis(sin_degrees(phi) * cos_degrees(theta), sin_degrees(phi) * sin_degrees(theta),
                           cos_degrees(phi));
        weight = ball.mass * ball.g * in_plane(sin_degrees(settings["tilt"]), -cos_degrees(settings["tilt"]));
        layout = ball.structure({0, 0, height}, {settings["v0x"], settings["v0y"], 0}, settings["spin"] * axis,
                                std::sqrt(2 * ball.g * height));
        Constraint& floor = layout.constraints.front();
        floor.restitution = settings["restitution"];
        floor.on_land = "land";
        floor.on_bounce = "bounce";
        add_rolling_resistance(layout, Ball::roll_x, settings["rolling_resistance"]);
    }

    [[nodiscard]] Structure structure() const override { return layout; }

    void evaluate(const State& state, Equations& equations) const override {
        ball.evaluate(state, equations);
        equations.force.head<3>() = weight;
    }

    Ball ball;
    Vector3 weight;
    Structure layout;
};

enum Viewpoint : std::uint8_t { room, slip_sum, pads };

/// Takes the velocities to the spin less that of rolling.
Attitude::SpinMatrix beyond_rolling(double radius) {
    Attitude::SpinMatrix matrix = Attitude::spin_from(Ball::wx);
    for (int i = 0; i < 3; ++i) matrix.col(Ball::vx + i) = -rolling_spin(Vector3::UnitZ(), Vector3::Unit(i), radius);
    return matrix;
}

class SphereRun final : public BallRun {
public:
    SphereRun(const Settings& settings, const std::stop_token& stop)
        : SphereRun(settings, std::make_shared<SphereModel>(settings), stop) {}
    SphereRun(const Settings& settings, const std::shared_ptr<const SphereModel>& sphere, const std::stop_token& stop)
        : BallRun(settings, sphere, sphere->weight, stop), beyond_rolling_(motion(), beyond_rolling(ball().radius)) {}

    [[nodiscard]] std::vector<Cell> outcomes() const override {
        const State last = motion().state_at(end());
        const Vector3 velocity = Ball::velocity(last);
        const double speed = velocity.head<2>().norm();
        const bool moves = speed > 1e-11 * motion().structure.velocities[Ball::vx].size;
        const Energy first = energy(motion().state_at(0));
        const double given = first.total() - std::min(0.0, energy(last).potential);
        return {cell(roll_time()),
                moves ? speed : 0.0,
                moves ? Cell(arctangent(velocity.y(), velocity.x())) : Cell(),
                given > 0 ? last.heat / given : 0.0,
                cell(motion().regime("ball", motion().mode_at(end()))),
                cell(time_of("stop"))};
    }

    [[nodiscard]] std::vector<Prediction> theory() const override { return sphere_theory(*this, roll_time()); }

    [[nodiscard]] Stage stage(int viewpoint) const override {
        const double r = ball().radius;
        Stage stage{
            .tracks = {track(motion(), "ball", [](const State& state, double) { return Vector3(state.q.head<3>()); })},
            .landmarks = {{-4 * r, -4 * r, 0}, {4 * r, 4 * r, 0}},
            .azimuth = -108,
            .elevation = 42,
            .compass = true};
        // The camera faces the plane that holds the axis, so that its tilt can be judged.
        if (has_only_a_tilted_spin()) {
            stage.azimuth = settings()["spin_theta"] - 112;
            stage.elevation = 22;
        }
        if (settings()["height"] > 0) stage.elevation = 18;
        if (settings()["tilt"] != 0) lay_on_ramp(stage);
        if (viewpoint == room) return stage;
        const double reach = 1.4 * r;
        stage.landmarks = {{-reach, -reach, -r}, {reach, reach, -r}, {0, 0, 1.5 * r}};
        stage.elevation = viewpoint == pads ? 20 : 50;
        stage.follows_focus = true;
        stage.arrow_share = viewpoint == pads ? 0.6 : 1;
        return stage;
    }

    [[nodiscard]] Picture picture(double t, int viewpoint) const override {
        const Snapshot now = motion().at(t);
        Picture picture = ball_picture(now);
        picture.pivots = {{Vector3::Zero(), i18n("the floor at the start")}};
        if (viewpoint == slip_sum) return with_slip_as_sum(std::move(picture), now);
        if (viewpoint == pads) return between_pads(std::move(picture), now);
        add_friction_at_origin(picture, Ball::friction(now));
        picture.arrows.push_back({Quantity::velocity, "v", ball().centre(now), Ball::velocity(now), Colour::teal});
        resolve_spin(picture, now);
        return picture;
    }

private:
    /// There they are seen to stay the same while the ball moves on.
    void add_friction_at_origin(Picture& picture, const Vector3& friction) const {
        Arrow force{Quantity::force, "f", Vector3::Zero(), friction, load_colour::friction};
        Arrow torque{Quantity::torque, "τ", Vector3::Zero(), friction.cross(ball().radius * Vector3::UnitZ()),
                     Colour::red};
        // The track bends toward the friction, and is straight if the launch has no part across that.
        const Vector3 launch(settings()["v0x"], settings()["v0y"], 0);
        const double gained = std::abs(settings()["spin"]) * ball().radius / (1 + settings()["beta"]);
        force.lies_on_track = launch.cross(friction.normalized()).norm() < 0.2 * (launch.norm() + gained);
        if (settings()["tilt"] == 0 && settings()["rolling_resistance"] == 0)
            torque.note = i18n("constant while it slips");
        picture.arrows.insert(picture.arrows.end(), {force, torque});
    }
    /// With no launch, the tilt of the axis is what there is to see.
    [[nodiscard]] bool has_only_a_tilted_spin() const {
        return settings()["v0x"] == 0 && settings()["v0y"] == 0 && sin_degrees(2 * settings()["spin_phi"]) != 0;
    }
    void resolve_spin(Picture& picture, const Snapshot& now) const {
        const Vector3 spin = Ball::spin(now);
        const Vector3 upright(0, 0, spin.z());
        if (std::min(upright.norm(), (spin - upright).norm()) <= 1e-3 * spin.norm()) return;
        const Vector3 centre = ball().centre(now);
        picture.arrows.push_back({Quantity::spin, "ω_z", centre, upright, Colour::grey, false, 0, true});
        picture.arrows.push_back({Quantity::spin, "ω_xy", centre, spin - upright, Colour::grey, false, 0, true});
        // From any other side the arc would be too foreshortened to read.
        if (has_only_a_tilted_spin()) mark_angle(picture, "φ", centre, Vector3::UnitZ(), spin, 2.2 * ball().radius);
    }
    /// An endless floor would not look tilted.
    void lay_on_ramp(Stage& stage) const {
        Eigen::AlignedBox2d used;
        for (const TrackPoint& point : stage.tracks.front()) used.extend(point.at.head<2>());
        const double tilt = radians(settings()["tilt"]);
        const Vector2 size = used.sizes().array() + 0.25 * used.sizes().maxCoeff() + 5 * ball().radius;
        stage.lean = clockwise(tilt);
        stage.ground = Ground{{used.center().x(), used.center().y(), 0}, Quaternion::Identity(), size};
        Picture support{.shapes = ramp(stage.lean * stage.ground->origin, tilt, size)};
        turn_picture(support, stage.lean.conjugate());
        stage.shapes = support.shapes;
        stage.landmarks.clear();
        stage.azimuth = -78;
        stage.elevation = std::min(stage.elevation, 30.0);
    }

    [[nodiscard]] Picture with_slip_as_sum(Picture picture, const Snapshot& now) const {
        const Vector3 contact = now.q.head<3>();
        const Vector3 rim = Ball::spin(now).cross(-ball().radius * Vector3::UnitZ());
        picture.arrows = {{Quantity::velocity, "v", contact, Ball::velocity(now), Colour::teal},
                          {Quantity::velocity, "ω × r", contact, rim, Colour::orange, true},
                          {Quantity::velocity, "u", contact, Ball::slip(now), Colour::blue}};
        picture.shapes.front().translucent = true;
        picture.board = {"u = v + ω × r", i18n("Friction opposes u.")};
        return picture;
    }

    // The slip is that of a ball at rest with the spin Ω = ω − (n × v)/r. Friction acts on Ω as two pads would that
    // pinch the ball along n: they feel only its part across n, and brake that without turning it.
    [[nodiscard]] Picture between_pads(Picture picture, const Snapshot& now) const {
        const double r = ball().radius;
        const Vector3 centre = ball().centre(now);
        const Vector3 up = r * Vector3::UnitZ();
        const Vector3 excess = beyond_rolling(r) * now.u;
        const Colour colour = colour_of(motion().regime("ball", now.mode));
        picture.shapes.front().attitude = beyond_rolling_.at(now.t).value_or(turn_by(excess * now.t));
        for (const double side : {1.04, -0.96}) {
            picture.shapes.push_back({Form::cylinder, centre + side * up, Vector3(1, 1, 0.1) * r, colour});
        }
        picture.lines = {{{centre - up, centre + 1.9 * up}, Colour::grey, true}};
        picture.labels = {{centre + 1.04 * up - r / 2 * Vector3::UnitX(), i18n("pad"), colour, -Vector3::UnitX()}};
        picture.arrows = {{Quantity::spin, i18n("felt by the pads"), centre, {excess.x(), excess.y(), 0}, Colour::red},
                          {Quantity::spin, i18n("not felt"), centre, {0, 0, excess.z()}, Colour::teal, true},
                          {Quantity::spin, "Ω", centre, excess, Colour::black}};
        picture.board = {i18n("Ω: spin beyond rolling")};
        return picture;
    }

    Attitude beyond_rolling_;
};

void spin_to_roll(Settings& settings) {
    const Vector3 spin = rolling_spin(Vector3::UnitZ(), {settings["v0x"], settings["v0y"], 0}, settings["radius"]);
    settings.set("spin", spin.norm());
    settings.set("spin_theta", std::fmod(degrees(arctangent(spin.y(), spin.x())) + 360, 360));
    settings.set("spin_phi", 90);
}

std::vector<Setting> settings() {
    return {
        friction(0.1, 0.5),
        ball_beta(),
        {"spin", i18n("spin"), "ω_0", "rad/s", 30, {0, 80}, spin_limits, i18n("How fast the ball spins at the start.")},
        {"spin_theta",
         i18n("spin's azimuth"),
         "θ",
         "°",
         20,
         {0, 360},
         {-720, 720},
         i18n("The direction of the spin's axis, from +x toward +y.")},
        {"spin_phi",
         i18n("spin's angle from the vertical"),
         "φ",
         "°",
         70,
         {0, 180},
         {-360, 360},
         i18n("The angle between the spin's axis and +z.")},
        launch_velocity("v0x", 0.6, 3),
        launch_velocity("v0y", 1.2, 3),
        {"tilt",
         i18n("tilt of the floor"),
         "α",
         "°",
         0,
         {0, 40},
         {-90, 90},
         i18n("The floor slopes down toward +x. The axes stay fixed to it."),
         true},
        {"height",
         i18n("height"),
         "h",
         "m",
         0,
         {0, 2},
         {0, length_limits.high},
         i18n("The gap under the ball at the start."),
         true},
        {"restitution",
         i18n("restitution"),
         "e",
         "",
         0,
         {0, 1},
         {0, 1},
         i18n("The share of its speed toward the floor with which the ball rebounds."),
         true},
        rolling_resistance(),
        static_friction(0.5),
        radius(0.15, {0.02, 0.5}),
        mass(1, {0.1, 10}),
        gravity(),
    };
}

std::vector<Preset> presets() {
    return {
        {"curve", i18n("A curving shot"),
         i18n("The track bends while the ball slips. Once the slip u has died, it rolls on in a straight line.")},
        {"dropped",
         i18n("Dropped with horizontal spin"),
         i18n("Set down with no velocity, the ball drives off at right angles to its spin."),
         {{"spin_theta", 90}, {"spin_phi", 90}, {"v0x", 0}, {"v0y", 0}},
         3},
        {"tilted_spin",
         i18n("Spun at 45°, yet straight"),
         i18n("The axis leans, but the track is straight: friction cannot feel the spin about the vertical."),
         {{"spin_theta", 90}, {"spin_phi", 45}, {"v0x", 0}, {"v0y", 0}},
         3},
        {"top",
         i18n("Spun like a top"),
         i18n("The touching point stands still, so there is no friction and the ball stays put."),
         {{"spin", 10}, {"spin_phi", 0}, {"v0x", 0}, {"v0y", 0}}},
        {"bowling",
         i18n("A bowling ball with no spin"),
         i18n("It skids, spins up, and rolls on at 5/7 of its speed. Change μ: the final speed stays the same."),
         {{"mu", 0.08},
          {"spin", 0},
          {"spin_theta", 90},
          {"spin_phi", 90},
          {"v0x", 2.8},
          {"v0y", 0},
          {"radius", 0.109},
          {"mass", 7}},
         1.8},
        {"backspin",
         i18n("Backspin that comes home"),
         i18n("The ball runs out, stops while it still spins, and comes back."),
         {{"spin", 55}, {"spin_theta", 274}, {"spin_phi", 90}, {"v0x", 2}, {"v0y", 0}},
         4.5},
        {"dimensionless",
         i18n("Dimensionless: r = g = 1"),
         i18n("Lengths are in radii and times in √(r/g). Launched alike, every ball with this μ and β draws this "
              "curve."),
         {{"mu", 0.1}, {"spin", 3}, {"v0x", 0.6}, {"v0y", 0.8}, {"radius", 1}, {"g", 1}},
         22},
        {"drop",
         i18n("A spinning ball is dropped"),
         i18n("In the air nothing changes its spin. Each impact kicks it sideways, until the slip is gone."),
         {{"height", 0.6},
          {"restitution", 0.5},
          {"mu", 0.15},
          {"spin", 35},
          {"spin_theta", 90},
          {"spin_phi", 90},
          {"v0x", 0},
          {"v0y", 0}},
         2},
        {"superball",
         i18n("A superball goes back and forth"),
         i18n("Backspin throws it back up the slope at the first bounce. Then the slope brings it forward again."),
         {{"height", 1},
          {"restitution", 0.85},
          {"mu", 0.5},
          {"tilt", 6},
          {"spin", 70},
          {"spin_theta", 270},
          {"spin_phi", 90},
          {"v0x", 0.9},
          {"v0y", 0.3}},
         5},
        {"slope",
         i18n("Thrown across a slope"),
         i18n("Gravity now turns the slip as it dies. Once it rolls, the track is a parabola."),
         {{"tilt", 12}, {"spin", 0}, {"v0x", -2}, {"v0y", 1.6}},
         3},
        {"rest",
         i18n("It really comes to rest"),
         i18n("Sliding friction does nothing to a rolling ball. It is rolling resistance that stops it."),
         {{"rolling_resistance", 0.04}, {"mu", 0.2}, {"spin", 0}, {"v0x", 2}, {"v0y", 0}},
         6},
    };
}

}  // namespace

Scene make_scene() {
    return {{
                .name = "sphere",
                .title = i18n("Sphere"),
                .summary = i18n("A ball with any velocity and any spin slips along a curve, then rolls straight."),
                .duration = 4,
                .settings = settings(),
                .pads = {{i18n("axis from above"), "spin_theta", "spin_phi", true},
                         {i18n("launch velocity"), "v0x", "v0y"}},
                .actions = {{i18n("Spin it to roll"), spin_to_roll}},
                .presets = presets(),
                .viewpoints = {{"room", i18n("Room")}, {"slip", i18n("Slip")}, {"pads", i18n("Pads")}},
            },
            {
                .columns = touching_columns(),
                .outcomes = {{"roll_time", "s", i18n("rolls from")},
                             {"final_speed", "m/s", i18n("final speed")},
                             {"final_heading", "rad", i18n("final heading")},
                             {"energy_lost", "", i18n("share of energy lost")},
                             regime_column("final_regime", i18n("at the end"),
                                           {Regime::slipping, Regime::rolling, Regime::airborne}),
                             {"stop_time", "s", i18n("stops at")}},
                .events = {slip_event(),
                           roll_event(),
                           {{"bounce", i18n("bounces")}, i18n("An impact that the ball leaves again.")},
                           {{"land", i18n("lands")}, i18n("An impact after which it stays down.")},
                           stop_event()},
                .readouts = {"speed", "rim_speed", "slip"},
                .plotted = {"speed", "rim_speed", "slip"},
                .map = {"spin", "v0x", "roll_time"},
                .of_the_start = {"v0x", "v0y", "spin", "spin_theta", "spin_phi"},
                .run = start<SphereRun>,
            }};
}

}  // namespace spinlab::sphere
