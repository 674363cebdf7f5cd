// A ball on a disc that a motor turns steadily. Its coordinates and contact are those of kit/ball.hpp. The surface
// under it moves at Ω z × x, which is taken off the slip, and that changes at Ω z × v as the ball moves on.

#include "engine/dynamics/rolling.hpp"
#include "scenes/kit/ball.hpp"

namespace spinlab::turntable {
namespace {
using namespace kit;

enum Viewpoint : std::uint8_t { room, table };

struct Turntable final : Model {
    explicit Turntable(const Settings& settings)
        : ball(settings),
          rate(settings["table_spin"]),
          rim(settings["table_radius"]),
          weight(0, 0, -ball.mass * ball.g) {
        const Vector3 position(settings["x0"], 0, 0);
        const Vector3 velocity(settings["v0x"], settings["v0y"], 0);
        const Vector3 rolling = rolling_spin(Vector3::UnitZ(), velocity - surface(position), ball.radius);
        layout = ball.structure(position, velocity, settings["start"] == 0 ? rolling : Vector3::Zero(),
                                surface(position).norm());
        layout.terminal_events = {{"ball", "leave"}};
    }

    [[nodiscard]] Vector3 surface(const Vector3& at) const { return rate * Vector3::UnitZ().cross(at); }
    [[nodiscard]] Structure structure() const override { return layout; }

    void evaluate(const State& state, Equations& equations) const override {
        ball.evaluate(state, equations);
        equations.force.head<3>() = weight;
        equations.carried.segment<2>(Ball::slip_x) = -surface(state.q.head<3>()).head<2>();
        equations.bias.segment<2>(Ball::slip_x) = -surface(Ball::velocity(state)).head<2>();
        // Unlike the distance to the rim, this is smooth at the centre.
        equations.terminal_gap[0] = (square(rim) - state.q.head<2>().squaredNorm()) / (2 * rim);
    }

    Ball ball;
    double rate;
    double rim;
    Vector3 weight;
    Structure layout;
};

class TurntableRun final : public BallRun {
public:
    TurntableRun(const Settings& settings, const std::stop_token& stop)
        : BallRun(settings, std::make_shared<Turntable>(settings), {0, 0, -settings["mass"] * settings["g"]}, stop),
          table_(model<Turntable>()) {}

    [[nodiscard]] std::vector<Cell> outcomes() const override {
        return {time_of("leave") ? "leaves" : "stays", cell(roll_time()), cell(circling_rate()),
                cell(time_of("leave"))};
    }

    [[nodiscard]] std::vector<Prediction> theory() const override {
        const Snapshot last = motion().at(end());
        const double beta = ball().beta;
        const double rate = table_.rate / (1 + beta);
        const double speed = Ball::velocity(last).norm();
        const std::string failed = first_failed({{!roll_time(), i18n("The ball is still slipping when the run ends.")},
                                                 {!circling_rate(), i18n("The ball stays in one place.")}});
        return {{i18n("Rate of circling"),
                 "ω_c = \\frac{[Ω]}{1 + [β]}",
                 {{"Ω", table_.rate}, {"β", beta}},
                 "rad/s",
                 rate,
                 circling_rate(),
                 failed},
                {i18n("Friction that keeps it circling"),
                 "f = [m] * [v] * |[ω_c]|",
                 {{"m", ball().mass}, {"v", speed}, {"ω_c", rate}},
                 "N",
                 ball().mass * speed * std::abs(rate),
                 Ball::friction(last).norm(),
                 failed}};
    }

    [[nodiscard]] Stage stage(int viewpoint) const override {
        const auto place = [&](const State& state, double t) {
            return Vector3(seen_from(viewpoint, t) * state.q.head<3>());
        };
        const double turned = viewpoint == table ? std::abs(table_.rate) * end() : 0;
        Stage stage{.ground = Ground{{0, 0, -0.2 * table_.rim}},
                    .tracks = {track(motion(), "ball", place, 12 * turned)},
                    .elevation = 48,
                    .arrow_share = 0.22,
                    .compass = viewpoint == room};
        if (viewpoint == table) stage.ground.reset();
        return stage;
    }

    [[nodiscard]] Picture picture(double t, int viewpoint) const override {
        const Snapshot now = motion().at(t);
        Picture picture = ball_picture(now);
        picture.arrows.push_back({Quantity::force, "f", now.q.head<3>(), Ball::friction(now), load_colour::friction});
        picture.pivots = {{Vector3::Zero(), i18n("the middle of the table")}};
        const double thickness = 0.05 * table_.rim;
        picture.shapes.push_back({Form::wheel,
                                  {0, 0, -thickness / 2},
                                  {2 * table_.rim, 2 * table_.rim, thickness},
                                  Colour::steel,
                                  turn_by(table_.rate * now.t * Vector3::UnitZ())});
        turn_picture(picture, seen_from(viewpoint, now.t));
        return picture;
    }

private:
    [[nodiscard]] Quaternion seen_from(int viewpoint, double t) const {
        return turn_by((viewpoint == table ? -table_.rate * t : 0) * Vector3::UnitZ());
    }

