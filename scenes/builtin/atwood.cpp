// Two weights on a rope over a pulley that has mass.
//
// Coordinates: how far each weight has gone down, y₁ and y₂, and the pulley's angle. The rope keeps y₁ + y₂ at zero
// with T, the tension on the lighter side. It slips over the pulley at its own speed less R ω, against the force f = T₂
// − T₁, which acts on the heavier side. Half a turn of rope holds tensions up to the ratio exp(π μ), so |f| ≤ (exp(π μ)
// − 1) T: ordinary Coulomb friction. With T as its load, a free end gives no grip however large μ is.

#include "engine/numerics/exponentials.hpp"
#include "engine/numerics/trigonometry.hpp"
#include "scenes/kit/kit.hpp"
#include "scenes/kit/props.hpp"

namespace spinlab::atwood {
namespace {
using namespace kit;
using std::numbers::pi;

enum Coordinates : std::uint8_t { first, second, turn };
enum Row : std::uint8_t { rope, slip, axle };

struct Atwood final : Model {
    explicit Atwood(const Settings& settings)
        : masses(settings["m1"], settings["m2"]),
          radius(settings["pulley_radius"]),
          inertia(settings["pulley_mass"] * square(radius) / settings["pulley_beta"]),
          heavier(masses[first] >= masses[second] ? first : second),
          grip(exponential_minus_one(pi * settings["rope_mu"])),
          axle_torque(settings["axle_torque"]),
          drop(settings["drop"]),
          g(settings["g"]) {}

    [[nodiscard]] Structure structure() const override {
        const double speed = typical({std::sqrt(g * drop)});
        return {.positions = {{0, drop}, {0, drop}, {0, drop / radius}},
                .velocities = {{0, speed}, {0, speed}, {0, speed / radius}},
                .length = drop,
                .constraints = {{.part = "rope", .row = rope}},
                .frictions = {{.part = "rope",
                               .row = slip,
                               .load_row = rope,
                               .kinetic = grip,
                               .holding = grip,
                               .on_slip = "slip",
                               .holds_as = Regime::holding},
                              {.part = "axle", .row = axle, .kinetic = axle_torque, .holding = axle_torque}},
                .terminal_events = {{"m1", "land"}, {"m2", "land"}}};
    }

    void evaluate(const State& state, Equations& equations) const override {
        equations.mass.diagonal().head<3>() << masses, inertia;
        equations.force.head<2>() = g * masses;
        equations.position_rate = state.u;
        equations.gap[rope] = -(state.q[first] + state.q[second]);
        equations.rows.row(rope).head<2>() << -1, -1;
        equations.rows(slip, heavier) = heavier == first ? 1 : -1;
        equations.rows(slip, turn) = -radius;
        equations.rows(axle, turn) = 1;
        equations.terminal_gap = drop - state.q.head<2>().array();
    }

    [[nodiscard]] Vector2 tensions(const Snapshot& now) const {
        Vector2 both = Vector2::Constant(now.force[rope]);
        both[heavier] += heavier == first ? -now.force[slip] : now.force[slip];
        return both;
    }

    Vector2 masses;
    double radius;
    double inertia;
    Coordinates heavier;
    double grip;
    double axle_torque;
    double drop;
    double g;
};

class AtwoodRun final : public ModelRun {
public:
    AtwoodRun(const Settings& settings, const std::stop_token& stop)
        : ModelRun(settings, {std::make_shared<Atwood>(settings)}, stop),
          machine_(model<Atwood>()),
          hub_(in_plane(0, 2 * machine_.drop + 2.3 * machine_.radius)) {}

    [[nodiscard]] Reading read(double t) const override {
        const Snapshot now = motion().at(t);
        const Vector2 tension = machine_.tensions(now);
        // The potential energy counts from where the heavier weight has landed.
        const double surplus = machine_.masses[first] - machine_.masses[second];
        return {{now.q[first], now.u[first], now.acceleration[first], now.u[turn], tension[0], tension[1],
                 cell(motion().regime("rope", now.mode)), machine_.radius * now.u[turn]},
                {machine_.masses.dot(now.u.head<2>().cwiseAbs2()) / 2, machine_.inertia * square(now.u[turn]) / 2,
                 machine_.g * (std::abs(surplus) * machine_.drop - surplus * now.q[first]), now.heat}};
    }

    [[nodiscard]] std::vector<Cell> outcomes() const override {
        const Snapshot now = motion().at(0);
        return {now.acceleration[first], cell(time_of("land")), -now.force[slip],
                cell(motion().regime("rope", now.mode))};
    }

