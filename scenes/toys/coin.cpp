// A thin disc on its rim. It is a convex body on a floor; see kit/convex_body.hpp.

#include "scenes/kit/convex_body.hpp"
#include "scenes/kit/props.hpp"
#include "scenes/kit/sign_changes.hpp"

namespace spinlab::coin {
namespace {
using namespace kit;

/// In degrees. A flat disc has no lowest point, and near that its contact races round the rim.
constexpr double flat_lean = 87;

struct Coin final : ConvexBody {
    explicit Coin(const Settings& settings)
        : ConvexBody(settings, settings["mass"] * square(settings["radius"]) / settings["beta"] * Vector3(0.5, 0.5, 1)),
          radius(settings["radius"]) {
        const double lean = settings["lean"];
        const Vector3 axle(0, cos_degrees(lean), sin_degrees(lean));
        const Vector3 across = Vector3::UnitZ() - axle.z() * axle;
        set_down(settings, {.attitude = {cos_degrees((lean - 90) / 2), sin_degrees((lean - 90) / 2), 0, 0},
                            .spin = settings["spin"] * axle + settings["precession"] * across,
                            .rolls = settings["start"] == 0,
                            .length = radius,
                            .landing = "touch",
                            .last_event = "land"});
    }

    [[nodiscard]] Arm arm(const Vector3& up, const Vector3& up_rate) const override {
        const double per_height = 1 / up.head<2>().norm();
        const Vector3 rising(per_height * up.x(), per_height * up.y(), 0);
        const Vector3 along_rim(-rising.y(), rising.x(), 0);
        return {-radius * rising, -radius * per_height * along_rim.dot(up_rate) * along_rim};
    }
    // Unlike the height of the centre, its square is smooth where the disc lies flat.
    [[nodiscard]] double room_left(const Vector3& up) const override {
        return radius * (up.head<2>().squaredNorm() - least_height);
    }

    double radius;
    double least_height = square(cos_degrees(flat_lean));
};

double lean_of(const State& state) {
    return arctangent(ConvexBody::up(state).z(), ConvexBody::up(state).head<2>().norm());
}

double critical_speed(const Settings& settings) {
    return std::sqrt(settings["g"] * settings["radius"] / (2 + 2 / settings["beta"]));
}

class CoinRun final : public ConvexRun {
public:
    CoinRun(const Settings& settings, const std::stop_token& stop)
        : ConvexRun(settings, std::make_shared<Coin>(settings), stop), radius_(settings["radius"]) {}

    [[nodiscard]] Reading read(double t) const override {
        Reading reading = ConvexRun::read(t);
        reading.cells.emplace_back(lean_of(motion().state_at(t)));
        return reading;
    }

    [[nodiscard]] std::vector<Cell> outcomes() const override {
        return {time_of("land") ? "falls" : "stays_up",
                peak_of(motion(), [](const State& state) { return std::abs(lean_of(state)); }), cell(wobble_period()),
                cell(roll_time()), cell(time_of("land"))};
    }

    [[nodiscard]] std::vector<Prediction> theory() const override {
        const double beta = settings()["beta"];
        const double speed = std::abs(settings()["spin"]) * radius_;
        const double critical = critical_speed(settings());
        const double stiffness = 4 * (1 + beta) * (square(speed) - square(critical));
        const std::optional<double> period = wobble_period();
        const bool is_upright = std::abs(settings()["lean"]) <= 5 && settings()["precession"] == 0;
        const std::string failed = first_failed(
            {{speed < 1.4 * critical, i18n("It is not well above the critical speed of %1 m/s.", {brief(critical, 3)})},
             {!is_upright, i18n("It does not start nearly upright and straight ahead.")},
             {!only_rolls(), i18n("It slips or hops, which makes heat.")},
             {!period, i18n("The run is shorter than one swing.")}});
        return {{i18n("Period of the wobble"),
                 "T = π * [r] * \\sqrt{\\frac{1 + 2 * [β]}{(1 + [β]) * ([v]^2 − [v_c]^2)}}",
                 {{"r", radius_}, {"β", beta}, {"v", speed}, {"v_c", critical}},
                 "s",
                 stiffness > 0 ? 2 * std::numbers::pi * radius_ * std::sqrt((1 + 2 * beta) / stiffness) : 0,
                 period,
                 failed,
                 true},
                energy_kept()};
    }

    [[nodiscard]] Stage stage(int /*viewpoint*/) const override {
        return {.tracks = {floor_track()},
                .landmarks = {{-2 * radius_, -2 * radius_, 0}, {2 * radius_, 2 * radius_, 0}},
                .azimuth = -125,
                .elevation = 26,
                .arrow_share = 0.2,
                .compass = true};
    }

