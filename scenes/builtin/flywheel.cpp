// A weight on a string that is wound round a wheel's drum.
//
// Coordinates: how far the weight has gone down, s, and the wheel's angle φ. The string can only pull, and its slack is
// r φ − s; the floor can only push. So when the weight lands the string goes slack by itself, and the wheel coasts. A
// massless wheel has nothing to carry it on, and stops with the weight.

#include "scenes/kit/kit.hpp"
#include "scenes/kit/props.hpp"

namespace spinlab::flywheel {
namespace {
using namespace kit;
using std::numbers::pi;

enum Coordinates : std::uint8_t { s, turn };
enum Row : std::uint8_t { string, ground, axle };

struct Flywheel final : Model {
    explicit Flywheel(const Settings& settings)
        : mass(settings["mass"]),
          radius(settings["wheel_radius"]),
          drum(radius * settings["drum_ratio"]),
          inertia(settings["wheel_mass"] * square(radius) / settings["wheel_beta"]),
          axle_torque(settings["axle_torque"]),
          drop(settings["drop"]),
          g(settings["g"]) {}

    [[nodiscard]] Structure structure() const override {
        const double speed = typical({std::sqrt(g * drop * mass / (mass + inertia / square(drum)))});
        return {.positions = {{0, drop}, {0, drop / drum}},
                .velocities = {{0, speed}, {0, speed / drum}},
                .length = drop,
                .constraints = {{.part = "string", .row = string, .one_sided = true},
                                {.part = "weight", .row = ground, .one_sided = true, .on_land = "land"}},
                .frictions = {{.part = "wheel", .row = axle, .kinetic = axle_torque, .holding = axle_torque}},
                .on_rest = {"wheel", "stop"}};
    }

    void evaluate(const State& state, Equations& equations) const override {
        equations.mass.diagonal().head<2>() << mass, inertia;
        equations.force[s] = mass * g;
        equations.position_rate = state.u;
        equations.gap[string] = drum * state.q[turn] - state.q[s];
        equations.rows.row(string).head<2>() << -1, drum;
        equations.gap[ground] = drop - state.q[s];
        equations.rows(ground, s) = -1;
        equations.rows(axle, turn) = 1;
    }

    double mass;
    double radius;
    double drum;
    double inertia;
    double axle_torque;
    double drop;
    double g;
};

class FlywheelRun final : public ModelRun {
public:
    FlywheelRun(const Settings& settings, const std::stop_token& stop)
        : ModelRun(settings, {std::make_shared<Flywheel>(settings)}, stop),
          wheel_(model<Flywheel>()),
          size_(std::max(wheel_.radius, wheel_.drum)),
          side_(size_ * std::clamp(0.45 * std::cbrt(wheel_.mass), 0.2, 0.8)),
          hub_(in_plane(0, wheel_.drop + side_ + 1.2 * size_)) {}

    [[nodiscard]] Reading read(double t) const override {
        const Snapshot now = motion().at(t);
        return {{now.q[s], now.u[s], now.acceleration[s], now.u[turn], now.force[string], now.q[turn]},
                {wheel_.mass * square(now.u[s]) / 2, wheel_.inertia * square(now.u[turn]) / 2,
                 wheel_.mass * wheel_.g * (wheel_.drop - now.q[s]), now.heat}};
    }

    [[nodiscard]] std::vector<Cell> outcomes() const override {
        return {motion().at(0).acceleration[s], cell(time_of("land")), cell(landing_spin()), cell(time_of("stop"))};
    }

    [[nodiscard]] std::vector<Prediction> theory() const override {
        const Snapshot first = motion().at(0);
        const double m = wheel_.mass;
        const double g = wheel_.g;
        const double r = wheel_.drum;
        const double inertia = wheel_.inertia;
        const double torque = wheel_.axle_torque;
        const double a = (m * g - torque / r) / (m + inertia / square(r));
        const std::pair sticks(torque > 0 && first.mode.frictions[0].grip == Grip::holding, i18n("The axle sticks."));
        const std::pair falls(!time_of("land"), i18n("The weight has not landed when the run ends."));
        const double spin = std::sqrt(2 * std::max(a, 0.0) * wheel_.drop) / r;
        const auto stop = time_of("stop");
        return {{i18n("Acceleration"),
                 "a = \\frac{[m] * [g] − [τ_a] / [r]}{[m] + [I] / [r]^2}",
                 {{"m", m}, {"g", g}, {"τ_a", torque}, {"r", r}, {"I", inertia}},
                 "m/s²",
                 a,
                 first.acceleration[s],
                 first_failed({sticks})},
                {i18n("Tension"),
                 "T = [m] * ([g] − [a])",
                 {{"m", m}, {"g", g}, {"a", a}},
                 "N",
                 m * (g - a),
                 first.force[string],
                 first_failed({sticks})},
                {i18n("Spin at the landing"),
                 "ω = \\frac{\\sqrt{2 * [a] * [h]}}{[r]}",
                 {{"a", a}, {"h", wheel_.drop}, {"r", r}},
                 "rad/s",
                 spin,
                 landing_spin(),
                 first_failed({sticks, falls})},
                {i18n("Time of coasting"),
                 "t = \\frac{[I] * [ω]}{[τ_a]}",
                 {{"I", inertia}, {"ω", spin}, {"τ_a", torque}},
                 "s",
                 torque > 0 ? inertia * spin / torque : 0,
                 stop ? std::optional(*stop - time_of("land").value_or(0)) : std::nullopt,
                 first_failed({sticks,
                               falls,
                               {torque == 0, i18n("The axle has no friction.")},
                               {!stop, i18n("The wheel is still turning when the run ends.")}})}};
    }

