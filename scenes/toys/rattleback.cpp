// The lower half of an ellipsoid, whose principal axes are turned against its own. It is a convex body on a floor; see
// kit/convex_body.hpp.

#include "scenes/kit/convex_body.hpp"
#include "scenes/kit/props.hpp"
#include "scenes/kit/sign_changes.hpp"

namespace spinlab::rattleback {
namespace {
using namespace kit;

enum Viewpoint : std::uint8_t { room, glass };

Vector3 half_axes(const Settings& settings) { return {settings["semi_x"], settings["semi_y"], settings["semi_z"]}; }

struct Rattleback final : ConvexBody {
    explicit Rattleback(const Settings& settings)
        : ConvexBody(settings, {settings["ix"], settings["iy"], settings["iz"]}),
          drop(settings["drop"]),
          depth(settings["semi_z"]) {
        const Quaternion skew = turn_by(radians(settings["skew"]) * Vector3::UnitZ());
        const Eigen::Matrix3d principal = skew.toRotationMatrix();
        squares = principal.transpose() * half_axes(settings).cwiseAbs2().asDiagonal() * principal;
        set_down(settings, {.attitude = turn_by(radians(settings["tilt"]) * Vector3::UnitX()) * skew,
                            .spin = settings["spin"] * Vector3::UnitZ(),
                            .rolls = true,
                            .length = half_axes(settings).maxCoeff(),
                            .last_event = "overturn"});
    }

    // With B the squares of the half axes, the ellipsoid's lowest point is −B n/√(n·B n) from its centre.
    [[nodiscard]] Arm arm(const Vector3& up, const Vector3& up_rate) const override {
        const Vector3 stretched = squares * up;
        const double per_height = 1 / std::sqrt(up.dot(stretched));
        const Vector3 down = -per_height * stretched;
        return {down + drop * Vector3::UnitZ(), per_height * (down * down.dot(up_rate) - squares * up_rate)};
    }
    [[nodiscard]] double room_left(const Vector3& up) const override { return depth * up.z(); }

    double drop;
    double depth;
    Eigen::Matrix3d squares;
};

class RattlebackRun final : public ConvexRun {
public:
    RattlebackRun(const Settings& settings, const std::stop_token& stop)
        : ConvexRun(settings, std::make_shared<Rattleback>(settings), stop, radians(settings["skew"])) {}

    [[nodiscard]] Reading read(double t) const override {
        Reading reading = ConvexRun::read(t);
        const Vector3 up = own_up(motion().state_at(t));
        reading.cells.insert(reading.cells.end(),
                             {arctangent(up.y(), up.z()), arctangent(-up.x(), up.tail<2>().norm())});
        return reading;
    }

    [[nodiscard]] std::vector<Cell> outcomes() const override {
        // The spin ripples while the body rattles, so only a clear turn the other way counts.
        const double noise = typical({0.2 * settings()["spin"], 1e-3 * motion().structure.velocities.back().size});
        const SignChanges turns = sign_changes(
            motion(), [](const State& state) { return ConvexBody::spin(state).z(); }, noise);
        const std::string_view course = turns.count > 0 ? "turns_back" : "keeps_on";
        return {time_of("overturn") ? "overturns" : course, turns.count > 0 ? Cell(turns.times.front()) : Cell(),
                static_cast<double>(turns.count), ConvexBody::spin(motion().state_at(end())).z()};
    }

    [[nodiscard]] std::vector<Prediction> theory() const override {
        const double height = settings()["semi_z"] - settings()["drop"];
        const double curve = square(settings()["semi_y"]) / settings()["semi_z"];
        const double stiffness = body().mass * body().g * (curve - height);
        const double inertia = settings()["ix"] + body().mass * square(height);
        const auto period = sign_changes(
                                motion(), [&](const State& state) { return own_up(state).y(); }, 1e-9)
                                .period();
        const bool is_gentle =
            std::abs(settings()["tilt"]) <= 3 && curve > 1.2 * height && curve < 8 * settings()["semi_z"];
        const std::string failed = first_failed(
            {{settings()["spin"] != 0 || settings()["skew"] != 0, i18n("It spins, or its axes are skewed.")},
             {!is_gentle || !only_rolls(), i18n("It does not rock gently.")},
             {!period, i18n("The run is shorter than one swing.")}});
        return {energy_kept(),
                {i18n("Period of rocking sideways"),
                 "T = 2π * \\sqrt{\\frac{[I_x] + [m] * [h]^2}{[m] * [g] * ([R] − [h])}}",
                 {{"I_x", settings()["ix"]}, {"m", body().mass}, {"h", height}, {"g", body().g}, {"R", curve}},
                 "s",
                 stiffness > 0 ? 2 * std::numbers::pi * std::sqrt(inertia / stiffness) : 0,
                 period,
                 failed,
                 true}};
    }

