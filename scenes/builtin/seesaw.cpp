// A uniform plank that is pinned at its middle, with a point mass pinned on each side.
//
// Coordinates: x and z of the plank's middle and of each mass, counted from the pivot, and the plank's angle θ,
// counter-clockwise. Each pin has two rows, so that its force is found. The plank's point at the distance d to the
// right is at middle + d (cos θ, sin θ), and its acceleration has the part −d ω² (cos θ, sin θ).

#include <array>

#include "scenes/kit/kit.hpp"
#include "scenes/kit/props.hpp"

namespace spinlab::seesaw {
namespace {
using namespace kit;

/// The first of two coordinates, and of the two rows of the pin that holds them.
enum Member : std::uint8_t { plank = 0, left = 2, right = 4 };
constexpr int turn = 6;
constexpr int left_end = 6;
constexpr int right_end = 7;

struct Seesaw final : Model {
    struct Rider {
        Member body;
        double mass;
        double arm;
    };

    explicit Seesaw(const Settings& settings)
        : riders{{{left, settings["m1"], -settings["d1"]}, {right, settings["m2"], settings["d2"]}}},
          plank_mass(settings["plank_mass"]),
          length(settings["plank_length"]),
          height(settings["pivot_height"]),
          g(settings["g"]) {}

    [[nodiscard]] double plank_inertia() const { return plank_mass * square(length) / 12; }
    [[nodiscard]] double inertia() const {
        return riders[0].mass * square(riders[0].arm) + riders[1].mass * square(riders[1].arm) + plank_inertia();
    }

    [[nodiscard]] Structure structure() const override {
        // Masses near the pivot of a light plank move far less than its ends do.
        const double reach = std::sqrt(inertia() / (riders[0].mass + riders[1].mass + plank_mass));
        const double speed = typical({std::sqrt(g * reach)});
        Structure layout{.positions = {turn, {0, reach}},
                         .velocities = {turn, {0, speed}},
                         .length = std::max(reach, length / 1000)};
        for (const Rider& rider : riders) layout.positions[rider.body].start = rider.arm;
        layout.positions.push_back({0, 1});
        layout.velocities.push_back({0, speed / reach});
        for (int row = 0; row < left_end; ++row) layout.constraints.push_back({.part = "pin", .row = row});
        layout.constraints.push_back({.part = "left", .row = left_end, .one_sided = true, .on_land = "land"});
        layout.constraints.push_back({.part = "right", .row = right_end, .one_sided = true, .on_land = "land"});
        return layout;
    }

    void evaluate(const State& state, Equations& equations) const override {
        const Vector2 along = direction_at(state.q[turn]);
        const Vector2 across(-along.y(), along.x());
        const Vector2 middle = state.q.segment<2>(plank);
        const double spin_squared = square(state.u[turn]);
        const auto add_body = [&](Member body, double mass) {
            equations.mass.diagonal().segment<2>(body).setConstant(mass);
            equations.force[body + 1] = -mass * g;
            equations.rows.block<2, 2>(body, body).setIdentity();
        };
        equations.position_rate = state.u;
        equations.mass(turn, turn) = plank_inertia();
        add_body(plank, plank_mass);
        equations.gap.segment<2>(plank) = middle;
        for (const auto& [body, mass, arm] : riders) {
            add_body(body, mass);
            equations.gap.segment<2>(body) = state.q.segment<2>(body) - middle - arm * along;
            equations.rows.block<2, 2>(body, plank) = -Eigen::Matrix2d::Identity();
            equations.rows.block<2, 1>(body, turn) = -arm * across;
            equations.bias.segment<2>(body) = arm * spin_squared * along;
        }
        for (const int row : {left_end, right_end}) {
            const double arm = row == left_end ? -length / 2 : length / 2;
            equations.gap[row] = height + middle.y() + arm * along.y();
            equations.rows(row, plank + 1) = 1;
            equations.rows(row, turn) = arm * across.y();
            equations.bias[row] = -arm * spin_squared * along.y();
        }
    }

    std::array<Rider, 2> riders;
    double plank_mass;
    double length;
    double height;
    double g;
};

Vector3 pin_force(const Snapshot& now, Member body) { return in_plane(now.force[body], now.force[body + 1]); }

class SeesawRun final : public ModelRun {
public:
    SeesawRun(const Settings& settings, const std::stop_token& stop)
        : ModelRun(settings, {std::make_shared<Seesaw>(settings)}, stop), seesaw_(model<Seesaw>()) {}

