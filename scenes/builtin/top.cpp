// A rigid body with no torque on it.
//
// Positions: the attitude q. Velocities: ω in the body's own axes, where the inertia I is constant and diagonal. Then
// q' = q (0, ω)/2, and since those axes turn, I ω' = (I ω) × ω.

#include <array>

#include "scenes/kit/kit.hpp"
#include "scenes/kit/sign_changes.hpp"

namespace spinlab::top {
namespace {
using namespace kit;
using std::numbers::pi;

/// L in the axes of a body that is turned about x. What cancels but for rounding is 0, so that a spin that is set along
/// an axis lies exactly on it.
Vector3 in_body_axes(const Vector3& momentum, double tilt) {
    const auto sum = [](double a, double b) { return std::abs(a + b) < 1e-15 * std::abs(a) ? 0 : a + b; };
    const double cosine = cos_degrees(tilt);
    const double sine = sin_degrees(tilt);
    return {momentum.x(), sum(cosine * momentum.y(), sine * momentum.z()),
            sum(cosine * momentum.z(), -sine * momentum.y())};
}

struct Top final : Model {
    explicit Top(const Settings& settings)
        : moments(settings["ix"], settings["iy"], settings["iz"]),
          momentum(settings["lx"], settings["ly"], settings["lz"]),
          start(cos_degrees(settings["tilt"] / 2), sin_degrees(settings["tilt"] / 2), 0, 0),
          start_spin(in_body_axes(momentum, settings["tilt"]).cwiseQuotient(moments)) {
        std::ranges::stable_sort(by_moment, {}, [&](int axis) { return moments[axis]; });
        const auto [least, middle, most] = by_moment;
        weights << std::sqrt(moments[least] * (moments[middle] - moments[least])),
            std::sqrt(moments[most] * (moments[most] - moments[middle]));
        const Vector2 off = off_middle(start_spin);
        const double difference = off.x() - off.y();
        start_factors << (std::abs(difference) < 1e-15 * off.x() ? 0 : difference), off.sum();
    }

    // Energy and L together keep 2 E I_middle − L² = X² − Y², where X and Y are ω about the other two axes times their
    // `weights`. The separatrix, on which a body creeps toward its middle axis for ever, is X = Y.
    [[nodiscard]] Vector2 off_middle(const Vector3& spin) const {
        return weights.cwiseProduct(Vector2(spin[by_moment[0]], spin[by_moment[2]]).cwiseAbs());
    }

    [[nodiscard]] Vector2 drift(const State& state) const override {
        const Vector2 off = off_middle(state.u.head<3>());
        const double size = off.sum();
        return {(off.x() - off.y()) / size - (start_factors.x() / size) * (start_factors.y() / size), 0};
    }

    [[nodiscard]] Structure structure() const override {
        const double rate = typical({momentum.norm() / moments.maxCoeff()});
        Structure layout{.positions = attitude_coordinates(start)};
        for (int i = 0; i < 3; ++i) layout.velocities.push_back({start_spin[i], rate});
        layout.near_separatrix =
            start_factors.y() > 0 && std::abs(start_factors.prod()) < 1e-3 * square(weights.minCoeff() * rate);
        return layout;
    }

    void evaluate(const State& state, Equations& equations) const override {
        const Vector3 spin = state.u.head<3>();
        equations.mass.diagonal().head<3>() = moments;
        equations.force.head<3>() = moments.cwiseProduct(spin).cross(spin);
        equations.position_rate.head<4>() = attitude_rate(state, spin);
    }

    Vector3 moments;
    Vector3 momentum;
    Quaternion start;
    Vector3 start_spin;
    std::array<int, 3> by_moment{0, 1, 2};
    Vector2 weights;
    /// X − Y and X + Y.
    Vector2 start_factors;
};

class TopRun final : public ModelRun {
public:
    TopRun(const Settings& settings, const std::stop_token& stop)
        : ModelRun(settings, {std::make_shared<Top>(settings)}, stop), top_(model<Top>()) {}