    [[nodiscard]] Stage stage(int viewpoint) const override {
        return {.tracks = {floor_track()},
                .azimuth = -65,
                .elevation = viewpoint == glass ? 50.0 : 20.0,
                .arrow_share = 0.22};
    }

    [[nodiscard]] Picture picture(double t, int viewpoint) const override {
        const Snapshot now = motion().at(t);
        Picture picture = body_picture(now, {"rattleback", i18n("rattleback")}, shapes());
        picture.shapes.front().translucent = viewpoint == glass;
        // The rocking is far faster than the spin, and would hide which way that goes.
        picture.arrows.front().symbol = "ω_z";
        picture.arrows.front().value.head<2>().setZero();
        return picture;
    }

private:
    [[nodiscard]] Vector3 own_up(const State& state) const { return attitude(state).conjugate() * Vector3::UnitZ(); }

    /// A thin line marks the long axis of the shape, and a bar with two weights that of the inertia.
    [[nodiscard]] std::vector<Shape> shapes() const {
        const Vector3 half = half_axes(settings());
        const Vector3 centre = settings()["drop"] * Vector3::UnitZ();
        std::vector<Vector2> hull = sphere_up_to(std::numbers::pi / 2);
        hull.emplace_back(0, 0);
        const Vector3 principal(cos_degrees(settings()["skew"]), sin_degrees(settings()["skew"]), 0);
        const Vector3 end = 0.72 * principal / principal.cwiseQuotient(half).norm();
        const double width = half.head<2>().minCoeff();
        std::vector<Shape> shapes{
            {.form = Form::turned, .centre = centre, .size = 2 * half, .colour = Colour::amber, .corners = hull},
            {Form::box, centre, {1.98 * half.x(), 0.04 * width, 0.02 * width}, Colour::ivory},
            strut(centre - end, centre + end, 0.1 * width, Colour::black)};
        for (const double side : {-1, 1})
            shapes.push_back({Form::cylinder, centre + side * end, width * Vector3(0.5, 0.5, 0.3),
                              side > 0 ? Colour::black : Colour::steel});
        return shapes;
    }
};

Setting half_axis(const std::string& axis, double initial, Range slider) {
    return {"semi_" + axis,
            i18n("half axis along %1", {axis}),
            "a_" + axis,
            "m",
            initial,
            slider,
            length_limits,
            i18n("Of the ellipsoid whose lower half it is."),
            true};
}

Setting moment(const std::string& axis, double initial, Range slider) {
    return {"i" + axis,    i18n("moment about %1", {axis}),
            "I_" + axis,   "kg m²",
            initial,       slider,
            {1e-15, 1e12}, i18n("A principal moment, about the centre of mass."),
            true};
}

std::vector<Setting> settings() {
    return {
        {"spin",
         i18n("spin"),
         "ω_0",
         "rad/s",
         -3,
         {-6, 6},
         spin_limits,
         i18n("Counter-clockwise from above is positive.")},
        {"skew",
         i18n("skew"),
         "δ",
         "°",
         6,
         {-15, 15},
         {-90, 90},
         i18n("The angle from the long axis of its shape to that of its mass, counter-clockwise from above.")},
        {"tilt", i18n("tilt"), "θ_0", "°", 2, {0, 15}, {-89, 89}, i18n("How far it leans sideways at the start.")},
        friction(1, 1),
        half_axis("x", 0.12, {0.08, 0.2}),
        half_axis("y", 0.022, {0.02, 0.04}),
        half_axis("z", 0.02, {0.015, 0.025}),
        {"drop",
         i18n("depth of the mass"),
         "d",
         "m",
         0.0075,
         {0.005, 0.012},
         {0, length_limits.high},
         i18n("How far the centre of mass lies below the flat top."),
         true},
        moment("x", 4e-5, {3e-5, 1e-4}),
        moment("y", 5.9e-4, {4e-4, 1e-3}),
        moment("z", 6.1e-4, {4e-4, 1e-3}),
        static_friction(1),
        mass(0.2, {0.1, 0.25}),
        gravity(),
    };
}

std::vector<Preset> presets() {
    return {
        {"wrong_way", i18n("Spun the wrong way"),
         i18n("It rattles, stops, and turns back. Nothing slips, so no energy is lost.")},
        {"right_way",
         i18n("Spun the right way"),
         i18n("This way round it keeps turning for far longer."),
         {{"spin", 3}}},
        {"no_skew", i18n("No skew"), i18n("If its mass lies along its shape, it prefers neither way."), {{"skew", 0}}},
        {"mirrored",
         i18n("Its mirror image"),
         i18n("With the opposite skew, it prefers the opposite way."),
         {{"skew", -6}, {"spin", 3}}},
        {"rocked",
         i18n("Only rocked"),
         i18n("It is not spun at all, yet the rocking sets it turning."),
         {{"spin", 0}, {"tilt", 12}}},
        {"ice",
         i18n("On ice"),
         i18n("Without friction nothing can change its angular momentum about the vertical."),
         {{"mu", 0}}},
    };
}

std::optional<Refusal> check(const Settings& settings) {
    if (settings["drop"] >= settings["semi_z"]) {
        return Refusal{
            "drop",
            i18n("drop (%1 m) must be less than semi_z (%2 m), or the centre of mass would lie outside the body",
                 {brief(settings["drop"], 15), brief(settings["semi_z"], 15)})};
    }
    const double longest = half_axes(settings).maxCoeff();
    for (const std::string_view name : {"semi_x", "semi_y", "semi_z"}) {
        if (settings[name] < longest / 100)
            return Refusal{
                name, i18n("%1 must be at least a hundredth of the longest half axis (%2 m)", {name, brief(longest)})};
    }
    // The contact would turn so light a body round faster than steps can follow.
    const double least = 1e-5 * settings["mass"] * square(longest);
    for (const std::string_view name : {"ix", "iy", "iz"}) {
        if (settings[name] < least)
            return Refusal{
                name, i18n("%1 must be at least %2 kg m² for a body of this mass and length", {name, brief(least)})};
        if (settings[name] > 1e6 * least) {
            return Refusal{name, i18n("no body of this mass and length has such a moment: %1 must be at most %2 kg m²",
                                      {name, brief(1e6 * least)})};
        }
    }
    return refusal_of_moments(settings, {"ix", "iy", "iz"});
}

}  // namespace

Scene make_scene() {
    std::vector<EventKind> events = ConvexRun::event_kinds();
    events.push_back(
        {{"overturn", i18n("overturns")}, i18n("It has rolled onto the edge of its flat top. The run ends there.")});
    return {{
                .name = "rattleback",
                .title = i18n("Rattleback"),
                .summary = i18n("Spun the wrong way, a skewed half ellipsoid rattles, stops and turns back."),
                .duration = 4,
                .settings = settings(),
                .presets = presets(),
                .viewpoints = {{"room", i18n("Room")}, {"glass", i18n("Glass")}},
                .check = check,
            },
            {
                .columns = joined(
                    {ConvexRun::columns(), {{"lean", "rad", i18n("sideways lean")}, {"pitch", "rad", i18n("pitch")}}}),
                .outcomes = {{"course",
                              "",
                              i18n("its spin"),
                              {{"keeps_on", i18n("keeps on")},
                               {"turns_back", i18n("turns back")},
                               {"overturns", i18n("overturns")}}},
                             {"reversal_time", "s", i18n("turns back at")},
                             {"reversals", "", i18n("reversals"), {}, true},
                             {"final_spin", "rad/s", i18n("final spin")}},
                .events = std::move(events),
                .readouts = {"wz"},
                .plotted = {"wz", "lean", "pitch"},
                .map = {"spin", "skew", "course"},
                .of_the_start = {"tilt", "spin"},
                .run = start<RattlebackRun>,
            }};
}

}  // namespace spinlab::rattleback
