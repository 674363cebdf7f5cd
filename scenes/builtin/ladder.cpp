// A uniform ladder on a rough floor, against a smooth wall at x = 0.
//
// Coordinates: x and z of its middle, and its lean φ from the vertical, so that an upright ladder is exactly upright.
// With h half its length, the foot is at (x + h sin φ, z − h cos φ), and the top at x − h sin φ from the wall.

#include "scenes/kit/kit.hpp"
#include "scenes/kit/props.hpp"

namespace spinlab::ladder {
namespace {
using namespace kit;
using std::numbers::pi;

enum Coordinates : std::uint8_t { x, z, lean };
enum Row : std::uint8_t { wall, ground, slip };

struct Ladder final : Model {
    explicit Ladder(const Settings& settings)
        : half(settings["length"] / 2), mass(settings["mass"]), inertia(mass * square(half) / 3), g(settings["g"]) {
        const double start = radians(90 - settings["angle"]);
        const double share = share_near_balance(start);
        const double speed = share * typical({std::sqrt(g * half)});
        layout = {
            .positions = {{half * sine_of(start), share * half}, {half * cosine_of(start), half}, {start, share}},
            .velocities = {{0, speed}, {0, speed}, {0, speed / half}},
            .length = half,
            .constraints = {{.part = "top", .row = wall, .one_sided = true, .on_land = "touch", .on_leave = "leave"},
                            {.part = "foot", .row = ground, .one_sided = true}},
            .frictions = {{.part = "foot",
                           .row = slip,
                           .load_row = ground,
                           .kinetic = settings["mu"],
                           .holding = settings["mu_s"],
                           .on_slip = "slip",
                           .on_hold = "hold",
                           .holds_as = Regime::holding}},
            .terminal_events = {{"top", "land"}}};
    }

    [[nodiscard]] Structure structure() const override { return layout; }

    void evaluate(const State& state, Equations& equations) const override {
        const double out = half * sine_of(state.q[lean]);
        const double up = half * cosine_of(state.q[lean]);
        equations.mass.diagonal().head<3>() << mass, mass, inertia;
        equations.force[z] = -mass * g;
        equations.position_rate = state.u;
        equations.gap.head<2>() << state.q[x] - out, state.q[z] - up;
        equations.rows.row(wall).head<3>() << 1, 0, -up;
        equations.rows.row(ground).head<3>() << 0, 1, out;
        equations.rows.row(slip).head<3>() << 1, 0, up;
        equations.bias.head<3>() = square(state.u[lean]) * Vector3(out, up, -out);
        equations.terminal_gap[0] = half * (pi / 2 - state.q[lean]);
    }

    double half;
    double mass;
    double inertia;
    double g;
    Structure layout;
};

class LadderRun final : public ModelRun {
public:
    LadderRun(const Settings& settings, const std::stop_token& stop)
        : ModelRun(settings, {std::make_shared<Ladder>(settings)}, stop), ladder_(model<Ladder>()) {}

    [[nodiscard]] Reading read(double t) const override {
        const Snapshot now = motion().at(t);
        return {{pi / 2 - now.q[lean], now.force[wall], now.force[ground], cell(motion().regime("foot", now.mode)),
                 std::abs(now.force[slip]), -now.u[lean], point(now, -1).x(), point(now, 1).z()},
                {ladder_.mass * now.u.head<2>().squaredNorm() / 2, ladder_.inertia * square(now.u[lean]) / 2,
                 ladder_.mass * ladder_.g * now.q[z], now.heat}};
    }

    [[nodiscard]] std::vector<Cell> outcomes() const override {
        return {cell(motion().regime("foot", motion().mode_at(0))), cell(time_of("leave")),
                cell(height_share_on_leaving()), cell(time_of("land"))};
    }