    [[nodiscard]] Reading read(double t) const override {
        const State now = motion().state_at(t);
        const Quaternion attitude = attitude_of(now);
        const Vector3 spin = now.u.head<3>();
        Reading reading{.energy = {.rotational = energy(now)}};
        append(reading.cells, attitude);
        append(reading.cells, attitude * spin);
        append(reading.cells, spin);
        append(reading.cells, attitude * Vector3::UnitZ());
        append(reading.cells, momentum(now));
        return reading;
    }

    [[nodiscard]] std::vector<Cell> outcomes() const override {
        const SignChanges flips = reversals(spin_axis());
        return {flips.count > 0 ? "tumbling" : "steady", static_cast<double>(flips.count),
                flips.count > 0 ? Cell(flips.times.front()) : Cell()};
    }

    [[nodiscard]] std::vector<Prediction> theory() const override {
        const Vector3& moments = top_.moments;
        const Vector3 spin = motion().state_at(0).u.head<3>();
        const State last = motion().state_at(end());
        const double stiffness = (moments.z() - moments.x()) * (moments.z() - moments.y());
        const auto period = reversals(Vector3::UnitX()).period();
        // Since E and L are constant, ω_z² swings through this over `stiffness`, and the period changes with it.
        const double swing = std::abs((moments.y() - moments.x()) / moments.z() *
                                      moments.dot(((moments.z() - moments.array()) * spin.array().square()).matrix()));
        const Terms terms{{"I_x", moments.x()},       {"I_y", moments.y()},       {"I_z", moments.z()},
                          {"ω_x", spin.x()},          {"ω_y", spin.y()},          {"ω_z", spin.z()},
                          {"L_x", top_.momentum.x()}, {"L_y", top_.momentum.y()}, {"L_z", top_.momentum.z()}};
        return {
            {i18n("Period of a small wobble"),
             "T ≈ \\frac{2π}{|[ω_z]|} * \\sqrt{\\frac{[I_x] * [I_y]}{([I_z] − [I_x]) * ([I_z] − [I_y])}}", terms, "s",
             stiffness > 0 && spin.z() != 0
                 ? 2 * pi / std::abs(spin.z()) * std::sqrt(moments.x() * moments.y() / stiffness)
                 : 0,
             period,
             first_failed(
                 {{stiffness < 0, i18n("I_z is the middle moment, so a wobble grows until the body flips.")},
                  {stiffness == 0, i18n("I_z equals another moment, so nothing turns a wobble back.")},
                  {spin.head<2>().norm() > 0.4 * std::abs(spin.z()) || swing > 0.2 * stiffness * square(spin.z()),
                   i18n("The wobble is not small.")},
                  {!period, i18n("The run does not hold a whole wobble.")}}),
             true},
            {i18n("Energy at the end, from the start"),
             "E = \\frac{[I_x] * [ω_x]^2 + [I_y] * [ω_y]^2 + [I_z] * [ω_z]^2}{2}", terms, "J",
             moments.dot(spin.cwiseAbs2()) / 2, energy(last)},
            {i18n("Angular momentum at the end, from the start"), "L = \\sqrt{[L_x]^2 + [L_y]^2 + [L_z]^2}", terms,
             "kg m²/s", top_.momentum.norm(), momentum(last).norm()}};
    }

    [[nodiscard]] Stage stage(int /*viewpoint*/) const override {
        Stage stage{.ground = std::nullopt,
                    .tracks = {track(
                        motion(), {},
                        [](const State& state, double) { return Vector3(attitude_of(state) * Vector3::UnitZ()); })},
                    .azimuth = -65,
                    .elevation = 18,
                    .arrow_share = 0.36};
        for (int axis = 0; axis < 3; ++axis)
            stage.landmarks.insert(stage.landmarks.end(), {Vector3::Unit(axis), -Vector3::Unit(axis)});
        return stage;
    }

