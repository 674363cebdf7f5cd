// A spool on a floor, pulled by a string that leaves the underside of its hub.
//
// Coordinates: x of the centre, the gap under the spool, and its angle, which is positive as it rolls toward +x. The
// touching point moves at v − r ω. Whatever its direction, the string turns the spool backward with the hub's lever.

#include "scenes/kit/kit.hpp"
#include "scenes/kit/props.hpp"

namespace spinlab::spool {
namespace {
using namespace kit;

enum Coordinates : std::uint8_t { x, gap, turn };
enum Row : std::uint8_t { normal, slip };

struct Spool final : Model {
    explicit Spool(const Settings& settings)
        : radius(settings["radius"]),
          hub(radius * settings["hub_ratio"]),
          mass(settings["mass"]),
          inertia(mass * square(radius) / settings["beta"]),
          weight(mass * settings["g"]),
          direction(cos_degrees(settings["pull_angle"]), sin_degrees(settings["pull_angle"])),
          pull(settings["force"] * Vector3(direction.x(), direction.y(), -hub)) {
        const double speed = typical({settings["v0"], std::sqrt((weight + settings["force"]) / mass * radius)});
        layout = {.positions = {{0, radius}, {0, radius}, {0, 1}},
                  .velocities = {{settings["v0"], speed}, {0, speed}, {0, speed / radius}},
                  .length = radius,
                  .constraints = {{.part = "spool", .row = normal, .one_sided = true}},
                  .frictions = {{.part = "spool",
                                 .row = slip,
                                 .load_row = normal,
                                 .kinetic = settings["mu"],
                                 .holding = settings["mu_s"],
                                 .on_slip = "slip",
                                 .on_hold = "roll",
                                 .holds_as = Regime::rolling}}};
    }

    [[nodiscard]] Structure structure() const override { return layout; }

    void evaluate(const State& state, Equations& equations) const override {
        equations.mass.diagonal().head<3>() << mass, mass, inertia;
        equations.force.head<3>() = pull - weight * Vector3::Unit(gap);
        equations.drive.head<3>() = pull;
        equations.position_rate = state.u;
        equations.gap[normal] = state.q[gap];
        equations.rows(normal, gap) = 1;
        equations.rows(slip, x) = 1;
        equations.rows(slip, turn) = -radius;
    }

    double radius;
    double hub;
    double mass;
    double inertia;
    double weight;
    Vector2 direction;
    /// On each coordinate.
    Vector3 pull;
    Structure layout;
};

class SpoolRun final : public ModelRun {
public:
    SpoolRun(const Settings& settings, const std::stop_token& stop)
        : ModelRun(settings, {std::make_shared<Spool>(settings)}, stop), spool_(model<Spool>()) {}

    [[nodiscard]] Reading read(double t) const override {
        const Snapshot now = motion().at(t);
        return {{now.q[x], now.u[x], now.u[turn], std::abs(now.force[slip]), now.force[normal],
                 cell(motion().regime("spool", now.mode)), now.acceleration[x], spool_.radius + now.q[gap],
                 spool_.radius * now.u[turn]},
                {spool_.mass * now.u.head<2>().squaredNorm() / 2, spool_.inertia * square(now.u[turn]) / 2,
                 spool_.weight * now.q[gap], now.heat, now.work}};
    }

    [[nodiscard]] std::vector<Cell> outcomes() const override {
        const Snapshot last = motion().at(end());
        const Regime contact = motion().regime("spool", last.mode);
        // A spool that is all but at rest goes the way that it is about to go.
        const bool moves = std::abs(last.u[x]) > 1e-11 * motion().structure.velocities[x].size;
        const double way = moves ? last.u[x] : last.acceleration[x];
        const std::string_view rolls = way == 0                                   ? "steady"
                                       : (way > 0) == (spool_.direction.x() >= 0) ? "toward"
                                                                                  : "away";
        return {contact == Regime::rolling ? rolls : word_for(contact).name, last.acceleration[x]};
    }