    [[nodiscard]] Reading read(double t) const override {
        const Snapshot now = motion().at(t);
        Reading reading{{now.q[turn], now.u[turn], now.acceleration[turn]},
                        {.rotational = seesaw_.plank_inertia() * square(now.u[turn]) / 2, .heat = now.heat}};
        for (const Member body : {plank, left, right}) {
            reading.cells.insert(reading.cells.end(),
                                 {pin_force(now, body).norm(), now.force[body], now.force[body + 1]});
        }
        for (const Seesaw::Rider& rider : seesaw_.riders) {
            reading.cells.emplace_back(weight_torque(now, rider));
            reading.energy.kinetic += rider.mass * now.u.segment<2>(rider.body).squaredNorm() / 2;
            reading.energy.potential += rider.mass * seesaw_.g * rider.arm * sine_of(now.q[turn]);
        }
        reading.cells.emplace_back(now.force[left_end] + now.force[right_end]);
        return reading;
    }

    [[nodiscard]] std::vector<Cell> outcomes() const override {
        const Snapshot first = motion().at(0);
        const std::string_view side = first.acceleration[turn] > 0 ? "left" : "right";
        return {balanced() ? "balanced" : side, first.acceleration[turn], cell(time_of("land"))};
    }

    [[nodiscard]] std::vector<Prediction> theory() const override {
        const auto& [one, two] = seesaw_.riders;
        const double g = seesaw_.g;
        const auto landing = time_of("land");
        const double sine = 2 * seesaw_.height / seesaw_.length;
        return {
            {i18n("Angular acceleration at the start"),
             "α = \\frac{[g] * ([m_1] * [d_1] − [m_2] * [d_2])}{[m_1] * [d_1]^2 + [m_2] * [d_2]^2 + [M] * [L]^2 / 12}",
             {{"g", g},
              {"m_1", one.mass},
              {"d_1", -one.arm},
              {"m_2", two.mass},
              {"d_2", two.arm},
              {"M", seesaw_.plank_mass},
              {"L", seesaw_.length}},
             "rad/s²",
             -g * (one.mass * one.arm + two.mass * two.arm) / seesaw_.inertia(),
             motion().at(0).acceleration[turn]},
            {i18n("Force in the pivot"),
             "F = ([m_1] + [m_2] + [M]) * [g]",
             {{"m_1", one.mass}, {"m_2", two.mass}, {"M", seesaw_.plank_mass}, {"g", g}},
             "N",
             (one.mass + two.mass + seesaw_.plank_mass) * g,
             pin_force(motion().at(0), plank).norm(),
             first_failed({{!balanced(),
                            i18n("It is out of balance, so its centre of mass falls and the pivot carries less.")}})},
            {i18n("Angle at the landing"),
             "|sin θ| = \\frac{2 * [h]}{[L]}",
             {{"h", seesaw_.height}, {"L", seesaw_.length}},
             "",
             sine,
             std::abs(sine_of(motion().state_at(end()).q[turn])),
             first_failed({{!landing, i18n("No end meets the ground.")}})}};
    }

    [[nodiscard]] Stage stage(int /*viewpoint*/) const override {
        const double h = seesaw_.height;
        const double foot = std::min(h, seesaw_.length / 5);
        // A plank that can swing right round has to pass in front of its support.
        const double y = 2 * h > 0.9 * seesaw_.length ? seesaw_.length / 9 : 0;
        return {.shapes = {{Form::prism, {0, y, h / 2}, {foot, seesaw_.length / 11, h}, Colour::steel}},
                .landmarks = {in_plane(0, h + 0.2 * seesaw_.length)},
                .elevation = 0,
                .arrow_share = 0.22,
                .is_planar = true};
    }

