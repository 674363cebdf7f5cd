// A ball inside a bowl, a cone or a tube. Its mechanics are in bowl_model.hpp.

#include "engine/motion/attitude.hpp"
#include "scenes/kit/props.hpp"
#include "scenes/kit/sign_changes.hpp"
#include "scenes/toys/bowl_model.hpp"

namespace spinlab::bowl {
namespace {
using namespace kit;
using std::numbers::pi;

class BowlRun final : public ModelRun {
public:
    BowlRun(const Settings& settings, const std::stop_token& stop)
        : ModelRun(settings, {std::make_shared<BallInBowl>(settings)}, stop),
          ball_(model<BallInBowl>()),
          attitude_(motion(), Attitude::spin_from(BallInBowl::spin)) {}

    [[nodiscard]] Reading read(double t) const override {
        const Snapshot now = motion().at(t);
        const TouchingBody body = touching(now);
        std::vector<Cell> cells;
        append(cells, body, attitude_.at(t));
        cells.emplace_back(body.spin.dot(body.normal));
        return {std::move(cells),
                {ball_.mass * body.velocity.squaredNorm() / 2, ball_.inertia * body.spin.squaredNorm() / 2,
                 ball_.mass * ball_.g * body.centre.z(), now.heat, now.work}};
    }

    [[nodiscard]] std::vector<Cell> outcomes() const override {
        std::string_view fate = time_of("slip") ? "slips" : "rolls";
        if (time_of("leave")) fate = "falls_off";
        if (time_of("bottom")) fate = "bottom";
        return {fate, -peak_of(motion(), [](const State& state) { return -state.q[2]; }),
                peak_of(motion(), [](const State& state) { return state.q[2]; }), cell(swing_period())};
    }

    [[nodiscard]] std::vector<Prediction> theory() const override {
        const double beta = settings()["beta"];
        const double speed = std::abs(settings()["v0y"]);
        const double free = ball_.size - ball_.radius;
        const std::optional<double> period = swing_period();
        const std::string failed = first_failed({{roll_time() != 0.0, i18n("The ball does not roll throughout.")},
                                                 {!period, i18n("The run is shorter than one swing.")}});
        const Terms terms{{"R", ball_.size}, {"r", ball_.radius}, {"β", beta}, {"g", ball_.g}, {"v_y", speed}};
        std::vector<Prediction> predictions{first_normal_force()};
        if (ball_.vessel == Vessel::tube) {
            predictions.push_back({i18n("Period of the swing up and down"),
                                   "T = \\sqrt{1 + [β]} * \\frac{2π * ([R] − [r])}{[v_y]}", terms, "s",
                                   speed > 0 ? std::sqrt(1 + beta) * 2 * pi * free / speed : 0, period, failed});
        } else if (ball_.vessel == Vessel::bowl) {
            const bool is_small = settings()["x0"] < free / 2 && settings()["v0_down"] == 0 && speed == 0;
            // It is lowest twice in each swing.
            predictions.push_back({i18n("Period of a small swing"),
                                   "T = 2π * \\sqrt{\\frac{([R] − [r]) * (1 + [β])}{[g] * [β]}}", terms, "s",
                                   ball_.g > 0 ? 2 * pi * std::sqrt(free * (1 + beta) / (ball_.g * beta)) : 0,
                                   period ? std::optional(2 * *period) : std::nullopt,
                                   is_small ? failed : i18n("It is not let go from rest near the bottom."), true});
        }
        return predictions;
    }

    [[nodiscard]] Stage stage(int /*viewpoint*/) const override {
        Stage stage{
            .ground = std::nullopt,
            .tracks = {track(motion(), "ball", [&](const State& state, double) { return ball_.contact(state); })},
            .azimuth = -70,
            .elevation = ball_.vessel == Vessel::tube ? 16.0 : 42.0,
            .arrow_share = 0.2};
        Eigen::AlignedBox3d reach;
        for (const TrackPoint& point : stage.tracks.front()) reach.extend(point.at);
        add_vessel(stage, reach.min().z() - 2 * ball_.radius, reach.max().z() + 2 * ball_.radius);
        return stage;
    }

