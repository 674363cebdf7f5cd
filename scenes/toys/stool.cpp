// The wheel on the stool. Its mechanics are in stool_model.hpp.

#include "scenes/kit/props.hpp"
#include "scenes/toys/stool_model.hpp"

namespace spinlab::stool {
namespace {
using namespace kit;
using enum WheelOnStool::Coordinates;

/// The arm lies along the stool's own x, and the axle is tilted about that.
struct Axes {
    explicit Axes(const State& state)
        : seat(turn_by(state.q[stool] * Vector3::UnitZ())), fork(seat * turn_by(state.q[tilt] * Vector3::UnitX())) {}

    Quaternion seat;
    Quaternion fork;
};

class StoolRun final : public ModelRun {
public:
    StoolRun(const Settings& settings, const std::stop_token& stop)
        : ModelRun(settings, {std::make_shared<WheelOnStool>(settings)}, stop),
          rig_(model<WheelOnStool>()),
          size_(std::max({settings["wheel_radius"] / 0.33, rig_.arm, 0.8})) {}

    [[nodiscard]] Reading read(double t) const override {
        const Snapshot now = motion().at(t);
        const RigidBody held = wheel_body(now);
        const Vector2 momenta = momenta_of(now);
        return {{now.q[stool], now.u[stool], now.q[tilt], axial_spin(now), momenta.x(), momenta.y(), momenta.sum(),
                 now.force[WheelOnStool::hands]},
                {held.translation_energy(), held.rotation_energy() + rig_.stool_inertia * square(now.u[stool]) / 2, 0,
                 now.heat, now.work}};
    }

    [[nodiscard]] std::vector<Cell> outcomes() const override {
        const State last = motion().state_at(end());
        return {last.u[stool], momenta_of(last).sum(), last.work};
    }

    [[nodiscard]] std::vector<Prediction> theory() const override {
        const State last = motion().state_at(end());
        const double from = cos_degrees(settings()["tilt_from"]);
        const double to = cos_degrees(settings()["tilt_to"]);
        const double sine = sin_degrees(settings()["tilt_to"]);
        const double own = rig_.axial * rig_.spin;
        const double inertia = rig_.stool_inertia + rig_.mass * square(rig_.arm) + rig_.across * square(sine);
        const double rate = own * (from - to) / inertia;
        const Terms terms{
            {"I_w", rig_.axial}, {"ω", rig_.spin}, {"cos θ_0", from}, {"cos θ_1", to}, {"I_s", rig_.stool_inertia},
            {"m", rig_.mass},    {"a", rig_.arm},  {"sin θ_1", sine}, {"I", inertia},  {"Ω", rate}};
        const std::string failed =
            first_failed({{end() < WheelOnStool::swing_end, i18n("The run ends before the swing does.")}});
        return {{i18n("The stool's final rate"),
                 "Ω = \\frac{[I_w] * [ω] * ([cos θ_0] − [cos θ_1])}{[I_s] + [m] * [a]^2 + [I_w] * [sin θ_1]^2 / 2}",
                 terms, "rad/s", rate, last.u[stool], failed},
                {i18n("Work of the hands"), "W = \\frac{[I] * [Ω]^2}{2}", terms, "J", inertia * square(rate) / 2,
                 last.work, failed}};
    }

    [[nodiscard]] Stage stage(int /*viewpoint*/) const override {
        return {.shapes = {{Form::cylinder, size_ * Vector3(0, 0, 0.02), size_ * Vector3(0.5, 0.5, 0.04), Colour::grey},
                           strut(Vector3::Zero(), size_ * Vector3(0, 0, 0.5), 0.07 * size_, Colour::steel)},
                .azimuth = -62,
                .elevation = 14,
                .arrow_share = 0.34};
    }

