// A cue ball is struck at an object ball. Their mechanics are in billiards_model.hpp.

#include "engine/motion/attitude.hpp"
#include "scenes/kit/props.hpp"
#include "scenes/toys/billiards_model.hpp"

namespace spinlab::billiards {
namespace {
using namespace kit;

enum Viewpoint : std::uint8_t { table, cue };

Vector3 on_cloth(const Vector2& level) { return {level.x(), level.y(), 0}; }

std::vector<Word> balls() { return {{"cue", i18n("cue ball")}, {"object", i18n("object ball")}}; }

class BilliardsRun final : public ModelRun {
public:
    BilliardsRun(const Settings& settings, const std::stop_token& stop)
        : ModelRun(settings, {std::make_shared<Billiards>(settings)}, stop),
          table_(model<Billiards>()),
          attitudes_{Attitude(motion(), Attitude::spin_from(Billiards::wx, 2)),
                     Attitude(motion(), Attitude::spin_from(Billiards::per_ball + Billiards::wx, 2))} {}

    [[nodiscard]] Reading read(double t) const override {
        const Snapshot now = motion().at(t);
        Reading reading{.energy = {.heat = now.heat, .work = now.work}};
        for (int ball = 0; ball < 2; ++ball) {
            const TouchingBody body = touching(now, ball);
            append(reading.cells, body, attitudes_.at(ball).at(t));
            reading.energy.kinetic += table_.mass * body.velocity.squaredNorm() / 2;
            reading.energy.rotational += table_.inertia * body.spin.squaredNorm() / 2;
        }
        return reading;
    }

    [[nodiscard]] std::vector<Cell> outcomes() const override {
        const Vector2 last = Billiards::place(motion().state_at(end()), 0);
        return {shot(), last.x(), last.y(), cell(time_of("hit")), cell(parting_angle())};
    }

    [[nodiscard]] std::vector<Prediction> theory() const override {
        const double beta = settings()["beta"];
        const double e = settings()["restitution"];
        const double hit = time_of("hit").value_or(0);
        const State before = motion().state_at(std::nextafter(hit, 0.0));
        const Vector2 line = direction_at(before.q[Billiards::bearing]);
        const Vector2 coming = Billiards::velocity(before, 0);
        const double head_on = line.dot(coming);
        const double glancing = std::abs(cross(line, coming));
        const Terms terms{{"β", beta},
                          {"e", e},
                          {"v_n", head_on},
                          {"v_t", glancing},
                          {"v_0", settings()["v0"]},
                          {"h", settings()["tip"]}};
        const std::pair missed(hit == 0, i18n("The cue ball does not run into the other."));
        const std::pair resisted(settings()["rolling_resistance"] > 0, i18n("There is rolling resistance."));
        const Stretch object = stretches(motion(), "object").back();
        const std::vector<Stretch> cue_ball = stretches(motion(), "cue");
        const auto rolling = std::ranges::find(cue_ball, Regime::rolling, &Stretch::regime);
        const bool rolls_first = rolling != cue_ball.end() && (!time_of("hit") || rolling->start < hit);
        return {
            {i18n("Angle between the balls as they part"), "tan φ = \\frac{2 * [v_t]}{(1 − [e]) * [v_n]}", terms, "rad",
             arctangent(2 * glancing, (1 - e) * head_on), parting_angle(),
             first_failed({missed, {!parting_angle(), i18n("The hit leaves a ball at rest.")}})},
            {i18n("Object ball's speed when it rolls"), "v = [v_n] * \\frac{1 + [e]}{2} * \\frac{[β]}{1 + [β]}", terms,
             "m/s", head_on * (1 + e) / 2 * beta / (1 + beta), Billiards::velocity(motion().state_at(end()), 1).norm(),
             first_failed({missed,
                           resisted,
                           {is_pushed_again(), i18n("The cue ball pushes it again.")},
                           {object.regime != Regime::rolling, i18n("The ball is not rolling when the run ends.")}})},
            {i18n("Cue ball's speed when it rolls"), "v = [v_0] * (1 + [h]) * \\frac{[β]}{1 + [β]}", terms, "m/s",
             settings()["v0"] * (1 + settings()["tip"]) * beta / (1 + beta),
             Billiards::velocity(motion().state_at(rolls_first ? rolling->start : 0), 0).norm(),
             first_failed({resisted, {!rolls_first, i18n("It does not roll before the hit.")}})}};
    }

    [[nodiscard]] Stage stage(int viewpoint) const override {
        const double r = table_.radius;
        Stage stage{.azimuth = -90, .elevation = 58, .arrow_share = 0.14, .compass = viewpoint == table};
        for (int ball = 0; ball < 2; ++ball) {
            stage.tracks.push_back(track(motion(), Billiards::names.at(ball), [&](const State& state, double) {
                return on_cloth(Billiards::place(state, ball));
            }));
        }
        if (viewpoint == table) return stage;
        stage.landmarks = {{-7 * r, 0, -r}, {4 * r, 0, 2 * r}};
        stage.elevation = 14;
        stage.follows_focus = true;
        stage.arrow_share = 0.3;
        return stage;
    }