    [[nodiscard]] Stage stage(int /*viewpoint*/) const override {
        return {.shapes = stand(hub_, size_, 0.8 * size_), .elevation = 0, .arrow_share = 0.26, .is_planar = true};
    }

    [[nodiscard]] Picture picture(double t, int /*viewpoint*/) const override {
        const Snapshot now = motion().at(t);
        const double width = size_ * std::clamp(0.09 * std::cbrt(settings()["wheel_mass"]), 0.03, 0.4);
        const Shape wheel = roller(wheel_form(settings()["wheel_beta"]), hub_ + Vector3(0, width / 2, 0), wheel_.radius,
                                   width, wheel_.inertia > 0 ? Colour::amber : Colour::steel, now.q[turn]);
        const Vector3 front = hub_ - Vector3(0, 0.25 * size_, 0);
        Line line = wound_string(now);
        const Vector3 leaves = line.points.back();
        const Vector3 hook(leaves.x(), leaves.y(), wheel_.drop + side_ - now.q[s]);
        if (now.mode.closed[ground]) {
            line.points = {hook, hook + side_ * in_plane(0.3, 0.2), hook + side_ * in_plane(0.62, 0)};
            for (int i = 0; i < 24; ++i)
                line.points.emplace_back(hook + side_ * Vector3(0.8 + 0.1 * i, 0.4 * std::sin(i / 2.0), -0.99));
        } else {
            line.points.push_back(hook);
        }
        const Shape weight = hanging_weight(hook, side_, Colour::purple);
        const double tension = now.force[string];
        const Arrow torque = torque_arc("τ", hub_, wheel_.drum * tension, 1.25 * size_, Colour::red);
        const RigidBody falling =
            planar_body({"weight", i18n("hanging mass")}, Colour::purple, wheel_.mass, 0,
                        {weight.centre, in_plane(0, -now.u[s]), in_plane(0, -now.acceleration[s])},
                        {force_arrow("T", hook, in_plane(0, tension), load_colour::tension),
                         force_arrow("mg", weight.centre, in_plane(0, -wheel_.mass * wheel_.g), load_colour::weight),
                         force_arrow("N", weight.centre, in_plane(0, now.force[ground]), load_colour::normal)});
        const Arrow axle_friction = torque_arc("τ_a", front, now.force[axle], 0.7 * size_, load_colour::friction);
        const double wheel_weight = settings()["wheel_mass"] * wheel_.g;
        const RigidBody turning = planar_body(
            {"wheel", i18n("wheel")}, wheel.colour, settings()["wheel_mass"], wheel_.inertia,
            {.centre = hub_, .spin = now.u[turn], .angular_acceleration = now.acceleration[turn]},
            {force_arrow("T", hub_ + in_plane(wheel_.drum, 0), in_plane(0, -tension), load_colour::tension),
             force_arrow("Mg", hub_, in_plane(0, -wheel_weight), load_colour::weight),
             force_arrow("F", hub_, in_plane(0, wheel_weight + tension), load_colour::joint), axle_friction});
        Picture picture{
            .shapes = {showing(1, wheel),
                       showing(1,
                               roller(Form::wheel, front, 0.97 * wheel_.drum, 0.5 * size_, Colour::wood, now.q[turn])),
                       showing(0, weight)},
            .lines = {line},
            .arrows = {force_arrow("T", leaves + in_plane(0.3 * size_, 0), in_plane(0, -tension), load_colour::tension),
                       torque},
            .labels = {{weight.centre + in_plane(side_ / 2, 0), "m = " + with_unit(brief(wheel_.mass, 3), "kg"),
                        Colour::black, in_plane(1, 0)}},
            .measurables = {{"s", now.q[s], hook, -Vector3::UnitZ()}},
            .focus = wheel,
            .bodies = {falling, turning},
            .pivots = {{hub_, i18n("the axle")}}};
        picture.bodies.back().symbol = "M";
        if (wheel_.axle_torque > 0) picture.gauges = {gauge(i18n("axle"), motion().structure.frictions[0], now, 0)};
        return picture;
    }

private:
    [[nodiscard]] std::optional<double> landing_spin() const {
        const auto landing = time_of("land");
        return landing ? std::optional(motion().state_at(std::nextafter(*landing, 0.0)).u[turn]) : std::nullopt;
    }