    [[nodiscard]] Picture picture(double t, int /*viewpoint*/) const override {
        const Snapshot now = motion().at(t);
        const RigidBody held = wheel_body(now);
        const Vector2 momenta = momenta_of(now);
        const Vector3 beside = (rig_.arm + settings()["wheel_radius"] + 0.45 * size_) * Vector3(0.88, 0.47, 0) +
                               0.75 * size_ * Vector3::UnitZ();
        const Vector3 step = 0.3 * size_ * Vector3(0.88, 0.47, 0);
        const auto momentum = [&](std::string symbol, double place, double value, Colour colour) {
            return Arrow{Quantity::angular_momentum, std::move(symbol), beside + place * step, value * Vector3::UnitZ(),
                         colour};
        };
        Picture picture{
            .shapes = shapes(now),
            .lines = {{{beside - step / 2, beside + 2.5 * step}, Colour::grey, false, 0.25}},
            .arrows = {{Quantity::angular_momentum, "L", held.centre, held.inertia * held.spin, Colour::orange},
                       momentum("L_w", 0, momenta.x(), Colour::orange),
                       momentum("L_s", 1, momenta.y(), Colour::teal),
                       momentum("L_z", 2, momenta.sum(), Colour::black)},
            .board = {"L_w + L_s = L_z"},
            .bodies = {held, stool_body(now, held)},
            .pivots = {{Vector3::Zero(), i18n("the stool's axis")}}};
        return picture;
    }

private:
    [[nodiscard]] static double axial_spin(const State& state) {
        return state.u[wheel] + state.u[stool] * cosine_of(state.q[tilt]);
    }

    /// The wheel's and the stool's, about the stool's axis.
    [[nodiscard]] Vector2 momenta_of(const State& state) const {
        const Vector2 leaning = direction_at(state.q[tilt]);
        return {rig_.axial * axial_spin(state) * leaning.x() +
                    (rig_.across * square(leaning.y()) + rig_.mass * square(rig_.arm)) * state.u[stool],
                rig_.stool_inertia * state.u[stool]};
    }

    [[nodiscard]] Vector3 hub(const Axes& axes) const { return axes.seat * Vector3(rig_.arm, 0, 1.05 * size_); }

    /// Its weight is carried all along, and is left out with the force that carries it.
    [[nodiscard]] RigidBody wheel_body(const Snapshot& now) const {
        const Axes axes(now);
        const Vector3 up = Vector3::UnitZ();
        const Vector3 out = axes.seat * Vector3::UnitX();
        const Vector3 axle = axes.fork * up;
        const Vector3 fork_spin = now.u[stool] * up + now.u[tilt] * out;
        RigidBody body{i18n("wheel"),
                       Colour::amber,
                       rig_.mass,
                       rig_.across * Eigen::Matrix3d::Identity() + (rig_.axial - rig_.across) * axle * axle.transpose(),
                       hub(axes),
                       rig_.arm * now.u[stool] * up.cross(out),
                       rig_.arm * (now.acceleration[stool] * up.cross(out) - square(now.u[stool]) * out),
                       fork_spin + now.u[wheel] * axle,
                       now.acceleration[stool] * up + now.acceleration[tilt] * out + now.acceleration[wheel] * axle +
                           now.u[stool] * now.u[tilt] * up.cross(out) + now.u[wheel] * fork_spin.cross(axle)};
        body.loads = {
            force_arrow("F", body.centre, rig_.mass * body.acceleration, load_colour::applied),
            {Quantity::torque, "τ", body.centre,
             body.inertia * body.angular_acceleration + body.spin.cross(body.inertia * body.spin), Colour::red}};
        body.name = "wheel";
        return body;
    }

    /// The bearing takes all that the wheel does to it, but for the torque about the vertical.
    [[nodiscard]] RigidBody stool_body(const Snapshot& now, const RigidBody& held) const {
        const Vector3 up = Vector3::UnitZ();
        RigidBody body{.label = i18n("stool"),
                       .colour = Colour::teal,
                       .inertia = rig_.stool_inertia * up * up.transpose(),
                       .centre = held.centre.z() * up,
                       .spin = now.u[stool] * up,
                       .angular_acceleration = now.acceleration[stool] * up,
                       .loads = held.loads,
                       .name = "stool"};
        for (Arrow& load : body.loads) load.value = -load.value;
        const Vector3 torque = body.torque_of(body.loads[0]) + body.torque_of(body.loads[1]);
        body.loads.push_back(force_arrow("F_b", body.centre, held.loads[0].value, Colour::black));
        body.loads.push_back({Quantity::torque, "τ_b", body.centre, {-torque.x(), -torque.y(), 0}, Colour::orange});
        return body;
    }

