// A uniform thin disc on a massless axle that is pivoted at the origin.
//
// Positions: the attitude of a frame whose z axis is the axle but which does not spin with the disc, and the disc's
// angle in it. Velocities: the disc's ω in that frame. The frame turns at w = (ω₁, ω₂, 0), the inertia in it is
// constant, and I ω' = τ + (I ω) × w. Left out of the frame, the fast spin does not shorten the steps.

#include "scenes/kit/kit.hpp"
#include "scenes/kit/props.hpp"
#include "scenes/kit/sign_changes.hpp"

namespace spinlab::gyroscope {
namespace {
using namespace kit;
using std::numbers::pi;

constexpr int disc_angle = 4;

Vector3 frame_spin(const State& state) { return {state.u[0], state.u[1], 0}; }
Vector3 axle(const State& state) { return attitude_of(state) * Vector3::UnitZ(); }
Vector3 axle_rate(const State& state) { return attitude_of(state) * frame_spin(state).cross(Vector3::UnitZ()); }

struct Gyroscope final : Model {
    explicit Gyroscope(const Settings& settings)
        : arm(settings["arm"]),
          radius(settings["radius"]),
          mass(settings["mass"]),
          weight(mass * settings["g"]),
          across(mass * (square(arm) + square(radius) / 4)),
          axial(mass * square(radius) / 2) {
        const double tilt = settings["tilt"];
        const double swing = -settings["precession"] * sin_degrees(tilt);
        const double rate = typical({swing, fall_rate()});
        const double share = share_near_balance(sin_degrees(tilt));
        const double nod_rate = typical({swing / share, fall_rate()}) * share;
        const Quaternion start(cos_degrees(tilt / 2), 0, sin_degrees(tilt / 2), 0);
        layout = {
            .positions = attitude_coordinates(start, share),
            .velocities = {{swing, nod_rate}, {0, nod_rate}, {settings["spin"], typical({settings["spin"], rate})}}};
        layout.positions.push_back({0, 1});

        State first;
        first.q.head<4>() = start.coeffs();
        first.u.head<3>() << swing, 0, settings["spin"];
        start_distance = distance_from_upright(first);
        if (start_distance == 0 || fall_rate() == 0) return;
        start_excess = excess_over_upright(first, start_distance);
        layout.near_separatrix = start_excess.norm() * square(start_distance) < 1e-3;
    }

    [[nodiscard]] double fall_rate() const { return std::sqrt(weight * arm / across); }

    // With λ the `fall_rate` and s = 2 sin(θ/2), the energy is I_p λ² (w²/λ² − s²)/2 more than that of the same spin
    // upright, and L_z is I_p λ (w·z/λ − I ω s²/(2 I_p λ)) more. Both are zero on the separatrix, which leads back to
    // the upright. These are the two brackets, over `size` squared.
    [[nodiscard]] Vector2 excess_over_upright(const State& state, double size) const {
        const Quaternion frame = attitude_of(state);
        const Vector2 turning = state.u.head<2>() / fall_rate() / size;
        const double chord = 2 * (frame.vec().head<2>() / size).norm();
        const Vector2 up = (frame.conjugate() * Vector3::UnitZ()).head<2>() / size;
        return {turning.squaredNorm() - square(chord),
                turning.dot(up) - axial * state.u[2] * square(chord) / (2 * across * fall_rate())};
    }

    [[nodiscard]] double distance_from_upright(const State& state) const {
        return 2 * state.q.head<2>().stableNorm() + state.u.head<2>().stableNorm() / typical({fall_rate()});
    }

    [[nodiscard]] Vector2 drift(const State& state) const override {
        const double distance = distance_from_upright(state);
        return excess_over_upright(state, distance) - start_excess * square(start_distance / distance);
    }

    [[nodiscard]] Structure structure() const override { return layout; }
    [[nodiscard]] Vector3 moments() const { return {across, across, axial}; }

    void evaluate(const State& state, Equations& equations) const override {
        const Vector3 down = attitude_of(state).conjugate() * -Vector3::UnitZ();
        equations.mass.diagonal().head<3>() = moments();
        // Written out, (I ω) × w has exactly no part along the axle.
        equations.force.head<3>() =
            Vector3::UnitZ().cross(arm * weight * down + axial * state.u[2] * frame_spin(state));
        equations.position_rate.head<4>() = attitude_rate(state, frame_spin(state));
        equations.position_rate[disc_angle] = state.u[2];
    }

    double arm;
    double radius;
    double mass;
    double weight;
    /// The moments of inertia about the pivot.
    double across;
    double axial;
    Structure layout;
    double start_distance = 0;
    Vector2 start_excess = Vector2::Zero();
};

class GyroscopeRun final : public ModelRun {
public:
    GyroscopeRun(const Settings& settings, const std::stop_token& stop)
        : ModelRun(settings, {std::make_shared<Gyroscope>(settings)}, stop),
          top_(model<Gyroscope>()),
          reach_(top_.arm + 1.3 * top_.radius) {}