    [[nodiscard]] std::vector<Prediction> theory() const override {
        const Snapshot now = motion().at(0);
        const double m1 = machine_.masses[0];
        const double m2 = machine_.masses[1];
        const double g = machine_.g;
        const double pulley = settings()["pulley_mass"];
        const double beta = settings()["pulley_beta"];
        const double a = (m1 - m2) * g / (m1 + m2 + pulley / beta);
        const bool slips = motion().regime("rope", now.mode) == Regime::slipping;
        const bool rubs = machine_.axle_torque > 0 && m1 != m2;
        const std::string failed =
            first_failed({{slips, i18n("The rope slips on the pulley.")},
                          {rubs && now.mode.frictions[1].grip == Grip::holding, i18n("The axle sticks.")},
                          {rubs, i18n("The axle has friction.")}});
        const Vector2 tension = machine_.tensions(now);
        return {{i18n("Acceleration"),
                 "a = \\frac{([m_1] − [m_2]) * [g]}{[m_1] + [m_2] + [M] / [β]}",
                 {{"m_1", m1}, {"m_2", m2}, {"g", g}, {"M", pulley}, {"β", beta}},
                 "m/s²",
                 a,
                 now.acceleration[first],
                 failed},
                {i18n("Tension on the left"),
                 "T_1 = [m_1] * ([g] − [a])",
                 {{"m_1", m1}, {"g", g}, {"a", a}},
                 "N",
                 m1 * (g - a),
                 tension[0],
                 failed},
                {i18n("Tension on the right"),
                 "T_2 = [m_2] * ([g] + [a])",
                 {{"m_2", m2}, {"g", g}, {"a", a}},
                 "N",
                 m2 * (g + a),
                 tension[1],
                 failed},
                {i18n("Ratio of the tensions in a slipping rope"),
                 "\\frac{T_{max}}{T_{min}} = e^{π * [μ]}",
                 {{"μ", settings()["rope_mu"]}},
                 "",
                 std::exp(pi * settings()["rope_mu"]),
                 tension.minCoeff() > 0 ? std::optional(tension.maxCoeff() / tension.minCoeff()) : std::nullopt,
                 first_failed({{!slips, i18n("The rope holds, so the ratio is smaller.")},
                               {machine_.masses.minCoeff() == 0, i18n("One end of the rope is free.")}})}};
    }

    [[nodiscard]] Stage stage(int /*viewpoint*/) const override {
        return {.shapes = stand(hub_, machine_.radius, 0.6 * machine_.radius),
                .elevation = 0,
                .arrow_share = 0.3,
                .is_planar = true};
    }

    [[nodiscard]] Picture picture(double t, int /*viewpoint*/) const override {
        const Snapshot now = motion().at(t);
        const double r = machine_.radius;
        const Vector2 tension = machine_.tensions(now);
        const Regime contact = motion().regime("rope", now.mode);
        const Shape pulley = roller(wheel_form(settings()["pulley_beta"]), hub_, 0.97 * r, 0.3 * r,
                                    machine_.inertia > 0 ? Colour::amber : Colour::steel, -now.q[turn]);
        Picture picture{.shapes = {showing(2, pulley)}, .focus = pulley, .pivots = {{hub_, i18n("the axle")}}};
        std::array<Vector3, 2> hooks;
        for (const int i : {first, second}) {
            const std::string number = std::to_string(i + 1);
            const Colour colour = i == first ? Colour::purple : Colour::teal;
            const double x = i == first ? -r : r;
            const double side = 1.1 * r * std::max(0.25, std::cbrt(machine_.masses[i] / machine_.masses.maxCoeff()));
            hooks[i] = in_plane(x, machine_.drop + side - now.q[i]);
            const Shape& weight = picture.shapes.emplace_back(showing(i, hanging_weight(hooks[i], side, colour)));
            picture.labels.push_back({weight.centre + in_plane(std::copysign(side / 2, x), 0),
                                      "m_" + number + " = " + with_unit(brief(machine_.masses[i], 3), "kg"),
                                      Colour::black, in_plane(x, 0)});
            // Beside the rope, which they would hide.
            picture.arrows.push_back(force_arrow("T_" + number, hub_ + in_plane(1.3 * x, 0), in_plane(0, -tension[i]),
                                                 load_colour::tension));
            picture.bodies
                .emplace_back(
                    planar_body({"m" + number, "m_" + number}, colour, machine_.masses[i], 0,
                                {weight.centre, in_plane(0, -now.u[i]), in_plane(0, -now.acceleration[i])},
                                {force_arrow("T", hooks[i], in_plane(0, tension[i]), load_colour::tension),
                                 force_arrow("mg", weight.centre, in_plane(0, -machine_.g * machine_.masses[i]),
                                             load_colour::weight)}))
                .add_subscript(number);
        }
        picture.bodies.push_back(pulley_body(now, pulley.colour));
        picture.bodies.back().symbol = "M";
        picture.arrows.push_back(torque_arc("τ", hub_, r * now.force[slip], 1.35 * r, Colour::red));
        Line line{{hooks[first]}, colour_of(contact), contact == Regime::slipping, 0.7};
        for (int i = 0; i <= 24; ++i) line.points.emplace_back(hub_ + clockwise(pi * i / 24) * in_plane(-r, 0));
        line.points.push_back(hooks[second]);
        picture.lines = {line};
        picture.measurables = {{"s", now.q[first], hooks[first], -Vector3::UnitZ()}};
        picture.gauges = {gauge(i18n("rope's grip"), motion().structure.frictions[0], now, 0)};
        if (machine_.axle_torque > 0)
            picture.gauges.push_back(gauge(i18n("axle"), motion().structure.frictions[1], now, 1));
        return picture;
    }

private:
    [[nodiscard]] RigidBody pulley_body(const Snapshot& now, Colour colour) const {
        const double r = machine_.radius;
        const double mass = settings()["pulley_mass"];
        const Vector2 tension = machine_.tensions(now);
        return planar_body(
            {"pulley", i18n("pulley")}, colour, mass, machine_.inertia,
            {.centre = hub_, .spin = -now.u[turn], .angular_acceleration = -now.acceleration[turn]},
            {force_arrow("T_1", hub_ - in_plane(r, 0), in_plane(0, -tension[first]), load_colour::tension),
             force_arrow("T_2", hub_ + in_plane(r, 0), in_plane(0, -tension[second]), load_colour::tension),
             force_arrow("Mg", hub_, in_plane(0, -mass * machine_.g), load_colour::weight),
             force_arrow("F", hub_, in_plane(0, tension.sum() + mass * machine_.g), load_colour::joint),
             torque_arc("τ_a", hub_, -now.force[axle], 0.55 * r, load_colour::friction)});
    }