    /// The body sits behind the axis, so that a wheel at a short arm has room.
    [[nodiscard]] std::vector<Shape> shapes(const State& state) const {
        const Axes axes(state);
        const double radius = settings()["wheel_radius"];
        const auto at = [&](double x, double y, double z) -> Vector3 { return axes.seat * (size_ * Vector3(x, y, z)); };
        const double back = std::min(0.0, (rig_.arm - radius) / size_ - 0.17);
        std::vector<Shape> person{
            {Form::wheel, at(0, 0, 0.5), size_ * Vector3(0.5 - 2 * back, 0.5 - 2 * back, 0.05), Colour::wood,
             axes.seat},
            {Form::sphere, at(back, 0, 0.86), size_ * Vector3(0.27, 0.4, 0.7), Colour::teal, axes.seat},
            {Form::sphere, at(back, 0, 1.31), size_ * Vector3(0.21, 0.2, 0.24), Colour::wood, axes.seat},
            {Form::sphere, at(back + 0.11, 0, 1.3), size_ * Vector3::Constant(0.05), Colour::wood}};
        const Vector3 axle = 0.16 * size_ * (axes.fork * Vector3::UnitZ());
        const double first_side = sin_degrees((settings()["tilt_from"] + settings()["tilt_to"]) / 2) < 0 ? 1 : -1;
        for (const double side : {-1, 1}) {
            const Vector3 knee = at(back + 0.36, 0.1 * side, 0.58);
            const Vector3 hand = hub(axes) + side * first_side * axle;
            const Vector3 shoulder = at(back, 0.17 * side, 1.08);
            const Vector3 elbow = at(back, 0, 1.05) + 0.08 * (hub(axes) - at(back, 0, 1.05)) +
                                  0.9 * (hand - hub(axes)) + at(0, 0.14 * side, 0);
            person.insert(person.end(), {strut(at(back, 0.1 * side, 0.59), knee, 0.13 * size_, Colour::grey),
                                         {Form::sphere, knee, size_ * Vector3::Constant(0.13), Colour::grey},
                                         strut(knee, at(back + 0.33, 0.1 * side, 0.18), 0.1 * size_, Colour::grey),
                                         strut(shoulder, elbow, 0.075 * size_, Colour::teal),
                                         {Form::sphere, elbow, size_ * Vector3::Constant(0.075), Colour::teal},
                                         strut(elbow, hand, 0.06 * size_, Colour::teal),
                                         {Form::sphere, hand, size_ * Vector3::Constant(0.08), Colour::wood}});
        }
        for (Shape& shape : person) shape.body = 1;
        const Quaternion spun = axes.fork * turn_by(state.q[wheel] * Vector3::UnitZ());
        const Form form = wheel_form(settings()["wheel_beta"]);
        person.push_back(showing(0, {form, hub(axes), radius * Vector3(2, 2, 0.12), Colour::amber, spun}));
        person.push_back(showing(0, strut(hub(axes) - axle, hub(axes) + axle, 0.025 * size_, Colour::black)));
        for (int spoke = 0; spoke < 4 && form == Form::ring; ++spoke) {
            const Vector3 reach =
                spun * turn_by(spoke * std::numbers::pi / 4 * Vector3::UnitZ()) * Vector3(0.8 * radius, 0, 0);
            person.push_back(showing(0, strut(hub(axes) - reach, hub(axes) + reach, 0.02 * radius, Colour::grey)));
        }
        return person;
    }