    /// How fast the velocity of the rolling ball turns, at the end.
    [[nodiscard]] std::optional<double> circling_rate() const {
        const Snapshot last = motion().at(end());
        const Vector2 velocity = last.u.head<2>();
        if (!roll_time() || velocity.norm() < 1e-5 * motion().structure.velocities[Ball::vx].size) return std::nullopt;
        return cross(velocity, last.acceleration.head<2>()) / velocity.squaredNorm();
    }

    const Turntable& table_;
};

std::vector<Setting> settings() {
    return {
        {"table_spin",
         i18n("table's spin"),
         "Ω",
         "rad/s",
         3.5,
         {-10, 10},
         spin_limits,
         i18n("Counter-clockwise from above is positive.")},
        friction(0.3, 0.5),
        ball_beta(),
        {"x0", i18n("start"), "x_0", "m", 0.3, {0, 0.45}, {-1e4, 1e4}, i18n("Where the ball is set down, along x.")},
        choice("start", i18n("set down"), {{"rolling", i18n("rolling")}, {"unspun", i18n("without spin")}},
               i18n("Spun so that it does not slip, or not spun at all.")),
        launch_velocity("v0x", 0, 0.4),
        launch_velocity("v0y", 0.13, 0.4),
        static_friction(0.5),
        {"table_radius",
         i18n("table's radius"),
         "R",
         "m",
         0.5,
         {0.2, 2},
         length_limits,
         i18n("The run ends at the rim."),
         true},
        radius(0.05, {0.01, 0.15}),
        mass(0.2, {0.05, 2}),
        gravity(),
    };
}

std::vector<Preset> presets() {
    return {
        {"circle", i18n("Two laps for seven turns"),
         i18n("The ball is not thrown off. It goes round a circle of its own, at 2/7 of the table's rate.")},
        {"still",
         i18n("Standing still"),
         i18n("With no velocity it just rolls on the spot, and needs no friction at all."),
         {{"v0y", 0}}},
        {"hollow",
         i18n("A hollow ball"),
         i18n("Only β sets the ratio: this ball makes two laps for five turns."),
         {{"beta", 1.5}}},
        {"unspun",
         i18n("Set down without spin"),
         i18n("It skids until it rolls, and then circles at the same rate as ever."),
         {{"start", 1}, {"x0", 0.2}, {"v0y", 0}, {"mu", 0.03}}},
        {"slippery",
         i18n("Too slippery to circle"),
         i18n("Friction cannot bend the path enough, so the ball slips off over the rim."),
         {{"table_spin", 9}, {"v0y", 0.4}, {"mu", 0.02}}},
    };
}

std::optional<Refusal> check(const Settings& settings) {
    if (std::abs(settings["x0"]) < settings["table_radius"]) return std::nullopt;
    return Refusal{"x0", i18n("x0 (%1 m) is not on the table, whose radius is %2 m",
                              {brief(settings["x0"], 15), brief(settings["table_radius"], 15)})};
}

}  // namespace

Scene make_scene() {
    return {
        {
            .name = "turntable",
            .title = i18n("Turntable"),
            .summary = i18n("A ball on a turning disc rolls round in a circle of its own."),
            .duration = 12.6,
            .settings = settings(),
            .pads = {{i18n("launch velocity"), "v0x", "v0y"}},
            .presets = presets(),
            .viewpoints = {{"room", i18n("Room")}, {"table", i18n("Table")}},
            .check = check,
        },
        {
            .columns = touching_columns(),
            .outcomes = {{"fate", "", i18n("the ball"), {{"stays", i18n("stays on")}, {"leaves", i18n("falls off")}}},
                         {"roll_time", "s", i18n("rolls from")},
                         {"circling_rate", "rad/s", i18n("circles at")},
                         {"leave_time", "s", i18n("leaves at")}},
            .events = {slip_event(),
                       roll_event(),
                       {{"leave", i18n("leaves")}, i18n("The ball reaches the rim. The run ends there.")}},
            .readouts = {"speed", "slip"},
            .plotted = {"x", "y", "speed", "slip"},
            .map = {"v0x", "v0y", "fate"},
            .of_the_start = {"x0", "v0x", "v0y"},
            .run = start<TurntableRun>,
        }};
}

}  // namespace spinlab::turntable