    [[nodiscard]] Picture picture(double t, int /*viewpoint*/) const override {
        const Snapshot now = motion().at(t);
        const Quaternion attitude = attitude_of(now);
        Picture picture{.shapes = {{Form::die, Vector3::Zero(), sides(), Colour::amber, attitude}},
                        .arrows = {{Quantity::angular_momentum, "L", Vector3::Zero(), momentum(now), Colour::purple},
                                   {Quantity::spin, "ω", Vector3::Zero(), attitude * now.u.head<3>(), Colour::black}}};
        const Eigen::Matrix3d axes = attitude.toRotationMatrix();
        picture.shapes.front().body = 0;
        picture.bodies = {{.label = i18n("body"),
                           .colour = Colour::amber,
                           .inertia = axes * top_.moments.asDiagonal() * axes.transpose(),
                           .spin = axes * now.u.head<3>(),
                           .angular_acceleration = axes * now.acceleration.head<3>()}};
        picture.bodies.front().name = "body";
        picture.pivots = {{Vector3::Zero(), i18n("its centre")}};
        for (int axis = 0; axis < 3; ++axis) {
            const Vector3 tip = attitude * Vector3::Unit(axis) * (axis == 2 ? 1 : 0.85);
            const Colour colour = axis == 2 ? Colour::teal : Colour::grey;
            picture.lines.push_back({{Vector3::Zero(), tip}, colour, false, axis == 2 ? 0.8 : 0.5});
            picture.labels.push_back({tip, std::string(1, "xyz"[axis]), colour, tip});
        }
        picture.shapes.push_back({Form::sphere, attitude * Vector3::UnitZ(), Vector3::Constant(0.09), Colour::teal});
        return picture;
    }

private:
    [[nodiscard]] double energy(const State& state) const {
        return top_.moments.dot(state.u.head<3>().cwiseAbs2()) / 2;
    }
    [[nodiscard]] Vector3 momentum(const State& state) const {
        return attitude_of(state) * top_.moments.cwiseProduct(state.u.head<3>());
    }

    /// The principal axis that lies nearest to L at the start. Where two moments are equal, so is every axis in their
    /// plane. Of two that are equally near, the middle one counts.
    [[nodiscard]] Vector3 spin_axis() const {
        const Vector3 own = top_.moments.cwiseProduct(top_.start_spin);
        Vector3 nearest = Vector3::Zero();
        for (const int axis : {top_.by_moment[1], top_.by_moment[0], top_.by_moment[2]}) {
            const Vector3 along = (top_.moments.array() == top_.moments[axis]).select(own, 0);
            if (along.norm() > (1 + 1e-12) * nearest.norm()) nearest = along;
        }
        return nearest.normalized();
    }

    /// When a principal axis passes at right angles to L.
    [[nodiscard]] SignChanges reversals(const Vector3& axis) const {
        return sign_changes(
            motion(), [&](const State& state) { return state.u.head<3>().dot(axis); },
            1e-9 * motion().structure.velocities.front().size);
    }

    /// A box has I_x = m (b² + c²)/12, so a² goes as I_y + I_z − I_x.
    [[nodiscard]] Vector3 sides() const {
        const Vector3 squares = (top_.moments.sum() - 2 * top_.moments.array()).max(0);
        return (1.45 * (squares / squares.sum()).cwiseSqrt()).cwiseMax(0.02);
    }

