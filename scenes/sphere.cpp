// A ball set on a floor with any velocity and any spin. Its coordinates and contact are those of kit/ball.hpp, and the
// only applied force is its weight.

#include "engine/dynamics/rolling.hpp"
#include "scenes/kit/ball.hpp"

namespace spinlab {
namespace {
using namespace kit;

struct Sphere final : Model {
    explicit Sphere(const Settings& settings) : ball(settings), velocity(settings["v0x"], settings["v0y"], 0) {
        const double theta = settings["spin_theta"];
        const double phi = settings["spin_phi"];
        spin = settings["spin"] *
               Vector3(sin_degrees(phi) * cos_degrees(theta), sin_degrees(phi) * sin_degrees(theta), cos_degrees(phi));
        weight = {0, 0, -ball.mass * ball.g};
    }

    [[nodiscard]] Structure structure() const override { return ball.structure(Vector3::Zero(), velocity, spin, 0); }

    void evaluate(const State& state, Equations& equations) const override {
        ball.evaluate(state, equations);
        equations.force.head<3>() = weight;
    }

    Ball ball;
    Vector3 velocity;
    Vector3 spin;
    Vector3 weight;
};

enum Viewpoint : std::uint8_t { room, slip_sum, pads };

/// Takes v to minus the spin of rolling.
Eigen::Matrix3d less_rolling(double radius) {
    Eigen::Matrix3d matrix;
    for (int i = 0; i < 3; ++i) matrix.col(i) = -rolling_spin(Vector3::UnitZ(), Vector3::Unit(i), radius);
    return matrix;
}

class SphereRun final : public BallRun {
public:
    SphereRun(const Settings& settings, const std::stop_token& stop)
        : SphereRun(settings, std::make_shared<Sphere>(settings), stop) {}
    SphereRun(const Settings& settings, const std::shared_ptr<const Sphere>& sphere, const std::stop_token& stop)
        : BallRun(settings, sphere, sphere->weight, stop),
          beyond_rolling_(motion(), Ball::wx, less_rolling(ball().radius)) {}

    [[nodiscard]] std::vector<Cell> outcomes() const override {
        const State last = motion().state_at(end());
        const Vector3 velocity = Ball::velocity(last);
        const double speed = velocity.head<2>().norm();
        const bool moves = speed > 1e-11 * motion().structure.velocities[Ball::vx].size;
        const Energy first = energy(motion().state_at(0));
        const double given = first.total() - std::min(0.0, energy(last).potential);
        return {cell(roll_time()), moves ? speed : 0.0, moves ? Cell(std::atan2(velocity.y(), velocity.x())) : Cell(),
                given > 0 ? last.heat / given : 0.0, cell(regime(motion().mode_at(end())))};
    }

    [[nodiscard]] std::vector<Prediction> theory() const override {
        const Snapshot first = motion().at(0);
        const Vector3 slip = Ball::slip(first);
        const Vector3 v0 = Ball::velocity(first);
        const Vector3 last = Ball::velocity(motion().state_at(end()));
        const double beta = ball().beta;
        const std::string failed =
            first_failed({{!roll_time(), i18n("The ball is still slipping when the run ends.")}});
        const double braking = ball().mu * ball().g * (1 + beta);
        return {
            {i18n("Time until it rolls"),
             "t = \\frac{[u_0]}{[μ] * [g] * (1 + [β])}",
             {{"u_0", slip.norm()}, {"μ", ball().mu}, {"g", ball().g}, {"β", beta}},
             "s",
             slip.norm() > 0 ? slip.norm() / braking : 0,
             roll_time(),
             failed},
            {i18n("Final velocity along x"),
             "v_x = [v_{0x}] − \\frac{[u_{0x}]}{1 + [β]}",
             {{"v_{0x}", v0.x()}, {"u_{0x}", slip.x()}, {"β", beta}},
             "m/s",
             v0.x() - slip.x() / (1 + beta),
             last.x(),
             failed},
            {i18n("Final velocity along y"),
             "v_y = [v_{0y}] − \\frac{[u_{0y}]}{1 + [β]}",
             {{"v_{0y}", v0.y()}, {"u_{0y}", slip.y()}, {"β", beta}},
             "m/s",
             v0.y() - slip.y() / (1 + beta),
             last.y(),
             failed},
        };
    }