    const WheelOnStool& rig_;
    /// Of the person, who grows to match a large wheel.
    double size_;
};

Setting tilt_setting(const std::string& name, std::string label, std::string symbol, double initial) {
    return {name,
            std::move(label),
            std::move(symbol),
            "°",
            initial,
            {0, 180},
            {-720, 720},
            i18n("The axle's angle from the vertical. It is swung between 1 s and 2 s.")};
}

std::vector<Setting> settings() {
    return {
        {"spin",
         i18n("wheel's spin"),
         "ω",
         "rad/s",
         20,
         {-60, 60},
         spin_limits,
         i18n("About its axle. It stays the same throughout.")},
        tilt_setting("tilt_from", i18n("tilt before"), "θ_0", 0),
        tilt_setting("tilt_to", i18n("tilt after"), "θ_1", 180),
        {"stool_inertia",
         i18n("person and stool"),
         "I_s",
         "kg m²",
         3,
         {1, 8},
         {1e-6, 1e9},
         i18n("Their moment of inertia about the stool's axis.")},
        {"wheel_mass", i18n("wheel's mass"), "m", "kg", 2.5, {0.5, 6}, mass_limits, i18n("The body's mass.")},
        {"wheel_radius",
         i18n("wheel's radius"),
         "r",
         "m",
         0.33,
         {0.1, 0.4},
         length_limits,
         i18n("The body's radius."),
         true},
        under_more(wheel_beta("wheel_beta", 1)),
        {"arm",
         i18n("arm"),
         "a",
         "m",
         0.5,
         {0, 0.8},
         {0, length_limits.high},
         i18n("From the stool's axis to the wheel's hub."),
         true},
    };
}

std::vector<Preset> presets() {
    return {
        {"over", i18n("Turn it over"),
         i18n("The wheel's spin is reversed. The sum must stay the same, so the stool starts to turn.")},
        {"level",
         i18n("Turn it level"),
         i18n("A level axle has no spin about the vertical, so the stool turns about half as fast."),
         {{"tilt_to", 90}}},
        {"raise",
         i18n("From level to upright"),
         i18n("The sum starts at zero and stays there: the stool turns against the wheel."),
         {{"tilt_from", 90}, {"tilt_to", 0}}},
        {"still",
         i18n("A wheel at rest"),
         i18n("Turning over a wheel that does not spin does nothing."),
         {{"spin", 0}}},
    };
}

/// The stool would whirl round whenever such a wheel's axle passed the vertical, and the run would lose its digits.
std::optional<Refusal> check(const Settings& settings) {
    const WheelOnStool rig(settings);
    if (rig.axial <= 100 * rig.stool_inertia) return std::nullopt;
    return Refusal{"stool_inertia",
                   i18n("the wheel's moment of inertia (%1 kg m²) may be at most 100 times stool_inertia (%2 kg m²)",
                        {brief(rig.axial), brief(rig.stool_inertia)})};
}

}  // namespace

Scene make_scene() {
    return {{
                .name = "stool",
                .title = i18n("Stool"),
                .summary = i18n("Someone on a free stool turns a spinning wheel over, and starts to turn."),
                .duration = 3.5,
                .settings = settings(),
                .presets = presets(),
                .check = check,
            },
            {
                .columns = {{"angle", "rad", i18n("stool's angle")},
                            {"omega", "rad/s", i18n("stool's rate Ω")},
                            {"tilt", "rad", i18n("tilt θ")},
                            {"wheel_spin", "rad/s", i18n("wheel's spin ω")},
                            {"wheel_lz", "kg m²/s", i18n("wheel L_w")},
                            {"stool_lz", "kg m²/s", i18n("stool L_s")},
                            {"lz", "kg m²/s", i18n("together L_z")},
                            {"torque", "N m", i18n("hands' torque about the arm")}},
                .outcomes = {{"final_omega", "rad/s", i18n("stool's final rate")},
                             {"total_lz", "kg m²/s", i18n("together L_z")},
                             {"hands_work", "J", i18n("work of the hands")}},
                .readouts = {"wheel_lz", "stool_lz", "lz"},
                .plotted = {"wheel_lz", "stool_lz", "lz"},
                .map = {"tilt_from", "tilt_to", "final_omega"},
                .of_the_start = {"spin"},
                .run = start<StoolRun>,
            }};
}

}  // namespace spinlab::stool