    [[nodiscard]] Reading read(double t) const override {
        const State now = motion().state_at(t);
        Reading reading{.energy = {.rotational = top_.moments().dot(now.u.head<3>().cwiseAbs2()) / 2,
                                   .potential = top_.weight * top_.arm * (1 + axle(now).z())}};
        append(reading.cells, axle(now));
        append(reading.cells, disc_attitude(now));
        append(reading.cells, attitude_of(now) * now.u.head<3>());
        append(reading.cells, momentum(now));
        reading.cells.insert(reading.cells.end(), {tilt(now), cell(precession(now))});
        return reading;
    }

    [[nodiscard]] std::vector<Cell> outcomes() const override {
        const auto turn = half_nod();
        const auto depth =
            turn ? std::optional(std::abs(tilt(motion().state_at(*turn)) - tilt(motion().state_at(0)))) : std::nullopt;
        return {pattern(), cell(mean_precession()), turn ? Cell(2 * *turn) : Cell(), cell(depth)};
    }

    [[nodiscard]] std::vector<Prediction> theory() const override {
        const double spin = settings()["spin"];
        const double start = settings()["precession"];
        const double sine = sin_degrees(settings()["tilt"]);
        const double cosine = cos_degrees(settings()["tilt"]);
        const double along = top_.axial * spin;
        const double torque = top_.weight * top_.arm;
        // How far the axle swings from L, in radians and but for a factor sin θ.
        const double swing = std::max(std::abs(torque / along), std::abs(start)) * top_.across / std::abs(along);
        const std::pair slow(!(swing * (std::abs(cosine) + 0.2) < 0.045 && swing < 0.15),
                             i18n("The spin is not fast enough."));
        const auto turn = half_nod();
        const Terms terms{{"m", top_.mass},  {"g", settings()["g"]}, {"d", top_.arm},
                          {"I", top_.axial}, {"I_p", top_.across},   {"ω", spin},
                          {"Ω_0", start},    {"cos θ", cosine},      {"sin θ", sine}};
        return {
            {i18n("Precession of a fast gyroscope"), "Ω ≈ \\frac{[m] * [g] * [d]}{[I] * [ω]}", terms, "rad/s",
             along != 0 ? torque / along : 0, mean_precession(),
             first_failed(
                 {slow,
                  {sine == 0, i18n("The axle is vertical.")},
                  {std::abs(start * along) > 4 * torque, i18n("It is launched much faster than it precesses.")},
                  {!mean_precession(), i18n("The run is too short.")}}),
             true},
            {i18n("Period of its nodding"), "T ≈ \\frac{2π * [I_p]}{[I] * |[ω]|}", terms, "s",
             along != 0 ? 2 * pi * top_.across / std::abs(along) : 0, turn ? std::optional(2 * *turn) : std::nullopt,
             first_failed({slow, {!turn, i18n("It does not nod.")}}), true},
            {i18n("Vertical angular momentum at the end"), "L_z = [I] * [ω] * [cos θ] + [I_p] * [Ω_0] * ([sin θ])^2",
             terms, "kg m²/s", along * cosine + top_.across * start * square(sine),
             momentum(motion().state_at(end())).z()}};
    }

    [[nodiscard]] Stage stage(int /*viewpoint*/) const override {
        const auto tip = [&](const State& state, double) { return Vector3(reach_ * axle(state)); };
        Stage stage{.tracks = {track(motion(), {}, tip)}, .azimuth = -115, .elevation = 20, .arrow_share = 0.36};
        double depth = 0.5 * reach_;
        for (const TrackPoint& point : stage.tracks.front()) depth = std::max(depth, 0.6 * reach_ - point.at.z());
        stage.ground = Ground{{0, 0, -depth}};
        stage.shapes = {
            {Form::cylinder, {0, 0, -depth / 2}, {0.05 * reach_, 0.05 * reach_, depth}, Colour::steel},
            {Form::cylinder, {0, 0, 0.02 * reach_ - depth}, Vector3(0.5, 0.5, 0.04) * reach_, Colour::steel},
            {Form::sphere, Vector3::Zero(), Vector3::Constant(0.1 * reach_), Colour::grey}};
        return stage;
    }

