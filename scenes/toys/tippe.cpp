// A ball whose centre of mass lies below its centre. It is a convex body on a floor; see kit/convex_body.hpp.

#include <mutex>

#include "scenes/kit/convex_body.hpp"
#include "scenes/kit/props.hpp"
#include "scenes/kit/sign_changes.hpp"

namespace spinlab::tippe {
namespace {
using namespace kit;

enum Viewpoint : std::uint8_t { turning, room, glass };

struct Tippe final : ConvexBody {
    explicit Tippe(const Settings& settings)
        : ConvexBody(settings, settings["mass"] * square(settings["radius"]) *
                                   Vector3(settings["transverse"], settings["transverse"], settings["axial"])),
          radius(settings["radius"]),
          offset(settings["offset"]) {
        const double half = settings["tilt"] / 2;
        set_down(settings, {.attitude = {cos_degrees(half), sin_degrees(half), 0, 0},
                            .spin = settings["spin"] * Vector3::UnitZ(),
                            .length = radius});
    }

    [[nodiscard]] Arm arm(const Vector3& up, const Vector3& up_rate) const override {
        return {radius * (offset * Vector3::UnitZ() - up), -radius * up_rate};
    }
    [[nodiscard]] double jellett(const State& state) const {
        return -moments.cwiseProduct(state.u.segment<3>(wx)).dot(arm(up(state), Vector3::Zero()).value);
    }

    double radius;
    double offset;
};

double tilt_of(const State& state) {
    return arctangent(ConvexBody::up(state).head<2>().norm(), ConvexBody::up(state).z());
}

class TippeRun final : public ConvexRun {
public:
    TippeRun(const Settings& settings, const std::stop_token& stop)
        : ConvexRun(settings, std::make_shared<Tippe>(settings), stop), top_(model<Tippe>()) {}

    [[nodiscard]] Reading read(double t) const override {
        Reading reading = ConvexRun::read(t);
        const State now = motion().state_at(t);
        reading.cells.insert(reading.cells.end(), {tilt_of(now), top_.jellett(now)});
        return reading;
    }

    [[nodiscard]] std::vector<Cell> outcomes() const override {
        const State last = motion().state_at(end());
        const double tilt = degrees(tilt_of(last));
        const SignChanges level = sign_changes(
            motion(), [](const State& state) { return ConvexBody::up(state).z(); }, 1e-9);
        const std::string_view stance = tilt > 135 ? "over" : "sideways";
        return {tilt < 45 ? "upright" : stance, tilt_of(last), level.count > 0 ? Cell(level.times.front()) : Cell(),
                cell(roll_time()), ConvexBody::spin(last).z()};
    }

    [[nodiscard]] std::vector<Prediction> theory() const override {
        const State last = motion().state_at(end());
        const double sine = sin_degrees(settings()["tilt"]);
        const double cosine = cos_degrees(settings()["tilt"]);
        const double across = top_.moments.x();
        const double axial = top_.moments.z();
        const double spin = settings()["spin"];
        const double jellett = spin * top_.radius * (across * sine * sine + axial * cosine * (cosine - top_.offset));
        const Terms terms{{"ω_0", spin},   {"r", top_.radius}, {"I_1", across},    {"I_3", axial},
                          {"sin θ", sine}, {"cos θ", cosine},  {"ε", top_.offset}, {"J", jellett}};
        const Vector3 own_spin = last.u.segment<3>(ConvexBody::wx);
        const bool stands = tilt_of(last) > radians(165) && own_spin.head<2>().norm() < 0.25 * std::abs(own_spin.z());
        return {
            {i18n("Jellett's constant"), "J = [ω_0] * [r] * ([I_1] * [sin θ]^2 + [I_3] * [cos θ] * ([cos θ] − [ε]))",
             terms, "kg m³/s", jellett, top_.jellett(last)},
            {i18n("Spin on its stem"), "ω = \\frac{[J]}{[I_3] * [r] * (1 + [ε])}", terms, "rad/s",
             jellett / (axial * top_.radius * (1 + top_.offset)), ConvexBody::spin(last).z(),
             first_failed({{!stands, i18n("It does not stand on its stem when the run ends.")}}), true}};
    }