    [[nodiscard]] Stage stage(int viewpoint) const override {
        const double r = ball().radius;
        Stage stage{.tracks = {track(motion(), [](const State& state, double) { return Vector3(state.q.head<3>()); })},
                    .landmarks = {{-4 * r, -4 * r, 0}, {4 * r, 4 * r, 0}},
                    .azimuth = -108,
                    .elevation = 42,
                    .compass = true};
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
        if (viewpoint == slip_sum) return with_slip_as_sum(std::move(picture), now);
        if (viewpoint == pads) return between_pads(std::move(picture), now);
        // Drawn at the origin, where it shows that they stay the same while the ball moves on.
        const Vector3 friction = Ball::friction(now);
        picture.arrows.push_back({Quantity::force, "f", Vector3::Zero(), friction, Colour::black});
        picture.arrows.push_back(
            {Quantity::torque, "τ", Vector3::Zero(), friction.cross(ball().radius * Vector3::UnitZ()), Colour::red});
        return picture;
    }

private:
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
        const Vector3 excess = Ball::spin(now) + less_rolling(r) * Ball::velocity(now);
        const Colour colour = colour_of(regime(now.mode));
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

    /// When the rolling that lasts to the end began.
    [[nodiscard]] std::optional<double> roll_time() const {
        const Stretch last = stretches(motion()).back();
        return last.regime == Regime::rolling ? std::optional(last.start) : std::nullopt;
    }

    Attitude beyond_rolling_;
};

void spin_to_roll(Settings& settings) {
    const Vector3 spin = rolling_spin(Vector3::UnitZ(), {settings["v0x"], settings["v0y"], 0}, settings["radius"]);
    settings.set("spin", spin.norm());
    settings.set("spin_theta", std::fmod(degrees(std::atan2(spin.y(), spin.x())) + 360, 360));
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
        {"v0x",
         i18n("launch velocity along x"),
         "v_x",
         "m/s",
         0.6,
         {-3, 3},
         speed_limits,
         i18n("The centre's velocity along x at the start.")},
        {"v0y",
         i18n("launch velocity along y"),
         "v_y",
         "m/s",
         1.2,
         {-3, 3},
         speed_limits,
         i18n("The centre's velocity along y at the start.")},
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
         i18n("Lengths are in radii and times in √(r/g). Every ball with this μ and β draws the same curve."),
         {{"mu", 0.1}, {"spin", 3}, {"v0x", 0.6}, {"v0y", 0.8}, {"radius", 1}, {"g", 1}},
         22},
    };
}

}  // namespace

Scene sphere_scene() {
    return {
        .name = "sphere",
        .title = i18n("Sphere"),
        .summary = i18n("A ball with any velocity and any spin slips along a curve, then rolls straight."),
        .duration = 4,
        .settings = settings(),
        .pads = {{i18n("spin axis"), "spin_theta", "spin_phi", true}, {i18n("launch velocity"), "v0x", "v0y"}},
        .actions = {{i18n("Spin it to roll"), spin_to_roll}},
        .presets = presets(),
        .columns = BallRun::columns(),
        .outcomes = {{"roll_time", "s", i18n("rolls from")},
                     {"final_speed", "m/s", i18n("final speed")},
                     {"final_heading", "rad", i18n("final heading")},
                     {"energy_lost", "", i18n("share of energy lost")},
                     regime_column("final_regime", i18n("at the end"),
                                   {Regime::slipping, Regime::rolling, Regime::airborne})},
        .events = {slip_event(), roll_event()},
        .holding = Regime::rolling,
        .readouts = {"speed", "rim_speed", "slip"},
        .plotted = {"speed", "rim_speed", "slip"},
        .map = {"spin", "v0x", "roll_time"},
        .viewpoints = {{"room", i18n("Room")}, {"slip", i18n("Slip")}, {"pads", i18n("Pads")}},
        .run = start<SphereRun>,
    };
}

}  // namespace spinlab