    [[nodiscard]] std::vector<Prediction> theory() const override {
        const Snapshot last = motion().at(end());
        const double force = settings()["force"];
        const double ratio = settings()["hub_ratio"];
        const double beta = settings()["beta"];
        const std::pair lifted(motion().regime("spool", last.mode) == Regime::airborne,
                               i18n("The pull lifts the spool."));
        const Terms terms{{"F", force},
                          {"cos θ", spool_.direction.x()},
                          {"sin θ", spool_.direction.y()},
                          {"k", ratio},
                          {"m", spool_.mass},
                          {"β", beta},
                          {"g", settings()["g"]}};
        return {{i18n("Acceleration when rolling"), "a = \\frac{[F] * ([cos θ] − [k])}{[m] * (1 + 1 / [β])}", terms,
                 "m/s²", force * (spool_.direction.x() - ratio) / (spool_.mass * (1 + 1 / beta)), last.acceleration[x],
                 first_failed(
                     {lifted, {motion().regime("spool", last.mode) == Regime::slipping, i18n("The spool slips.")}})},
                {i18n("Normal force"), "N = [m] * [g] − [F] * [sin θ]", terms, "N",
                 spool_.weight - force * spool_.direction.y(), last.force[normal], first_failed({lifted})}};
    }

    [[nodiscard]] Stage stage(int /*viewpoint*/) const override {
        const double r = spool_.radius;
        Stage stage{
            .tracks = {track(motion(), "spool",
                             [&](const State& state, double) { return Vector3(state.q[x], 0.4 * r, state.q[gap]); })},
            .elevation = 0,
            .arrow_share = 0.22,
            .is_planar = true};
        stage.landmarks = {in_plane(-1.3 * r, -0.6 * r)};
        return stage;
    }