    [[nodiscard]] Picture picture(double t, int viewpoint) const override {
        const Snapshot now = motion().at(t);
        const Vector3 push = now.force[Billiards::between] * on_cloth(direction_at(now.q[Billiards::bearing]));
        Picture picture{.pivots = {{Vector3::Zero(), i18n("the cloth at the start")}}};
        for (int ball = 0; ball < 2; ++ball) {
            const TouchingBody body = touching(now, ball);
            Portrait portrait = ball_portrait(body, settings(), attitudes_.at(ball).at(t), now.t);
            portrait.name = balls().at(ball);
            portrait.shape.colour = ball == 0 ? Colour::amber : Colour::purple;
            add_body(picture, body, portrait);
            picture.arrows.pop_back();
            if (viewpoint == table) picture.arrows.pop_back();
            picture.arrows.push_back(
                {Quantity::velocity, ball == 0 ? "v_1" : "v_2", body.centre, body.velocity, Colour::teal});
            // Arrows on a ball that is left behind would draw the camera away.
            if (viewpoint == cue && ball == 1) picture.arrows.resize(picture.arrows.size() - 2);
            picture.bodies.back().add_subscript(std::to_string(ball + 1));
            picture.bodies.back().loads.push_back(
                force_arrow("F", body.centre, ball == 0 ? Vector3(-push) : push, load_colour::normal));
        }
        for (Measurable& measurable : picture.measurables) measurable.column.insert(0, "cue_");
        add_cue(picture, viewpoint);
        return picture;
    }

private:
    [[nodiscard]] TouchingBody touching(const Snapshot& now, Eigen::Index ball) const {
        const Eigen::Index first = Billiards::per_ball * ball;
        return {.centre = on_cloth(Billiards::place(now, ball)) + table_.radius * Vector3::UnitZ(),
                .velocity = on_cloth(Billiards::velocity(now, ball)),
                .acceleration = on_cloth(now.acceleration.segment<2>(first)),
                .spin = on_cloth(now.u.segment<2>(first + Billiards::wx)),
                .angular_acceleration = on_cloth(now.acceleration.segment<2>(first + Billiards::wx)),
                .arm = {0, 0, -table_.radius},
                .normal_force = table_.weight,
                .friction = on_cloth(now.force.segment<2>(first + Billiards::slip)),
                .slip = on_cloth(now.rate.segment<2>(first + Billiards::slip)),
                .resistance = table_.radius * on_cloth(now.force.segment<2>(first + Billiards::roll)),
                .regime = motion().regime(Billiards::names.at(ball), now.mode)};
    }

    /// It stays where it struck. From above, its butt can be dragged to aim; from the side, its tip up and down.
    void add_cue(Picture& picture, int viewpoint) const {
        const double r = table_.radius;
        const Vector2 aim = direction_at(radians(settings()["aim"]));
        const double height = settings()["tip"];
        const Vector3 tip = r * ((1 + height) * Vector3::UnitZ() - std::sqrt(1 - square(height)) * on_cloth(aim));
        const auto behind = [&](double radii) -> Vector3 { return tip - radii * r * on_cloth(aim); };
        picture.shapes.insert(picture.shapes.end(), {strut(tip, behind(0.5), 0.4 * r, Colour::teal),
                                                     strut(behind(0.5), behind(7), 0.42 * r, Colour::wood),
                                                     strut(behind(7), behind(11), 0.55 * r, Colour::rope)});
        picture.handles = {{"tip", behind(1), r * Vector3::UnitZ(), r}};
        if (viewpoint == table)
            picture.handles.push_back({"aim", behind(9), -radians(10 * r) * on_cloth(left_of(aim)), 2 * r});
    }

    [[nodiscard]] std::optional<double> parting_angle() const {
        const std::optional<double> hit = time_of("hit");
        if (!hit) return std::nullopt;
        const State after = motion().state_at(*hit);
        const Vector2 first = Billiards::velocity(after, 0);
        const Vector2 second = Billiards::velocity(after, 1);
        if (std::min(first.norm(), second.norm()) <= 1e-3 * (first + second).norm()) return std::nullopt;
        return arctangent(std::abs(cross(first, second)), first.dot(second));
    }

    [[nodiscard]] bool is_pushed_again() const {
        return std::ranges::count(events(), "hit", &Event::name) > 1 ||
               std::ranges::any_of(motion().phases, [](const auto& phase) { return phase.mode.closed.any(); });
    }

    /// By how the cue ball's spin has bent its path, along the line on which it came.
    [[nodiscard]] std::string_view shot() const {
        const std::optional<double> hit = time_of("hit");
        if (!hit) return "miss";
        const State after = motion().state_at(*hit);
        const double topspin =
            table_.radius * cross(direction_at(radians(settings()["aim"])), after.u.segment<2>(Billiards::wx));
        if (std::abs(topspin) <= 0.05 * settings()["v0"]) return "stun";
        return topspin > 0 ? "follow" : "draw";
    }