    [[nodiscard]] Picture picture(double t, int /*viewpoint*/) const override {
        const Snapshot now = motion().at(t);
        const Vector3 centre = top_.arm * axle(now);
        const Vector3 weight(0, 0, -top_.weight);
        const Vector3 turning = frame_spin(now);
        const Vector3 acceleration =
            top_.arm * (attitude_of(now) * (now.acceleration.head<3>().cross(Vector3::UnitZ()) +
                                            turning.cross(turning.cross(Vector3::UnitZ()))));
        // At the tip, it shows which way L is being moved.
        const Arrow torque{Quantity::torque, "τ", reach_ * axle(now), centre.cross(weight), Colour::red};
        const Eigen::Matrix3d axes = attitude_of(now).toRotationMatrix();
        const Vector3 moments = top_.axial * Vector3(0.5, 0.5, 1);
        RigidBody wheel{
            i18n("wheel"),
            Colour::amber,
            top_.mass,
            axes * moments.asDiagonal() * axes.transpose(),
            centre,
            top_.arm * axle_rate(now),
            acceleration,
            axes * now.u.head<3>(),
            axes * (now.acceleration.head<3>() + turning.cross(now.u.head<3>())),
            {{Quantity::force, "mg", centre, weight, load_colour::weight},
             {Quantity::force, "F", Vector3::Zero(), top_.mass * acceleration - weight, load_colour::joint}}};
        wheel.name = "wheel";
        Picture picture{
            .shapes = {showing(0, {Form::wheel, centre, Vector3(2, 2, 0.1) * top_.radius, Colour::amber,
                                   disc_attitude(now)}),
                       {Form::cylinder, reach_ / 2 * axle(now), Vector3(0.035, 0.035, 1) * reach_, Colour::grey,
                        attitude_of(now)}},
            .arrows = {{Quantity::angular_momentum, "L", Vector3::Zero(), momentum(now), Colour::purple}, torque},
            .bodies = {wheel},
            .pivots = {{Vector3::Zero(), i18n("the pivot")}}};
        mark_angle_from_line(picture, "θ", Vector3::Zero(), Vector3::UnitZ(), axle(now), 0.3 * reach_);
        return picture;
    }

private:
    [[nodiscard]] static Quaternion disc_attitude(const State& state) {
        return attitude_of(state) * turn_by(state.q[disc_angle] * Vector3::UnitZ());
    }
    [[nodiscard]] Vector3 momentum(const State& state) const {
        return attitude_of(state) * top_.moments().cwiseProduct(state.u.head<3>());
    }
    [[nodiscard]] static double tilt(const State& state) {
        return arctangent(axle(state).head<2>().norm(), axle(state).z());
    }

    /// The axle's rate about z, unless it is vertical.
    [[nodiscard]] std::optional<double> precession(const State& state) const {
        const double out = axle(state).head<2>().stableNorm();
        if (!(out > 1e-7 * motion().structure.positions.front().size)) return std::nullopt;
        return cross(axle(state).head<2>() / out, axle_rate(state).head<2>()) / out;
    }

    /// How fast the tip rises, over the sine of the first tilt, so that a nod near the vertical counts as much as any.
    [[nodiscard]] double rise(const State& state) const {
        return (axle_rate(state) / motion().structure.positions.front().size).z();
    }

    /// It starts at one end of its nod. This is when it reaches the other.
    [[nodiscard]] std::optional<double> half_nod() const {
        const auto times = sign_changes(
                               motion(), [this](const State& state) { return rise(state); }, stillness())
                               .times;
        return times.empty() ? std::nullopt : std::optional(times.front());
    }
    [[nodiscard]] double stillness() const { return 1e-10 * motion().structure.velocities.front().size; }
    [[nodiscard]] bool is_steady() const {
        return !half_nod() && std::abs(rise(motion().state_at(end()))) <= stillness();
    }

    /// An axle that passes through the vertical has none: it might as well have gone round either side.
    [[nodiscard]] std::optional<double> mean_precession() const {
        if (is_steady()) return precession(motion().state_at(0));
        const auto turn = half_nod();
        if (!turn || !precession(motion().state_at(*turn))) return std::nullopt;
        const auto heading = [&](double t) { return Vector2(axle(motion().state_at(t)).head<2>().stableNormalized()); };
        // The axle goes far less than half way round in one step.
        const StepRecord& steps = motion().steps;
        double angle = 0;
        for (std::size_t i = 0; i < steps.size() && steps[i].start < *turn; ++i) {
            const Vector2 from = heading(steps[i].start);
            const Vector2 to = heading(i + 1 < steps.size() ? std::min(steps[i + 1].start, *turn) : *turn);
            angle += arctangent(cross(from, to), from.dot(to));
        }
        return angle / *turn;
    }

    /// At the ends of a nod the tip moves only round the vertical. It draws a cusp if it all but stops at one, and goes
    /// back on itself if it moves opposite ways at the two.
    [[nodiscard]] Cell pattern() const {
        if (is_steady()) return "steady";
        const auto turn = half_nod();
        if (!turn) return {};
        const State one = motion().state_at(0);
        const State other = motion().state_at(*turn);
        const auto [slow, fast] = std::minmax({frame_spin(one).stableNorm(), frame_spin(other).stableNorm()});
        if (slow < 1e-3 * fast) return precession(other) ? "cusps" : "swings";
        return precession(one).value_or(0) * precession(other).value_or(0) < 0 ? "loops" : "waves";
    }