    /// What is still on the drum, up to where it leaves. Very many turns are drawn as fewer.
    [[nodiscard]] Line wound_string(const State& state) const {
        const double whole = std::min(wheel_.drop / wheel_.drum, 16 * pi);
        const double left = whole * std::clamp(1 - state.q[s] / wheel_.drop, 0.0, 1.0);
        const int pieces = 1 + static_cast<int>(5 * left);
        Line line{.colour = Colour::rope};
        for (int i = pieces; i >= 0; --i) {
            const double back = left * i / pieces;
            const double y = -size_ * (0.06 + 0.38 * (left - back) / whole);
            line.points.emplace_back(hub_ + clockwise(-back) * Vector3(wheel_.drum, y, 0));
        }
        return line;
    }

    const Flywheel& wheel_;
    double size_;
    double side_;
    Vector3 hub_;
};

std::vector<Setting> settings() {
    return {
        {"mass", i18n("hanging mass"), "m", "kg", 1, {0.1, 5}, mass_limits, i18n("The mass of the falling weight.")},
        {"wheel_mass",
         i18n("wheel's mass"),
         "M",
         "kg",
         8,
         {0, 40},
         optional_mass_limits,
         i18n("With 0, the weight falls freely.")},
        wheel_beta("wheel_beta", 2),
        {"drum_ratio",
         i18n("drum"),
         "r/R",
         "",
         0.5,
         {0.05, 1},
         {1e-4, 100},
         i18n("The drum's radius over the wheel's.")},
        axle_torque(2),
        {"wheel_radius",
         i18n("wheel's radius"),
         "R",
         "m",
         0.35,
         {0.05, 0.6},
         length_limits,
         i18n("The radius of the wheel's rim."),
         true},
        drop(1),
        gravity(),
    };
}

std::vector<Preset> presets() {
    return {
        {"falling", i18n("A weight drives a wheel"),
         i18n("The weight falls slowly, since most of its energy goes into the wheel, which then coasts on.")},
        {"doubled",
         i18n("Twice the wheel's mass"),
         i18n("The same weight now needs about √2 times as long to land."),
         {{"wheel_mass", 16}}},
        {"rim",
         i18n("The string on the rim"),
         i18n("A longer lever gives more torque. The weight lands sooner, and keeps more of the energy."),
         {{"drum_ratio", 1}}},
        {"friction",
         i18n("Friction in the axle"),
         i18n("After the landing, the axle's steady torque slows the wheel evenly until it stops."),
         {{"axle_torque", 0.7}},
         7},
        {"massless",
         i18n("A massless wheel"),
         i18n("The string has nothing to pull against, so the weight falls freely."),
         {{"wheel_mass", 0}},
         1},
    };
}

}  // namespace

Scene make_scene() {
    return {{
                .name = "flywheel",
                .title = i18n("Flywheel"),
                .summary = i18n("A falling weight unwinds a string and spins up a wheel."),
                .duration = 4,
                .settings = settings(),
                .presets = presets(),
            },
            {
                .columns = {{"s", "m", i18n("descent s")},
                            {"v", "m/s", i18n("velocity v")},
                            {"a", "m/s²", i18n("acceleration a")},
                            {"omega", "rad/s", i18n("spin ω")},
                            {"tension", "N", i18n("tension T")},
                            {"angle", "rad", i18n("wheel's angle")}},
                .outcomes = {{"acceleration", "m/s²", i18n("acceleration")},
                             {"land_time", "s", i18n("lands at")},
                             {"land_omega", "rad/s", i18n("spin at the landing")},
                             {"stop_time", "s", i18n("wheel stops at")}},
                .events = {{{"land", i18n("lands")},
                            i18n("The weight stays on the floor, the string comes off, and the wheel coasts.")},
                           {{"stop", i18n("stops")}, i18n("The wheel has come to rest.")}},
                .readouts = {"v", "omega", "a"},
                .plotted = {"v", "omega"},
                .map = {"wheel_mass", "drum_ratio", "acceleration"},
                .run = start<FlywheelRun>,
            }};
}

}  // namespace spinlab::flywheel