    [[nodiscard]] Picture picture(double t, int /*viewpoint*/) const override {
        const Snapshot now = motion().at(t);
        const double length = seesaw_.length;
        const double thickness = length / 70;
        const Quaternion tilt = clockwise(-now.q[turn]);
        const auto on_plank = [&](double arm, double above) -> Vector3 {
            return in_plane(0, seesaw_.height) + tilt * in_plane(arm, above);
        };
        const Vector3 pivot = on_plank(0, 0);
        Picture picture{
            .shapes = {showing(
                2, {Form::box, on_plank(0, thickness / 2), {length, length / 12, thickness}, Colour::wood, tilt})},
            .pivots = {{pivot, i18n("the pivot")}}};
        std::vector<Arrow> on_the_plank{
            force_arrow("F", pivot, pin_force(now, plank), load_colour::joint),
            force_arrow("Mg", pivot, in_plane(0, -seesaw_.plank_mass * seesaw_.g), load_colour::weight),
            force_arrow("N_1", on_plank(-length / 2, 0), in_plane(0, now.force[left_end]), load_colour::normal),
            force_arrow("N_2", on_plank(length / 2, 0), in_plane(0, now.force[right_end]), load_colour::normal)};
        const double heaviest = typical({seesaw_.riders[0].mass, seesaw_.riders[1].mass});
        for (const Seesaw::Rider& rider : seesaw_.riders) {
            const bool first = rider.body == left;
            const std::string number = first ? "1" : "2";
            const Colour colour = first ? Colour::purple : Colour::teal;
            const double radius = length / 22 * std::max(0.3, std::cbrt(rider.mass / heaviest));
            const Vector3 centre = on_plank(rider.arm, thickness + radius);
            picture.shapes.push_back(
                showing(first ? 0 : 1, {Form::sphere, centre, Vector3::Constant(2 * radius), colour}));
            picture.labels.push_back({centre + in_plane(0, radius),
                                      "m_" + number + " = " + with_unit(brief(rider.mass, 3), "kg"), colour,
                                      Vector3::UnitZ()});
            picture.handles.push_back({first ? "d1" : "d2", centre, tilt * in_plane(first ? -1 : 1, 0), radius});
            const Vector3 seat = on_plank(rider.arm, 0);
            const Arrow weight =
                force_arrow("m_" + number + "g", seat, in_plane(0, -rider.mass * seesaw_.g), load_colour::weight);
            picture.arrows.insert(
                picture.arrows.end(),
                {weight, torque_arc("τ_" + number, pivot, -weight_torque(now, rider), 0.11 * length, colour)});
            const Vector3 level = pivot + Vector3(0, -length / 10, -length / 25);
            const Vector3 foot = level + in_plane(seat.x(), 0);
            picture.lever_arms.push_back(
                {level, foot, {foot.x(), foot.y(), seat.z()}, std::abs(seat.x()), colour, weight.symbol});
            on_the_plank.push_back(force_arrow("F_" + number, seat, -pin_force(now, rider.body), load_colour::joint));
            picture.bodies.push_back(planar_body(
                {"m" + number, "m_" + number}, colour, rider.mass, 0,
                {seat, in_plane(now.u[rider.body], now.u[rider.body + 1]),
                 in_plane(now.acceleration[rider.body], now.acceleration[rider.body + 1])},
                {weight, force_arrow("F_" + number, seat, pin_force(now, rider.body), load_colour::joint)}));
            picture.bodies.back().symbol = "m_" + number;
        }
        picture.bodies.push_back(
            planar_body({"plank", i18n("plank")}, Colour::wood, seesaw_.plank_mass, seesaw_.plank_inertia(),
                        {.centre = pivot, .spin = -now.u[turn], .angular_acceleration = -now.acceleration[turn]},
                        std::move(on_the_plank)));
        picture.bodies.back().symbol = "M";
        return picture;
    }

private:
    /// About the pivot, counter-clockwise.
    [[nodiscard]] double weight_torque(const State& state, const Seesaw::Rider& rider) const {
        return -rider.mass * seesaw_.g * state.q[rider.body];
    }

    /// The engine gives exactly no acceleration where torques cancel but for rounding.
    [[nodiscard]] bool balanced() const { return motion().at(0).acceleration[turn] == 0; }