    const Gyroscope& top_;
    /// To the axle's tip.
    double reach_;
};

/// The slow root of I ω Ω − I_p Ω² cos θ = m g d, for a mark on the slider. Not a number if there is none.
double steady_precession(const Settings& settings) {
    const Gyroscope top(settings);
    const double along = top.axial * settings["spin"];
    const double torque = top.weight * top.arm;
    return 2 * torque /
           (along +
            std::copysign(std::sqrt(square(along) - 4 * top.across * torque * cos_degrees(settings["tilt"])), along));
}

std::vector<SliderMark> sleeping_spin(const Settings& settings) {
    const Gyroscope top(settings);
    return {{2 * std::sqrt(top.across * top.weight * top.arm) / top.axial, i18n("can sleep")}};
}

std::vector<Setting> settings() {
    return {
        marked({"spin", i18n("spin"), "ω", "rad/s", 75, {0, 150}, spin_limits, i18n("The disc's ω along the axle.")},
               sleeping_spin),
        marked({"precession",
                i18n("launch about z"),
                "Ω_0",
                "rad/s",
                0,
                {-5, 8},
                spin_limits,
                i18n("The axle's rate about the vertical at the start.")},
               [](const Settings& now) -> std::vector<SliderMark> {
                   return {{0, i18n("cusps")}, {steady_precession(now), i18n("steady")}};
               }),
        {"tilt",
         i18n("tilt"),
         "θ",
         "°",
         65,
         {0, 120},
         {-180, 180},
         i18n("The axle's angle from +z toward +x at the start.")},
        {"arm", i18n("arm"), "d", "m", 0.15, {0, 0.3}, {0, length_limits.high}, i18n("From the pivot to the disc.")},
        radius(0.15, {0.05, 0.3}),
        mass(1, {0.1, 5}),
        gravity(),
    };
}

std::vector<Preset> presets() {
    return {
        {"cusps", i18n("Let go: cusps"),
         i18n("It starts to fall, swerves sideways, and comes back up to a stop, again and again.")},
        {"loops",
         i18n("Pushed backward: loops"),
         i18n("At the top of each nod the tip moves against the precession."),
         {{"precession", -2.5}}},
        {"waves",
         i18n("Pushed forward: waves"),
         i18n("The tip never stops or turns back, and it nods less."),
         {{"precession", 0.7}}},
        // Level, the steady rate is exactly m g d / (I ω).
        {"steady",
         i18n("Steady precession"),
         i18n("The torque is always at right angles to L, and turns it without tipping it."),
         {{"tilt", 90}, {"precession", 1.744}}},
        {"sleeping",
         i18n("A sleeping top"),
         i18n("Spun fast enough, it stays upright although it starts a little off."),
         {{"tilt", 3}}},
        {"waking",
         i18n("Too slow to sleep"),
         i18n("Below the mark on the spin's slider, the same small tilt grows into a deep swoop."),
         {{"tilt", 3}, {"spin", 28}},
         6},
    };
}

}  // namespace

Scene make_scene() {
    return {{
                .name = "gyroscope",
                .title = i18n("Gyroscope"),
                .summary = i18n("A spinning disc on a pivot does not fall. It precesses and nods."),
                .duration = 3.6,
                .settings = settings(),
                .presets = presets(),
            },
            {
                .columns = joined({vector_columns("axis_", "", i18n("axle along %1")),
                                   attitude_columns(),
                                   spin_columns(),
                                   vector_columns("l", "kg m²/s", i18n("angular momentum L_%1")),
                                   {{"tilt", "rad", i18n("tilt θ")}, {"precession", "rad/s", i18n("precession Ω")}}}),
                .outcomes = {{"pattern",
                              "",
                              i18n("the tip draws"),
                              {{"cusps", i18n("cusps")},
                               {"loops", i18n("loops")},
                               {"waves", i18n("waves")},
                               {"steady", i18n("a circle")},
                               {"swings", i18n("a swing")}}},
                             {"mean_precession", "rad/s", i18n("mean precession")},
                             {"nod_period", "s", i18n("period of nodding")},
                             {"nod_depth", "rad", i18n("depth of nodding")}},
                .readouts = {"tilt", "precession", "lz"},
                .plotted = {"tilt", "precession"},
                .map = {"precession", "spin", "pattern"},
                .of_the_start = {"tilt", "spin"},
                .run = start<GyroscopeRun>,
            }};
}

}  // namespace spinlab::gyroscope