    [[nodiscard]] Picture picture(double t, int /*viewpoint*/) const override {
        const Snapshot now = motion().at(t);
        const TouchingBody body = touching(now);
        Picture picture{.gauges = {gauge(i18n("friction"), motion().structure.frictions.front(), now, 0)},
                        .pivots = {{Vector3::Zero(), i18n("the vessel's axis")}}};
        add_body(picture, body, ball_portrait(body, settings(), attitude_.at(t), now.t));
        picture.arrows.push_back({Quantity::velocity, "v", body.centre, body.velocity, Colour::teal});
        return picture;
    }

private:
    [[nodiscard]] TouchingBody touching(const Snapshot& now) const {
        using enum BallInBowl::Row;
        const BallInBowl::Wall wall = ball_.wall(now);
        return {.centre = now.q.head<3>(),
                .velocity = now.u.head<3>(),
                .acceleration = now.acceleration.head<3>(),
                .spin = now.u.segment<3>(BallInBowl::spin),
                .angular_acceleration = now.acceleration.segment<3>(BallInBowl::spin),
                .arm = -ball_.radius * wall.normal,
                .normal = wall.normal,
                .normal_force = now.force[normal],
                .friction = now.force[first_slip] * wall.first + now.force[second_slip] * wall.second,
                .slip = now.rate[first_slip] * wall.first + now.rate[second_slip] * wall.second,
                .regime = motion().regime("ball", now.mode)};
    }

    [[nodiscard]] std::optional<double> swing_period() const {
        const double noise = 1e-6 * motion().structure.velocities.front().size;
        return sign_changes(
                   motion(), [](const State& state) { return state.u[2]; }, noise)
            .period();
    }

    /// A cone and a tube bend only the level part of the velocity.
    [[nodiscard]] Prediction first_normal_force() const {
        const Snapshot first = motion().at(0);
        const Vector3 normal = ball_.wall(first).normal;
        const bool is_bowl = ball_.vessel == Vessel::bowl;
        const double speed = is_bowl ? first.u.head<3>().norm() : std::abs(settings()["v0y"]);
        const double curve = is_bowl ? ball_.size - ball_.radius : first.q[0] / ball_.rise.y();
        return {i18n("Normal force at the start"),
                "N = [m] * ([g] * [cos α] + \\frac{[v]^2}{[ρ]})",
                {{"m", ball_.mass}, {"g", ball_.g}, {"cos α", normal.z()}, {"v", speed}, {"ρ", curve}},
                "N",
                ball_.mass * (ball_.g * normal.z() + (curve > 0 ? square(speed) / curve : 0)),
                first.force[BallInBowl::normal],
                first_failed({{end() == 0, i18n("The ball starts in the tip of the cone.")}})};
    }

    /// The vessel is drawn as glass, with hoops, and as far as the ball goes.
    void add_vessel(Stage& stage, double low, double high) const {
        std::vector<Vector2> wall{{ball_.size, low}, {ball_.size, high}};
        if (ball_.vessel == Vessel::cone) {
            const Vector2 rim(high * ball_.rise.x() / ball_.rise.y(), high);
            wall = {Vector2::Zero(), 1.1 * rim};
        } else if (ball_.vessel == Vessel::bowl) {
            wall = sphere_up_to(arccosine(std::clamp(1 - high / ball_.size, -1.0, 0.35)));
            for (Vector2& corner : wall) corner = ball_.size * (2 * corner + Vector2::UnitY());
        }
        // Listed from the rim down, the wall faces inward, so its near side is cut away.
        stage.shapes = {{.form = Form::turned,
                         .colour = Colour::steel,
                         .casts_shadow = false,
                         .translucent = true,
                         .corners = {wall.rbegin(), wall.rend()}}};
        constexpr int hoops = 4;
        for (int i = 0; i <= hoops; ++i) {
            const Vector2 corner = wall.size() == 2 ? Vector2(wall[0] + (wall[1] - wall[0]) * i / hoops)
                                                    : wall[(wall.size() - 1) * i / hoops];
            if (corner.x() > 1e-9 * ball_.radius)
                stage.lines.push_back(hoop({0, 0, corner.y()}, corner.x(), Colour::grey, i == hoops ? 0.45 : 0.15));
        }
    }