    const Billiards& table_;
    std::array<Attitude, 2> attitudes_;
};

std::vector<Column> columns() {
    std::vector<Column> all;
    for (const Word& ball : balls()) {
        for (const Column& column : touching_columns()) all.push_back(column.of_part(ball));
    }
    return all;
}

std::vector<Setting> settings() {
    return {
        marked({"tip",
                i18n("height of the tip"),
                "h",
                "",
                0.4,
                {-0.6, 0.6},
                {-1, 1},
                i18n("How far above its centre the cue strikes the ball, over the radius.")},
               [](const Settings& now) -> std::vector<SliderMark> {
                   return {{1 / now["beta"], i18n("rolls at once")}};
               }),
        {"v0",
         i18n("speed"),
         "v_0",
         "m/s",
         1.5,
         {0, 4},
         {0, speed_limits.high},
         i18n("With which the cue ball leaves the cue.")},
        {"cut",
         i18n("cut"),
         "φ",
         "°",
         30,
         {-85, 85},
         {-90, 90},
         i18n("The angle between a straight shot and the line of the two centres at the hit.")},
        {"distance",
         i18n("object ball at"),
         "d",
         "m",
         0.4,
         {0.1, 1.2},
         {0, length_limits.high},
         i18n("The object ball's x.")},
        friction(0.2, 0.5),
        {"aim", i18n("aim"), "ψ", "°", 0, {-20, 20}, {-180, 180}, i18n("The cue's direction, from +x toward +y.")},
        {"restitution",
         i18n("restitution"),
         "e",
         "",
         1,
         {0, 1},
         {0, 1},
         i18n("The share of their speed of approach with which the balls part."),
         true},
        rolling_resistance(),
        under_more(ball_beta()),
        static_friction(0.5),
        radius(0.0286, {0.02, 0.04}),
        mass(0.17, {0.1, 0.3}),
        gravity(),
    };
}

std::vector<Preset> presets() {
    return {
        {"follow", i18n("Follow"),
         i18n("The balls part at a right angle. Then its topspin bends the cue ball forward.")},
        {"draw",
         i18n("Draw"),
         i18n("Struck low, the cue ball still spins backward at the hit, and curves back."),
         {{"tip", -0.5}, {"v0", 2}, {"distance", 0.25}}},
        {"stun",
         i18n("Stun"),
         i18n("It arrives with no spin, so both balls run straight, at a right angle."),
         {{"tip", -0.39}}},
        {"stop",
         i18n("Stop shot"),
         i18n("A full hit with no spin: the cue ball hands over all its speed, and stands."),
         {{"tip", -0.382}, {"cut", 0}}},
        {"back",
         i18n("Straight back"),
         i18n("After a full hit it spins on the spot, and then comes home."),
         {{"tip", -0.55}, {"v0", 2}, {"cut", 0}, {"distance", 0.2}}},
        {"rest",
         i18n("Where will it stop?"),
         i18n("With rolling resistance, both balls come to rest."),
         {{"rolling_resistance", 0.06}, {"restitution", 0.95}},
         3},
    };
}

std::optional<Refusal> check(const Settings& settings) {
    const double least = 2 * settings["radius"] * cos_degrees(settings["cut"]);
    if (settings["distance"] >= least) return std::nullopt;
    return Refusal{"distance", i18n("the balls overlap: distance (%1 m) must be at least %2 m",
                                    {brief(settings["distance"], 15), brief(least, 15)})};
}

}  // namespace

Scene make_scene() {
    return {
        {
            .name = "billiards",
            .title = i18n("Billiards"),
            .summary = i18n("Two balls part at a right angle, and then the cue ball's spin bends its path."),
            .duration = 1,
            .settings = settings(),
            .presets = presets(),
            .viewpoints = {{"table", i18n("From above")}, {"cue", i18n("Cue ball")}},
            .check = check,
        },
        {
            .columns = columns(),
            .outcomes =
                {{"shot",
                  "",
                  i18n("the shot"),
                  {{"follow", i18n("follow")}, {"stun", i18n("stun")}, {"draw", i18n("draw")}, {"miss", i18n("miss")}}},
                 {"cue_end_x", "m", i18n("cue ball ends at x")},
                 {"cue_end_y", "m", i18n("cue ball ends at y")},
                 {"hit_time", "s", i18n("hit at")},
                 {"parting_angle", "rad", i18n("they part at")}},
            .events = {slip_event(),
                       roll_event(),
                       {{"hit", i18n("hits")}, i18n("The balls meet.")},
                       {{"stop", i18n("stops")}, i18n("Rolling resistance has brought both balls to rest.")}},
            .parts = balls(),
            .readouts = {"cue_speed", "object_speed"},
            .plotted = {"cue_speed", "cue_rim_speed", "object_speed"},
            .map = {"tip", "v0", "cue_end_x"},
            .of_the_start = {"v0", "distance", "cut"},
            .run = start<BilliardsRun>,
        }};
}

}  // namespace spinlab::billiards