    const Seesaw& seesaw_;
};

/// Marks the value at which `mass` · `arm` equals `own` times this setting.
Setting with_balance(Setting setting, const char* mass, const char* arm, const char* own) {
    return marked(std::move(setting), [=](const Settings& now) -> std::vector<SliderMark> {
        if (now[own] == 0) return {};
        return {{now[mass] * now[arm] / now[own], i18n("balance")}};
    });
}

std::vector<Setting> settings() {
    constexpr Range arm_limits{0, length_limits.high};
    return {
        with_balance(
            {"m1", i18n("left mass"), "m_1", "kg", 30, {0, 100}, optional_mass_limits, i18n("The mass on the left.")},
            "m2", "d2", "d1"),
        with_balance({"d1",
                      i18n("left distance"),
                      "d_1",
                      "m",
                      1.6,
                      {0, 2},
                      arm_limits,
                      i18n("From the pivot to the left mass.")},
                     "m2", "d2", "m1"),
        with_balance(
            {"m2", i18n("right mass"), "m_2", "kg", 45, {0, 100}, optional_mass_limits, i18n("The mass on the right.")},
            "m1", "d1", "d2"),
        with_balance({"d2",
                      i18n("right distance"),
                      "d_2",
                      "m",
                      0.9,
                      {0, 2},
                      arm_limits,
                      i18n("From the pivot to the right mass.")},
                     "m1", "d1", "m2"),
        {"plank_mass",
         i18n("plank's mass"),
         "M",
         "kg",
         10,
         {0, 100},
         optional_mass_limits,
         i18n("It adds inertia, but no torque.")},
        {"plank_length", i18n("plank's length"), "L", "m", 4, {1, 8}, length_limits, i18n("From end to end."), true},
        {"pivot_height",
         i18n("pivot's height"),
         "h",
         "m",
         0.7,
         {0.1, 2.5},
         length_limits,
         i18n("Above the ground. If it is over half the length, the plank swings freely."),
         true},
        gravity(),
    };
}

std::vector<Preset> presets() {
    return {
        {"lighter_wins", i18n("The lighter one goes down"),
         i18n("It sits farther out, so its torque is larger. Drag a mass along the plank until they balance.")},
        {"balanced",
         i18n("In balance"),
         i18n("The two torques are equal and opposite, and the pivot carries all the weight."),
         {{"d1", 1.5}, {"d2", 1}}},
        {"heavy_plank",
         i18n("A heavy plank"),
         i18n("The plank adds no torque, only inertia: the same side goes down, more slowly."),
         {{"plank_mass", 100}}},
        {"alone",
         i18n("Alone on a light plank"),
         i18n("Nothing holds the mass back, so it starts in free fall."),
         {{"m2", 0}, {"plank_mass", 0}},
         1},
        {"swing",
         i18n("Too high to land"),
         i18n("With the ground out of reach, the seesaw is a pendulum."),
         {{"pivot_height", 2.3}, {"d2", 0.4}},
         8},
    };
}

std::optional<Refusal> check(const Settings& settings) {
    const double half = settings["plank_length"] / 2;
    for (const std::string_view arm : {"d1", "d2"}) {
        if (settings[arm] <= half) continue;
        return Refusal{arm, i18n("%1 (%2 m) is beyond the plank's end, which is %3 m from the pivot",
                                 {arm, brief(settings[arm], 15), brief(half, 15)})};
    }
    if (Seesaw(settings).inertia() > 1e-100) return std::nullopt;
    return Refusal{
        "plank_mass",
        i18n("nothing has inertia about the pivot: give the plank a mass, or put a mass away from the pivot")};
}

std::vector<Column> pin_columns(const std::string& name, const std::string& label) {
    return {{name + "_force", "N", label},
            {name + "_fx", "N", i18n("%1 along x", {label})},
            {name + "_fz", "N", i18n("%1 along z", {label})}};
}

}  // namespace

Scene make_scene() {
    return {{
                .name = "seesaw",
                .title = i18n("Seesaw"),
                .summary = i18n("Two masses on a plank balance when their torques are equal."),
                .duration = 3,
                .settings = settings(),
                .presets = presets(),
                .check = check,
            },
            {
                .columns = joined({{{"angle", "rad", i18n("angle θ")},
                                    {"omega", "rad/s", i18n("spin ω")},
                                    {"alpha", "rad/s²", i18n("acceleration α")}},
                                   pin_columns("pivot", i18n("pivot's force F")),
                                   pin_columns("pin1", i18n("left pin's force F_1")),
                                   pin_columns("pin2", i18n("right pin's force F_2")),
                                   {{"torque1", "N m", i18n("left weight's torque τ_1")},
                                    {"torque2", "N m", i18n("right weight's torque τ_2")},
                                    {"ground_force", "N", i18n("ground's force N")}}}),
                .outcomes = {{"side",
                              "",
                              i18n("goes down"),
                              {{"left", i18n("left")}, {"right", i18n("right")}, {"balanced", i18n("neither")}}},
                             {"start_alpha", "rad/s²", i18n("α at the start")},
                             {"land_time", "s", i18n("lands at")}},
                .events = {{{"land", i18n("lands")}, i18n("An end meets the ground, and stays there.")}},
                .readouts = {"angle", "omega", "alpha"},
                .plotted = {"angle", "omega"},
                .map = {"d1", "d2", "side"},
                .run = start<SeesawRun>,
            }};
}

}  // namespace spinlab::seesaw