    [[nodiscard]] Stage stage(int viewpoint) const override {
        const double r = top_.radius;
        Stage stage{.landmarks = {{-1.5 * r, -1.5 * r, 0}, {1.5 * r, 1.5 * r, 0}, {0, 0, 2.2 * r}},
                    .azimuth = 0,
                    .elevation = viewpoint == glass ? 40.0 : 12.0};
        if (viewpoint != turning) stage.tracks = {floor_track()};
        if (viewpoint == turning) stage.ground = Ground{.size = Vector2::Constant(4 * r), .round = true};
        return stage;
    }

    [[nodiscard]] Picture picture(double t, int viewpoint) const override {
        const Snapshot now = motion().at(t);
        Picture picture = body_picture(now, {"top", i18n("top")}, shapes());
        for (Shape& shape : picture.shapes) shape.translucent = viewpoint == glass;
        // The part of the ball that the toy lacks is glass.
        if (const Shape toy = picture.shapes.front(); viewpoint != glass)
            picture.shapes.push_back({Form::sphere, toy.centre, toy.size, Colour::ivory, toy.attitude, false, true});
        const RigidBody& rigid = picture.bodies.front();
        picture.arrows.front() = {Quantity::angular_momentum, "L", rigid.centre, rigid.inertia * rigid.spin,
                                  Colour::teal};
        Eigen::Affine3d placed = Eigen::Translation3d(rigid.centre) * attitude(now);
        if (viewpoint == turning) {
            // The axis is held in the plane of the picture, and the centre of mass in its middle.
            const Vector3 axis = ConvexBody::axis(now);
            const Quaternion back = turn_by(std::atan2(-axis.x(), -axis.y()) * Vector3::UnitZ());
            const Eigen::Affine3d seen = back * Eigen::Translation3d(-rigid.centre.x(), -rigid.centre.y(), 0);
            move_picture(picture, seen);
            placed = seen * placed;
        }
        for (Line line : track_on_top()) {
            for (Vector3& point : line.points) point = placed * point;
            picture.lines.push_back(std::move(line));
        }
        return picture;
    }

private:
    /// The tip of the stem lies on the sphere.
    [[nodiscard]] std::vector<Shape> shapes() const {
        const Vector3 centre = top_.offset * top_.radius * Vector3::UnitZ();
        const Vector3 size = Vector3::Constant(2 * top_.radius);
        std::vector<Vector2> ball = sphere_up_to(radians(112));
        ball.emplace_back(0, ball.back().y());
        const std::vector<Vector2> stem{{0.075, 0.1}, {0.075, 0.485}, {0.06, 0.496}, {0, 0.5}};
        return {{.form = Form::turned,
                 .centre = centre,
                 .size = size,
                 .colour = Colour::amber,
                 .corners = ball,
                 .has_patches = true},
                {.form = Form::turned, .centre = centre, .size = size, .colour = Colour::wood, .corners = stem}};
    }

    /// Where the ball has touched, in its own axes. Only pictures need it, so a sweep does not pay for it.
    [[nodiscard]] const std::vector<Line>& track_on_top() const {
        std::call_once(traced_, [&] {
            const auto place = [&](const State& state, double) -> Vector3 {
                return top_.radius * (top_.offset * Vector3::UnitZ() - 1.004 * ConvexBody::up(state));
            };
            for (const auto& [at, regime, when] : track(motion(), "body", place)) {
                const Colour colour = colour_of(regime);
                const bool goes_on = !on_top_.empty() && on_top_.back().colour == colour;
                if (goes_on && (at - on_top_.back().points.back()).norm() < 0.04 * top_.radius) continue;
                if (!on_top_.empty()) on_top_.back().points.push_back(at);
                if (!goes_on)
                    on_top_.push_back({.points = {at}, .colour = colour, .width = 0.7, .tells_outcome = true});
            }
            std::erase_if(on_top_, [](const Line& line) { return line.colour == colour_of(Regime::airborne); });
        });
        return on_top_;
    }