    [[nodiscard]] std::vector<Prediction> theory() const override {
        const Snapshot first = motion().at(0);
        const double angle = settings()["angle"];
        const double cotangent = cos_degrees(angle) / sin_degrees(angle);
        const double weight = ladder_.mass * ladder_.g;
        const bool slips = motion().regime("foot", first.mode) == Regime::slipping;
        const std::string failed =
            first_failed({{slips, i18n("The foot slips: it needs μ_s of at least %1.", {rounded(cotangent / 2)})},
                          {weight == 0, i18n("It has no weight.")}});
        const Terms terms{{"m", ladder_.mass}, {"g", ladder_.g}, {"cot θ", cotangent}};
        return {{i18n("Friction needed to stand"), "\\frac{f}{N} = \\frac{[cot θ]}{2}", terms, "", cotangent / 2,
                 weight > 0 ? std::abs(first.force[slip]) / first.force[ground] : 0, failed},
                {i18n("Force of the wall"), "F = \\frac{[m] * [g] * [cot θ]}{2}", terms, "N", weight * cotangent / 2,
                 first.force[wall], failed},
                {i18n("Height at which it leaves the wall"),
                 "\\frac{h}{h_0} = \\frac{2}{3}",
                 {},
                 "",
                 2.0 / 3,
                 height_share_on_leaving(),
                 first_failed({{settings()["mu"] > 0, i18n("The floor has friction.")},
                               {!time_of("leave"), i18n("It does not leave the wall.")}})}};
    }

    [[nodiscard]] Stage stage(int /*viewpoint*/) const override {
        const double h = ladder_.half;
        return {.shapes = {{Form::box, in_plane(-0.07 * h, 1.03 * h), Vector3(0.1, 0.9, 2.06) * h, Colour::steel}},
                .tracks = {track(motion(), "foot", [&](const State& state, double) { return point(state, -1); })},
                .landmarks = {in_plane(2 * h, 0)},
                .elevation = 0,
                .arrow_share = 0.24,
                .is_planar = true};
    }

    [[nodiscard]] Picture picture(double t, int /*viewpoint*/) const override {
        const Snapshot now = motion().at(t);
        const double h = ladder_.half;
        const Quaternion attitude = clockwise(-now.q[lean]);
        const Vector3 foot = point(now, -1);
        Picture picture{
            .arrows = {force_arrow("F", point(now, 1), in_plane(now.force[wall], 0), load_colour::normal),
                       force_arrow("f", foot, in_plane(now.force[slip], 0), load_colour::friction),
                       force_arrow("N", foot, in_plane(0, now.force[ground]), load_colour::normal),
                       force_arrow("mg", point(now, 0), in_plane(0, -ladder_.mass * ladder_.g), load_colour::weight)},
            .gauges = {gauge(i18n("foot"), motion().structure.frictions.front(), now, 0)}};
        picture.bodies = {
            planar_body({"ladder", i18n("ladder")}, Colour::orange, ladder_.mass, ladder_.inertia,
                        {point(now, 0), in_plane(now.u[x], now.u[z]),
                         in_plane(now.acceleration[x], now.acceleration[z]), -now.u[lean], -now.acceleration[lean]},
                        picture.arrows)};
        picture.pivots = {{Vector3::Zero(), i18n("the corner")}};
        mark_angle(picture, "θ", foot, -Vector3::UnitX(), point(now, 1) - foot, 0.3 * h);
        picture.measurables = {{"foot_x", foot.x(), foot, Vector3::UnitX()},
                               {"top_z", point(now, 1).z(), point(now, 1), Vector3::UnitZ()}};
        for (const double side : {-0.17, 0.17}) {
            picture.shapes.push_back(showing(0, {Form::box, point(now, 0) + Vector3(0, side * h, 0),
                                                 Vector3(0.045, 0.03, 2) * h, Colour::orange, attitude}));
        }
        for (int rung = -4; rung <= 4; ++rung) {
            picture.shapes.push_back(
                {Form::box, point(now, rung / 5.0), Vector3(0.03, 0.34, 0.03) * h, Colour::wood, attitude});
        }
        return picture;
    }

private:
    /// From −1 at the foot to 1 at the top.
    [[nodiscard]] Vector3 point(const State& state, double along) const {
        return in_plane(state.q[x], state.q[z]) +
               along * ladder_.half * in_plane(-sine_of(state.q[lean]), cosine_of(state.q[lean]));
    }