    [[nodiscard]] Picture picture(double t, int /*viewpoint*/) const override {
        const Snapshot now = motion().at(t);
        const Shape disc{wheel_form(settings()["beta"]), Vector3::Zero(), radius_ * Vector3(2, 2, 0.07), Colour::amber};
        Picture picture = body_picture(now, {"coin", i18n("coin")}, {disc});
        const RigidBody& coin = picture.bodies.front();
        const bool moves = coin.velocity.norm() > 1e-11 * radius_ * coin.spin.norm();
        picture.arrows.push_back(
            {Quantity::velocity, "v", coin.centre, moves ? coin.velocity : Vector3::Zero(), Colour::teal});
        return picture;
    }

private:
    [[nodiscard]] std::optional<double> wobble_period() const {
        const auto leaning = [](const State& state) {
            return ConvexBody::up(state).cross(state.u.segment<3>(ConvexBody::wx)).z();
        };
        return sign_changes(motion(), leaning, 1e-8 * motion().structure.velocities.back().size).period();
    }

    double radius_;
};

std::vector<SliderMark> critical_spin(const Settings& settings) {
    return {{critical_speed(settings) / settings["radius"], i18n("critical")}};
}

std::vector<Setting> settings() {
    Setting beta = wheel_beta("beta", 2);
    beta.slider.high = 2;
    beta.marks = [](const Settings&) -> std::vector<SliderMark> { return {{1, i18n("ring")}, {2, i18n("disc")}}; };
    return {
        marked(
            {"spin", i18n("spin"), "ω_0", "rad/s", 9, {0, 40}, spin_limits, i18n("About its own axle, at the start.")},
            critical_spin),
        {"lean",
         i18n("lean"),
         "θ_0",
         "°",
         10,
         {0, 80},
         {-85, 85},
         i18n("The disc's angle from the upright at the start.")},
        {"precession",
         i18n("precession"),
         "Ω_0",
         "rad/s",
         0,
         {-40, 40},
         spin_limits,
         i18n("How fast its axle swings round the vertical at the start.")},
        friction(0.8, 1),
        choice("start", i18n("set down"), {{"rolling", i18n("rolling")}, {"placed", i18n("on the spot")}},
               i18n("Moving so that it does not slip, or with its centre at rest.")),
        beta,
        static_friction(1),
        radius(0.1, {0.01, 0.3}),
        mass(0.2, {0.005, 2}),
        gravity(),
    };
}

std::vector<Preset> presets() {
    return {
        {"curve", i18n("It steers into its lean"),
         i18n("A leaning coin does not fall. It turns toward the low side, and rights itself.")},
        {"fast",
         i18n("Above the critical speed"),
         i18n("Nearly upright and fast enough, it only wobbles."),
         {{"spin", 9}, {"lean", 2}}},
        {"slow",
         i18n("Below the critical speed"),
         i18n("The same small lean now grows, and the coin swerves."),
         {{"spin", 4}, {"lean", 2}}},
        {"still",
         i18n("No spin"),
         i18n("With nothing to steer it, it falls flat. At the last moment its rim slips."),
         {{"spin", 0}, {"lean", 2}}},
        {"placed",
         i18n("Set down spinning"),
         i18n("It skids on the spot, drives off, and then rolls."),
         {{"spin", 30}, {"start", 1}, {"mu", 0.4}},
         1.5},
        {"euler",
         i18n("Euler's disc"),
         i18n("The contact races round, while the centre stands still and the face turns slowly."),
         {{"spin", 0}, {"lean", 70}, {"precession", std::sqrt(4 * 9.81 / (0.1 * cos_degrees(70)))}},
         1.5},
    };
}

}  // namespace

Scene make_scene() {
    std::vector<EventKind> events = ConvexRun::event_kinds({"touch", i18n("touches down")});
    events.push_back({{"land", i18n("lands")}, i18n("It lies within 3° of flat. The run ends there.")});
    return {{
                .name = "coin",
                .title = i18n("Coin"),
                .summary = i18n("A rolling coin steers itself upright, if it is fast enough."),
                .duration = 3,
                .settings = settings(),
                .presets = presets(),
            },
            {
                .columns = joined({ConvexRun::columns(), {{"lean", "rad", i18n("lean θ")}}}),
                .outcomes =
                    {{"fate", "", i18n("the coin"), {{"stays_up", i18n("stays up")}, {"falls", i18n("falls flat")}}},
                     {"largest_lean", "rad", i18n("largest lean")},
                     {"wobble_period", "s", i18n("period of the wobble")},
                     {"roll_time", "s", i18n("rolls from")},
                     {"land_time", "s", i18n("lands at")}},
                .events = std::move(events),
                .readouts = {"speed", "lean"},
                .plotted = {"lean", "speed", "slip"},
                .map = {"spin", "lean", "largest_lean"},
                .of_the_start = {"lean", "spin", "precession"},
                .run = start<CoinRun>,
            }};
}

}  // namespace spinlab::coin