    [[nodiscard]] Picture picture(double t, int /*viewpoint*/) const override {
        const Snapshot now = motion().at(t);
        const double r = spool_.radius;
        const Vector3 contact = in_plane(now.q[x], now.q[gap]);
        const Vector3 centre = contact + in_plane(0, r);
        const Vector3 along = in_plane(spool_.direction.x(), spool_.direction.y());
        const Vector3 leaves = centre + spool_.hub * in_plane(along.z(), -along.x());
        const Vector3 hand = leaves + 2 * r * along;
        const double to_floor = along.z() > 0 ? std::min(2.2 * r, (leaves.z() - contact.z()) / along.z()) : 2.2 * r;
        const Vector3 back(0, 0.2 * r, 0);
        const Vector3 foot = leaves - to_floor * along;
        const Shape flange = roller(Form::wheel, centre + 2 * back, r, 0.12 * r, Colour::amber, now.q[turn]);
        const Arrow pull = force_arrow("F", hand, settings()["force"] * along, load_colour::applied);
        const Arrow friction = force_arrow("f", contact, in_plane(now.force[slip], 0), load_colour::friction);
        Picture picture{
            // The near flange is left out, so that the hub and the string are seen.
            .shapes = {showing(0, flange),
                       showing(0, roller(Form::wheel, centre + back, spool_.hub, 0.34 * r, Colour::wood, now.q[turn])),
                       {Form::sphere, hand, Vector3::Constant(0.2 * r), pull.colour},
                       // Where the line of action meets the floor tells which way it rolls.
                       {.form = Form::sphere,
                        .centre = contact,
                        .size = Vector3::Constant(0.16 * r),
                        .colour = Colour::black,
                        .tells_outcome = true},
                       {.form = Form::sphere,
                        .centre = foot,
                        .size = Vector3::Constant(0.13 * r),
                        .colour = pull.colour,
                        .tells_outcome = true}},
            .lines = {{{leaves, hand}, Colour::rope, false, 0.6},
                      {.points = {leaves, foot},
                       .colour = pull.colour,
                       .dashed = true,
                       .width = 0.4,
                       .tells_outcome = true}},
            .arrows = {pull},
            .gauges = {gauge(i18n("friction"), motion().structure.frictions.front(), now, 0)},
            .measurables = {{"x", now.q[x], contact, Vector3::UnitX()}, {"z", centre.z(), contact, Vector3::UnitZ()}},
            .focus = flange,
            .pivots = {{Vector3::Zero(), i18n("the floor at the start")}}};
        picture.bodies = {
            planar_body({"spool", i18n("spool")}, Colour::amber, spool_.mass, spool_.inertia,
                        {centre, in_plane(now.u[x], now.u[gap]), in_plane(now.acceleration[x], now.acceleration[gap]),
                         now.u[turn], now.acceleration[turn]},
                        {pull, friction, force_arrow("mg", centre, in_plane(0, -spool_.weight), load_colour::weight),
                         force_arrow("N", contact, in_plane(0, now.force[normal]), load_colour::normal)})};
        if (now.mode.closed[normal])
            picture.labels = {
                {contact - in_plane(0, 0.1 * r), i18n("contact"), Colour::black, in_plane(1, -1), {}, true}};
        mark_angle_from_line(picture, "θ", hand, Vector3::UnitX(), along, 0.6 * r);
        return picture;
    }

private:
    const Spool& spool_;
};

double critical_angle(const Settings& settings) { return degrees(arccosine(settings["hub_ratio"])); }

/// The pull that friction just cancels.
double dragging_force(double mu, double weight, double angle) {
    return mu * weight / (cos_degrees(angle) + mu * sin_degrees(angle));
}

std::vector<Setting> settings() {
    return {
        marked({"pull_angle",
                i18n("pull's angle"),
                "θ",
                "°",
                25,
                {0, 90},
                {-90, 180},
                i18n("The string's angle above the horizontal.")},
               [](const Settings& now) -> std::vector<SliderMark> {
                   return {{critical_angle(now), i18n("critical")}};
               }),
        marked({"force", i18n("pull"), "F", "N", 2, {0, 15}, {0, 1e9}, i18n("The string's steady force.")},
               [](const Settings& now) -> std::vector<SliderMark> {
                   return {{now["mass"] * now["g"] / sin_degrees(now["pull_angle"]), i18n("lifts")}};
               }),
        {"hub_ratio", i18n("hub"), "k", "", 0.5, {0, 1}, {0, 1}, i18n("The hub's radius over the spool's.")},
        friction(0.5, 1),
        wheel_beta("beta", 2),
        static_friction(1),
        {"v0", i18n("launch velocity"), "v_0", "m/s", 0, {-1, 1}, speed_limits, i18n("Toward +x, without spin."), true},
        radius(0.2, {0.02, 0.5}),
        mass(1, {0.1, 5}),
        gravity(),
    };
}

std::vector<Preset> presets() {
    return {
        {"toward", i18n("It rolls toward the hand"),
         i18n("The dashed line of the string passes above the contact, so the spool winds the string up.")},
        {"away",
         i18n("It rolls away"),
         i18n("The string's line now meets the floor ahead of the contact, and the torque about the contact is "
              "reversed."),
         {{"pull_angle", 82}}},
        {"critical",
         i18n("At the critical angle"),
         i18n("The string's line runs through the contact, so it has no torque about it, and the spool will not roll."),
         {{"pull_angle", 60}}},
        {"dragged",
         i18n("It slides without turning"),
         i18n("At the critical angle, and with just the pull that friction cancels, the spool slides like a block."),
         {{"pull_angle", 60}, {"force", dragging_force(0.5, 9.81, 60)}, {"v0", 0.5}}},
        {"jerked",
         i18n("A hard pull"),
         i18n("Friction cannot keep up. The spool slips toward the hand while it spins the other way."),
         {{"force", 8}, {"mu", 0.2}},
         0.7},
        {"lifted",
         i18n("A pull that lifts it"),
         i18n("The pull's upward part is more than the weight, so the spool leaves the floor like a yo-yo."),
         {{"force", 11}, {"pull_angle", 80}},
         1},
    };
}

}  // namespace

Scene make_scene() {
    return {
        {
            .name = "spool",
            .title = i18n("Spool"),
            .summary = i18n("A spool that is pulled by its string rolls toward the hand, or away from it."),
            .duration = 2,
            .settings = settings(),
            .presets = presets(),
        },
        {
            .columns = {{"x", "m", i18n("position x")},
                        {"v", "m/s", i18n("velocity v")},
                        {"omega", "rad/s", i18n("spin ω")},
                        {"friction", "N", i18n("friction f")},
                        {"normal", "N", i18n("normal force N")},
                        regime_column("regime", i18n("contact"), {Regime::slipping, Regime::rolling, Regime::airborne}),
                        {"a", "m/s²", i18n("acceleration a")},
                        {"z", "m", i18n("height of the centre z")},
                        {"rim_speed", "m/s", i18n("rim speed rω")}},
            .outcomes = {{"motion",
                          "",
                          i18n("at the end"),
                          {{"toward", i18n("rolls toward")},
                           {"away", i18n("rolls away")},
                           {"steady", i18n("unmoved")},
                           word_for(Regime::slipping),
                           word_for(Regime::airborne)}},
                         {"acceleration", "m/s²", i18n("acceleration")}},
            .events = {slip_event(), roll_event()},
            .readouts = {"v", "rim_speed", "a"},
            .plotted = {"v", "rim_speed", "friction", "normal"},
            .map = {"pull_angle", "force", "motion"},
            .of_the_start = {"v0"},
            .run = start<SpoolRun>,
        }};
}

}  // namespace spinlab::spool