    [[nodiscard]] std::optional<double> height_share_on_leaving() const {
        const auto leaving = time_of("leave");
        if (!leaving) return std::nullopt;
        return point(motion().state_at(*leaving), 1).z() / point(motion().state_at(0), 1).z();
    }

    const Ladder& ladder_;
};

std::vector<SliderMark> least_friction(const Settings& now) {
    return {{cos_degrees(now["angle"]) / sin_degrees(now["angle"]) / 2, i18n("holds")}};
}

std::vector<Setting> settings() {
    return {
        marked({"angle", i18n("angle"), "θ", "°", 60, {20, 90}, {0.01, 90}, i18n("From the floor, at the start.")},
               [](const Settings& now) -> std::vector<SliderMark> {
                   return {{degrees(arctangent(1, 2 * now["mu_s"])), i18n("holds")}};
               }),
        marked(friction(0.15, 0.8), least_friction),
        {"length", i18n("length"), "L", "m", 4, {1, 8}, length_limits, i18n("From the foot to the top.")},
        mass(10, {1, 40}),
        marked(static_friction(0.8), least_friction),
        gravity(),
    };
}

std::vector<Preset> presets() {
    return {
        {"slips", i18n("The foot slips"),
         i18n("Watch the wall's force F. It dies away, and the top leaves the wall before it lands.")},
        {"holds",
         i18n("It holds"),
         i18n("The floor's friction balances the wall's push. Lower μ or the angle to its mark, and past it."),
         {{"mu", 0.4}},
         6},
        {"ice",
         i18n("On ice"),
         i18n("The top leaves the wall at two thirds of its starting height, whatever the angle."),
         {{"mu", 0}}},
        {"static",
         i18n("Static friction gives way"),
         i18n("μ_s is only just too small. Once the foot moves, the weaker kinetic friction lets it run."),
         {{"mu", 0.1}, {"mu_s", 0.28}}},
    };
}

}  // namespace

Scene make_scene() {
    const auto foot = [](std::string name, std::string label) {
        return regime_column(std::move(name), std::move(label), {Regime::holding, Regime::slipping, Regime::airborne});
    };
    return {{
                .name = "ladder",
                .title = i18n("Ladder"),
                .summary = i18n("A ladder against a smooth wall holds, or its foot slips and its top leaves the wall."),
                .duration = 8,
                .settings = settings(),
                .presets = presets(),
            },
            {
                .columns = {{"angle", "rad", i18n("angle θ")},
                            {"wall_force", "N", i18n("wall's force F")},
                            {"normal", "N", i18n("normal force N")},
                            foot("regime", i18n("foot")),
                            {"friction", "N", i18n("friction f")},
                            {"omega", "rad/s", i18n("spin ω")},
                            {"foot_x", "m", i18n("foot's distance")},
                            {"top_z", "m", i18n("top's height")}},
                .outcomes = {foot("start_regime", i18n("foot at the start")),
                             {"leave_time", "s", i18n("leaves the wall at")},
                             {"leave_height", "", i18n("share of its height then")},
                             {"land_time", "s", i18n("lands at")}},
                .events = {slip_event(),
                           {{"hold", i18n("holds")}, i18n("The foot stops slipping.")},
                           {{"leave", i18n("leaves")}, i18n("The top parts from the wall.")},
                           {{"touch", i18n("touches")}, i18n("The top meets the wall again.")},
                           {{"land", i18n("lands")}, i18n("The ladder lies flat. The run ends there.")}},
                .readouts = {"angle", "top_z"},
                .plotted = {"angle", "wall_force", "normal", "friction"},
                .map = {"angle", "mu", "start_regime"},
                .of_the_start = {"angle"},
                .run = start<LadderRun>,
            }};
}

}  // namespace spinlab::ladder