    const Atwood& machine_;
    Vector3 hub_;
};

std::vector<Setting> settings() {
    return {
        {"m1",
         i18n("left mass"),
         "m_1",
         "kg",
         3,
         {0.1, 6},
         optional_mass_limits,
         i18n("The mass of the weight on the left.")},
        {"m2",
         i18n("right mass"),
         "m_2",
         "kg",
         2,
         {0.1, 6},
         optional_mass_limits,
         i18n("The mass of the weight on the right.")},
        {"pulley_mass",
         i18n("pulley's mass"),
         "M",
         "kg",
         10,
         {0, 30},
         optional_mass_limits,
         i18n("With 0, the two tensions are equal.")},
        wheel_beta("pulley_beta", 2),
        {"rope_mu",
         i18n("rope's friction"),
         "μ",
         "",
         0.3,
         {0, 0.5},
         friction_limits,
         i18n("Between the rope and the pulley, static and kinetic.")},
        axle_torque(5),
        {"pulley_radius",
         i18n("pulley's radius"),
         "R",
         "m",
         0.3,
         {0.05, 0.5},
         length_limits,
         i18n("Where the rope runs."),
         true},
        drop(0.6),
        gravity(),
    };
}

std::vector<Preset> presets() {
    return {
        {"heavy_pulley", i18n("A heavy pulley"),
         i18n("The two tensions differ, and it is their difference that spins the pulley up.")},
        {"massless_pulley",
         i18n("A massless pulley"),
         i18n("It takes no torque to spin it, so the tensions are equal and the weights are faster."),
         {{"pulley_mass", 0}}},
        {"slipping_rope",
         i18n("The rope slips"),
         i18n("The rope cannot carry the difference that is needed, and runs ahead of the pulley."),
         {{"rope_mu", 0.02}}},
        {"stuck_axle",
         i18n("The axle sticks"),
         i18n("Friction in the axle holds the whole difference in weight. Lower it until the weights move."),
         {{"axle_torque", 3.5}},
         4},
        {"equal",
         i18n("Equal weights"),
         i18n("Nothing moves, and each tension is the weight that hangs on it."),
         {{"m1", 2}},
         4},
    };
}

std::optional<Refusal> check(const Settings& settings) {
    if (settings["m1"] + settings["m2"] > 0) return std::nullopt;
    return Refusal{"m1", i18n("m1 and m2 may not both be 0: at least one weight must have mass")};
}

}  // namespace

Scene make_scene() {
    const auto contact = [](std::string name) {
        return regime_column(std::move(name), i18n("rope on pulley"), {Regime::holding, Regime::slipping});
    };
    return {{
                .name = "atwood",
                .title = i18n("Atwood"),
                .summary = i18n("Two weights hang on a rope over a pulley that has mass."),
                .duration = 10,
                .settings = settings(),
                .presets = presets(),
                .check = check,
            },
            {
                .columns = {{"s", "m", i18n("descent of m_1")},
                            {"v", "m/s", i18n("velocity v")},
                            {"a", "m/s²", i18n("acceleration a")},
                            {"omega", "rad/s", i18n("spin ω")},
                            {"tension1", "N", i18n("tension T_1")},
                            {"tension2", "N", i18n("tension T_2")},
                            contact("regime"),
                            {"rim_speed", "m/s", i18n("rim speed Rω")}},
                .outcomes = {{"acceleration", "m/s²", i18n("acceleration")},
                             {"land_time", "s", i18n("lands at")},
                             {"tension_difference", "N", "T_1 − T_2"},
                             contact("regime")},
                .events = {slip_event(),
                           {{"land", i18n("lands")}, i18n("A weight has gone down by the drop. The run ends there.")}},
                .readouts = {"v", "rim_speed", "a"},
                .plotted = {"v", "rim_speed", "tension1", "tension2"},
                .map = {"m1", "rope_mu", "regime"},
                .run = start<AtwoodRun>,
            }};
}

}  // namespace spinlab::atwood