    const Tippe& top_;
    mutable std::once_flag traced_;
    mutable std::vector<Line> on_top_;
};

std::vector<SliderMark> window_of_turning_over(const Settings& settings) {
    return {{settings["axial"] * (1 - settings["offset"]), i18n("least to turn over")},
            {settings["axial"] * (1 + settings["offset"]), i18n("most to turn over")}};
}

std::vector<Setting> settings() {
    constexpr Range moment_limits{1e-3, 100};
    return {
        {"spin", i18n("spin"), "ω_0", "rad/s", 150, {0, 250}, spin_limits, i18n("About the vertical, at the start.")},
        {"tilt",
         i18n("tilt"),
         "θ_0",
         "°",
         10,
         {0, 180},
         {-180, 180},
         i18n("The stem's angle from the vertical at the start.")},
        friction(0.2, 0.6),
        {"offset",
         i18n("offset"),
         "ε",
         "",
         0.2,
         {0, 0.4},
         {0, 100},
         i18n("How far the centre of mass lies below the ball's centre, over the radius.")},
        marked({"transverse",
                i18n("moment across"),
                "I_1",
                "",
                0.4,
                {0.25, 0.6},
                moment_limits,
                i18n("About an axis through the centre of mass and across the stem, over m r².")},
               window_of_turning_over),
        {"axial",
         i18n("moment about the stem"),
         "I_3",
         "",
         0.4,
         {0.25, 0.6},
         moment_limits,
         i18n("About the stem, over m r²."),
         true},
        static_friction(0.6),
        radius(0.025, {0.015, 0.06}),
        mass(0.015, {0.005, 0.1}),
        gravity(),
    };
}

std::vector<Preset> presets() {
    return {
        {"over", i18n("It turns over"),
         i18n("While it slips, friction lifts the centre of mass. The spin pays for that, and for the heat.")},
        {"grips",
         i18n("It grips and stays up"),
         i18n("Slower and straighter, it rolls almost at once. Without slip there is no rise."),
         {{"spin", 100}, {"tilt", 3}}},
        {"ice", i18n("On ice"), i18n("It slips for ever, but with no friction nothing turns it over."), {{"mu", 0}}},
        {"halfway",
         i18n("It stops halfway"),
         i18n("With so large a moment across the stem, the top settles on its side."),
         {{"transverse", 0.55}, {"tilt", 20}}},
        {"wrong_shape",
         i18n("The wrong shape"),
         i18n("With too small a moment across the stem, friction sets the top upright."),
         {{"transverse", 0.27}, {"tilt", 25}}},
    };
}

std::optional<Refusal> check(const Settings& settings) {
    if (settings["offset"] >= 1) {
        return Refusal{"offset", i18n("offset (%1) must be below 1, or the centre of mass would lie outside the ball",
                                      {brief(settings["offset"], 15)})};
    }
    return refusal_of_moments(settings, {"axial", "transverse", "transverse"});
}

}  // namespace

Scene make_scene() {
    return {{
                .name = "tippe",
                .title = i18n("Tippe top"),
                .summary = i18n("A spinning top turns over onto its stem, and lifts its own centre of mass."),
                .duration = 2.2,
                .settings = settings(),
                .presets = presets(),
                .viewpoints = {{"turning", i18n("Turning with it")}, {"room", i18n("Room")}, {"glass", i18n("Glass")}},
                .check = check,
            },
            {
                .columns =
                    joined({ConvexRun::columns(),
                            {{"tilt", "rad", i18n("tilt θ")}, {"jellett", "kg m³/s", i18n("Jellett's constant J")}}}),
                .outcomes =
                    {{"stance",
                      "",
                      i18n("at the end"),
                      {{"upright", i18n("upright")}, {"sideways", i18n("on its side")}, {"over", i18n("turned over")}}},
                     {"final_tilt", "rad", i18n("final tilt")},
                     {"level_time", "s", i18n("stem level at")},
                     {"roll_time", "s", i18n("rolls from")},
                     {"final_spin", "rad/s", i18n("final spin")}},
                .events = ConvexRun::event_kinds(),
                .readouts = {"tilt", "wz", "slip"},
                .plotted = {"tilt", "wz", "slip"},
                .map = {"spin", "transverse", "stance"},
                .of_the_start = {"tilt", "spin"},
                .run = start<TippeRun>,
            }};
}

}  // namespace spinlab::tippe