    const BallInBowl& ball_;
    Attitude attitude_;
};

/// The speed at which it keeps its height.
std::vector<SliderMark> circling_speed(const Settings& settings) {
    const auto vessel = static_cast<Vessel>(settings["shape"]);
    const double x0 = settings["x0"];
    const double tangent = vessel == Vessel::cone
                               ? sin_degrees(settings["slope"]) / cos_degrees(settings["slope"])
                               : x0 / std::sqrt(square(settings["size"] - settings["radius"]) - square(x0));
    if (vessel == Vessel::tube || !std::isfinite(tangent)) return {};
    return {{std::sqrt(settings["g"] * x0 * tangent / (1 + 1 / settings["beta"])), i18n("circles")}};
}

std::vector<Setting> settings() {
    return {
        choice("shape", i18n("vessel"), {{"bowl", i18n("bowl")}, {"cone", i18n("cone")}, {"tube", i18n("tube")}},
               i18n("The inside of a sphere, of a cone, or of an upright cylinder.")),
        marked({"v0y",
                i18n("speed round the axis"),
                "v_y",
                "m/s",
                0.8,
                {0, 4},
                speed_limits,
                i18n("The level velocity at the start.")},
               circling_speed),
        {"v0_down",
         i18n("speed down the wall"),
         "v_d",
         "m/s",
         0,
         {-4, 4},
         speed_limits,
         i18n("The velocity straight down the wall at the start.")},
        friction(0.8, 2),
        ball_beta(),
        {"x0",
         i18n("start"),
         "x_0",
         "m",
         0.3,
         {0.05, 0.6},
         {0, length_limits.high},
         i18n("The centre's distance from the axis at the start. In the tube, the ball starts against the wall.")},
        {"size",
         i18n("vessel's radius"),
         "R",
         "m",
         0.4,
         {0.1, 0.8},
         length_limits,
         i18n("Of the bowl or the tube."),
         true},
        {"slope",
         i18n("cone's slope"),
         "α",
         "°",
         30,
         {10, 70},
         {1, 89},
         i18n("The angle at which the cone's wall rises."),
         true},
        static_friction(2),
        radius(0.04, {0.01, 0.08}),
        mass(0.1, {0.02, 2}),
        gravity(),
    };
}

std::vector<Preset> presets() {
    return {
        {"rosette", i18n("A rosette"), i18n("The ball swings between two heights, and its oval creeps round.")},
        {"swing",
         i18n("To and fro"),
         i18n("It swings more slowly than a pendulum, since it has to spin up as well."),
         {{"v0y", 0}, {"x0", 0.15}}},
        {"slippery",
         i18n("A slippery bowl"),
         i18n("It slips on the steep wall and loses height. Later it rolls and slips by turns."),
         {{"mu", 0.08}, {"x0", 0.34}, {"v0y", 0.5}}},
        {"fall",
         i18n("Too slow for the loop"),
         i18n("Above the middle, the wall stops pushing and the ball falls off."),
         {{"v0y", 0.3}, {"v0_down", 2.4}, {"mu", 2}},
         2},
        {"cone",
         i18n("In a funnel"),
         i18n("With no loss it never reaches the tip. It speeds up as it sinks, and climbs again."),
         {{"shape", 1}, {"v0y", 0.7}}},
        {"golf",
         i18n("The golf ball that comes back"),
         i18n("It does not spiral down the tube. It sinks, turns and rises to where it began."),
         {{"shape", 2}, {"size", 0.2}, {"v0y", 2.2}, {"v0_down", 0.3}, {"mu", 1}},
         1.7},
    };
}

std::optional<Refusal> check(const Settings& settings) {
    const auto vessel = static_cast<Vessel>(settings["shape"]);
    const double free = settings["size"] - settings["radius"];
    if (vessel != Vessel::cone && !(free > 0)) {
        return Refusal{"radius", i18n("the ball (radius %1 m) does not fit into its vessel (size %2 m)",
                                      {brief(settings["radius"], 15), brief(settings["size"], 15)})};
    }
    // The ball's height would be lost in the rounding of the vessel's.
    if (vessel == Vessel::bowl && settings["radius"] < settings["size"] / 1000)
        return Refusal{"radius", i18n("radius must be at least a thousandth of the bowl's size (%1 m)",
                                      {brief(settings["size"], 15)})};
    if (vessel != Vessel::bowl || settings["x0"] <= free) return std::nullopt;
    return Refusal{"x0", i18n("x0 (%1 m) is outside the bowl, in which the centre stays within %2 m of the axis",
                              {brief(settings["x0"], 15), brief(free, 15)})};
}

}  // namespace

Scene make_scene() {
    return {{
                .name = "bowl",
                .title = i18n("Bowl"),
                .summary = i18n("A ball rolls inside a bowl, a cone or a tube, and does not spiral down."),
                .duration = 4,
                .settings = settings(),
                .presets = presets(),
                .check = check,
            },
            {
                .columns = joined({touching_columns(), {{"twist", "rad/s", i18n("spin about the normal")}}}),
                .outcomes = {{"fate",
                              "",
                              i18n("the ball"),
                              {{"rolls", i18n("only rolls")},
                               {"slips", i18n("slips")},
                               {"falls_off", i18n("falls off")},
                               {"bottom", i18n("reaches the tip")}}},
                             {"lowest", "m", i18n("lowest")},
                             {"highest", "m", i18n("highest")},
                             {"swing_period", "s", i18n("period of its height")}},
                .events = {slip_event(),
                           roll_event(),
                           {{"leave", i18n("leaves")}, i18n("The ball falls off the wall.")},
                           {{"land", i18n("lands")}, i18n("It meets the wall again, and does not bounce.")},
                           {{"bottom", i18n("reaches the tip")},
                            i18n("It has reached the tip of the cone. The run ends there.")}},
                .readouts = {"speed", "z"},
                .plotted = {"z", "speed", "slip"},
                .map = {"v0y", "v0_down", "fate"},
                .of_the_start = {"x0", "v0y", "v0_down"},
                .run = start<BowlRun>,
            }};
}

}  // namespace spinlab::bowl