    const Top& top_;
};

std::vector<Setting> settings() {
    const auto moment = [](const std::string& name, const char* symbol, double initial) -> Setting {
        return {name,          i18n("moment about %1", {name.substr(1)}), symbol, "kg m²", initial, {0.5, 10},
                {1e-12, 1e12}, i18n("A principal moment of inertia.")};
    };
    const auto momentum = [](const std::string& name, const char* symbol, double initial) -> Setting {
        return {name,          i18n("momentum along %1", {name.substr(1)}), symbol, "kg m²/s", initial, {-25, 25},
                {-1e12, 1e12}, i18n("The angular momentum, in world axes.")};
    };
    return {moment("ix", "I_x", 3),
            moment("iy", "I_y", 5),
            moment("iz", "I_z", 4),
            {"tilt",
             i18n("tilt"),
             "θ",
             "°",
             5.4,
             {0, 90},
             {-360, 360},
             i18n("How far the body is turned about x at the start.")},
            momentum("lz", "L_z", 12),
            under_more(momentum("lx", "L_x", 0)),
            under_more(momentum("ly", "L_y", 0))};
}

std::vector<Preset> presets() {
    return {
        {"tumbling", i18n("Tumbling (3, 5, 4)"),
         i18n("Spun about its middle moment, the body flips over again and again, while L never moves.")},
        {"steady",
         i18n("Steady (3, 4, 5)"),
         i18n("Spun about its largest moment, the same body only wobbles."),
         {{"iy", 4}, {"iz", 5}}},
        {"slab_long",
         i18n("1 : 4 : 9 slab, about its length"),
         i18n("This is the smallest moment, and the spin is steady."),
         {{"ix", 9.7}, {"iy", 8.2}, {"iz", 1.7}, {"lz", 5}}},
        {"slab_middle",
         i18n("1 : 4 : 9 slab, about its width"),
         i18n("This is the middle moment: a book that is thrown like this flips in the air."),
         {{"ix", 1.7}, {"iy", 9.7}, {"iz", 8.2}, {"lz", 20}}},
        {"slab_flat",
         i18n("1 : 4 : 9 slab, flat"),
         i18n("This is the largest moment, and the spin is steady."),
         {{"ix", 1.7}, {"iy", 8.2}, {"iz", 9.7}, {"lz", 20}}},
        {"two_turns",
         i18n("A quaternion needs two turns"),
         i18n("The cube is back after every second. Watch q_w: it is back only after two."),
         {{"ix", 1}, {"iy", 1}, {"iz", 1}, {"lz", 2 * pi}, {"tilt", 0}},
         4},
    };
}

std::optional<Refusal> check(const Settings& settings) {
    const double sum = settings["ix"] + settings["iy"] + settings["iz"];
    for (const std::string_view name : {"ix", "iy", "iz"}) {
        // The slack lets a flat plate through whose decimals do not add up exactly.
        if (2 * settings[name] <= sum * (1 + 1e-15)) continue;
        return Refusal{
            name, i18n("no body has one moment larger than the other two together: %1 is %2, and they add up to %3",
                       {name, brief(settings[name], 12), brief(sum - settings[name], 12)})};
    }
    constexpr double fastest = 1e6;
    const Top top(settings);
    if (top.momentum.norm() <= fastest * top.moments.minCoeff()) return std::nullopt;
    return Refusal{"lz", i18n("L over the smallest moment may be at most %1 rad/s", {brief(fastest)})};
}

}  // namespace

Scene make_scene() {
    return {
        {
            .name = "top",
            .title = i18n("Top"),
            .summary = i18n("A free body spins steadily about two of its axes, and tumbles about the third."),
            .duration = 16,
            .settings = settings(),
            .presets = presets(),
            .check = check,
        },
        {
            .columns =
                joined({attitude_columns(), spin_columns(), vector_columns("body_w", "rad/s", i18n("ω along body %1")),
                        vector_columns("tip_", "", i18n("tip of the z axis: %1")),
                        vector_columns("l", "kg m²/s", i18n("angular momentum L_%1"))}),
            .outcomes = {{"motion", "", i18n("motion"), {{"steady", i18n("steady")}, {"tumbling", i18n("tumbling")}}},
                         {"flips", "", i18n("flips"), {}, true},
                         {"first_flip", "s", i18n("first flip at")}},
            .readouts = {"body_wx", "body_wy", "body_wz"},
            .plotted = {"body_wx", "body_wy", "body_wz"},
            .map = {"ix", "iz", "motion"},
            .of_the_start = {"tilt", "lx", "ly", "lz"},
            .run = start<TopRun>,
        }};
}

}  // namespace spinlab::top
