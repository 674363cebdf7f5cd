// Five bodies race down one slope. They do not touch, so each lane is a model of its own.
//
// Coordinates: s down the slope, the gap under the body, and the angle through which it has turned. The touching point
// moves at v − r ω.

#include <array>
#include <utility>

#include "scenes/kit/kit.hpp"
#include "scenes/kit/props.hpp"

namespace spinlab::incline {
namespace {
using namespace kit;

enum Coordinates : std::uint8_t { s, gap, turn };
enum Row : std::uint8_t { normal, slip, roll };

enum Viewpoint : std::uint8_t { race, close_up };

struct Racer {
    std::string_view name;
    std::string label;
    Form form;
    Colour colour;
    /// With none, it is a setting.
    std::optional<double> beta;

    [[nodiscard]] bool round() const { return form != Form::box; }
    [[nodiscard]] double beta_in(const Settings& settings) const { return beta.value_or(settings["beta"]); }
    /// The least μ_s at which it can roll, for the slider's marks and the theory.
    [[nodiscard]] double threshold(const Settings& settings) const {
        const double slope = sine_of(radians(settings["angle"])) / cosine_of(radians(settings["angle"]));
        return (slope + beta_in(settings) * std::min(slope, settings["rolling_resistance"])) / (1 + beta_in(settings));
    }
};

const std::array<Racer, 5>& bodies() {
    static const std::array<Racer, 5> all{{{"block", i18n("block"), Form::box, Colour::teal, 1},
                                           {"sphere", i18n("sphere"), Form::ball, Colour::amber, 2.5},
                                           {"disc", i18n("disc"), Form::wheel, Colour::green, 2},
                                           {"ring", i18n("ring"), Form::ring, Colour::purple, 1},
                                           {"custom", i18n("your wheel"), Form::wheel, Colour::orange, {}}}};
    return all;
}

struct Lane final : Model {
    Lane(const Settings& settings, const Racer& body)
        : radius(settings["radius"]),
          lever(body.round() ? radius : 0),
          mass(settings["mass"]),
          inertia(mass * square(radius) / body.beta_in(settings)),
          length(settings["length"]),
          weight(mass * settings["g"] * Vector2(sin_degrees(settings["angle"]), -cos_degrees(settings["angle"]))) {
        const double spin = body.round() ? settings["spin"] : 0;
        const double speed = typical({settings["v0"], radius * spin, std::sqrt(settings["g"] * radius)});
        layout = {.positions = {{0, length}, {0, radius}, {0, length / radius}},
                  .velocities = {{settings["v0"], speed}, {0, speed}, {spin, speed / radius}},
                  .length = length,
                  .constraints = {{.part = body.name, .row = normal}},
                  .frictions = {{.part = body.name,
                                 .row = slip,
                                 .load_row = normal,
                                 .kinetic = body.round() ? settings["mu"] : 0,
                                 .holding = body.round() ? settings["mu_s"] : 0,
                                 .on_slip = "slip",
                                 .on_hold = body.round() ? "roll" : "",
                                 .holds_as = body.round() ? Regime::rolling : Regime::holding}},
                  .terminal_events = {{body.name, "finish"}}};
        if (body.round()) add_rolling_resistance(layout, roll, settings["rolling_resistance"]);
    }

    [[nodiscard]] Structure structure() const override { return layout; }

    void evaluate(const State& state, Equations& equations) const override {
        equations.mass.diagonal().head<3>() << mass, mass, inertia;
        equations.force.head<2>() = weight;
        equations.position_rate = state.u;
        equations.gap[normal] = state.q[gap];
        equations.rows(normal, gap) = 1;
        equations.rows(slip, s) = 1;
        equations.rows(slip, turn) = -lever;
        equations.rows(roll, turn) = lever;
        equations.terminal_gap[0] = length - state.q[s];
    }

    double radius;
    double lever;
    double mass;
    double inertia;
    double length;
    Vector2 weight;
    Structure layout;
};

std::vector<std::shared_ptr<const Model>> lanes(const Settings& settings) {
    std::vector<std::shared_ptr<const Model>> models;
    for (const Racer& body : bodies()) models.push_back(std::make_shared<Lane>(settings, body));
    return models;
}

class InclineRun final : public ModelRun {
public:
    InclineRun(const Settings& settings, const std::stop_token& stop)
        : ModelRun(settings, lanes(settings), stop),
          slope_(clockwise(radians(settings["angle"]))),
          radius_(settings["radius"]) {
        for (const Trajectory& lane : motions()) {
            for (int i = 1; i <= 64; ++i) highest_ = std::min(highest_, lane.state_at(lane.end * i / 64).q[s]);
        }
        lane_width_ = std::max(2.8 * radius_, (settings["length"] - highest_) / 7);
        if (radius_ < lane_width_ / 8) magnification_ = std::round(lane_width_ / 4 / radius_);
        radius_ *= magnification_;
    }

    [[nodiscard]] Reading read(double t) const override {
        Reading reading;
        for (std::size_t i = 0; i < bodies().size(); ++i) {
            // A lane that has finished keeps the energies that it had at the line.
            const Snapshot now = motions()[i].at(t);
            const auto& lane = model<Lane>(i);
            reading.energy.kinetic += lane.mass * square(now.u[s]) / 2;
            reading.energy.rotational += lane.inertia * square(now.u[turn]) / 2;
            reading.energy.potential += lane.weight.x() * (lane.length - now.q[s]);
            reading.energy.heat += now.heat;
            reading.cells.insert(reading.cells.end(),
                                 {now.q[s], now.u[s], now.acceleration[s], now.u[turn], std::abs(now.force[slip]),
                                  cell(motions()[i].regime(bodies()[i].name, now.mode))});
            if (t > motions()[i].end) std::fill_n(reading.cells.rbegin(), 6, Cell());
        }
        return reading;
    }

    [[nodiscard]] std::vector<Cell> outcomes() const override {
        std::vector<Cell> cells;
        double slipping = 0;
        for (std::size_t i = 0; i < bodies().size(); ++i) {
            cells.push_back(cell(time_of("finish", bodies()[i].name)));
            slipping += bodies()[i].round() && slips_at_end(i) ? 1 : 0;
        }
        cells.insert(cells.end(), {slipping, cell(last_regime(bodies().size() - 1))});
        return cells;
    }

    [[nodiscard]] std::vector<Prediction> theory() const override {
        const double g = settings()["g"];
        const double mu = settings()["mu"];
        const double sine = sin_degrees(settings()["angle"]);
        const double cosine = cos_degrees(settings()["angle"]);
        std::vector<Prediction> predictions;
        const double c = settings()["rolling_resistance"];
        std::optional<double> skidding;
        for (std::size_t i = 1; i < bodies().size(); ++i) {
            const Racer& body = bodies()[i];
            const double beta = body.beta_in(settings());
            const Snapshot last = motions()[i].at(end());
            if (last.rate[slip] > 0) skidding = last.acceleration[s];
            predictions.push_back(
                {i18n("Acceleration when rolling: %1", {body.label}),
                 c > 0 ? "a = [g] * ([sin θ] − [c] * [cos θ]) * \\frac{[β]}{1 + [β]}"
                       : "a = [g] * [sin θ] * \\frac{[β]}{1 + [β]}",
                 {{"g", g}, {"sin θ", sine}, {"c", c}, {"cos θ", cosine}, {"β", beta}},
                 "m/s²",
                 g * (sine - c * cosine) * beta / (1 + beta),
                 last.acceleration[s],
                 first_failed(
                     {{slips_at_end(i) && settings()["mu_s"] < body.threshold(settings()),
                       i18n("It slips: rolling needs μ_s of at least %1.", {rounded(body.threshold(settings()))})},
                      {slips_at_end(i), i18n("It is still slipping from its launch.")},
                      {c > 0 && last.rate[roll] <= 0, i18n("It is not rolling downhill.")}})});
        }
        predictions.push_back({i18n("Acceleration when slipping downhill"),
                               "a = [g] * ([sin θ] − [μ] * [cos θ])",
                               {{"g", g}, {"sin θ", sine}, {"μ", mu}, {"cos θ", cosine}},
                               "m/s²",
                               g * (sine - mu * cosine),
                               skidding,
                               first_failed({{!skidding, i18n("No round body slips downhill to the end.")}})});
        predictions.push_back({i18n("Acceleration of the frictionless block"),
                               "a = [g] * [sin θ]",
                               {{"g", g}, {"sin θ", sine}},
                               "m/s²",
                               g * sine,
                               motions().front().at(0).acceleration[s]});
        return predictions;
    }

    [[nodiscard]] Stage stage(int viewpoint) const override {
        const double length = settings()["length"];
        const double margin = this->margin();
        Stage stage{.azimuth = -50, .elevation = 20, .arrow_share = 0.26};
        const double top = highest_ - margin;
        for (std::size_t i = 0; i < bodies().size(); ++i) {
            stage.tracks.push_back(track(motions()[i], bodies()[i].name,
                                         [&](const State& state, double) { return place(i, state.q[s], 0); }));
        }
        const double span = length + margin - top;
        const double width = 5 * lane_width_;
        const Vector3 middle = place(2, top + span / 2, 0);
        stage.ground = Ground{middle, slope_, Vector2(span, width)};
        stage.shapes = ramp(middle, radians(settings()["angle"]), {span, width});
        for (const double line : {0.0, length}) {
            stage.lines.push_back({{slope_ * Vector3(line, -width / 2, 0), slope_ * Vector3(line, width / 2, 0)},
                                   line > 0 ? Colour::black : Colour::grey});
        }
        for (std::size_t i = 0; const Racer& body : bodies()) {
            stage.labels.push_back(
                {place(i++, length + 1.2 * margin, -span / 50), body.label, body.colour, {0.8, 0.6, -0.1}});
        }
        stage.landmarks = {place(4, length + 2.5 * margin, 0)};
        if (viewpoint == race) return stage;
        stage.labels.clear();
        stage.tracks = {stage.tracks.back()};
        stage.landmarks = {in_plane(-2, -2) * radius_, in_plane(4.2, 2) * radius_};
        stage.azimuth = -90;
        stage.elevation = 0;
        stage.is_planar = true;
        stage.follows_focus = true;
        stage.arrow_share = 0.7;
        return stage;
    }

    [[nodiscard]] Picture picture(double t, int viewpoint) const override {
        Picture picture;
        for (std::size_t i = 0; i < bodies().size(); ++i) {
            const Racer& body = bodies()[i];
            const Snapshot now = motions()[i].at(t);
            const double width = (body.form == Form::ball ? 2 : 1.1) * radius_;
            Shape shape = roller(body.form, place(i, now.q[s], radius_), radius_, width, body.colour,
                                 now.q[turn] / magnification_);
            if (!body.round())
                shape = {Form::box, place(i, now.q[s], 0.75 * radius_), Vector3(2, 1.5, 1.5) * radius_, body.colour,
                         slope_};
            picture.shapes.push_back(showing(i, shape));
            picture.bodies.push_back(racer(i, now));
            picture.measurables.push_back(
                {std::string(body.name) + "_s", now.q[s], place(i, now.q[s], 0), slope_ * Vector3::UnitX()});
            if (body.round())
                picture.gauges.push_back(gauge(body.label, motions()[i].structure.frictions.front(), now, 0));
        }
        picture.pivots = {{Vector3::Zero(), i18n("the starting line")}};
        mark_slope(picture, viewpoint);
        if (viewpoint == close_up) {
            const RigidBody& body = picture.bodies.back();
            picture.shapes = {picture.shapes.back()};
            picture.focus = picture.shapes.back();
            picture.arrows = body.free_body(true);
            picture.arrows.push_back(
                torque_arc("τ", picture.focus->centre, body.torque_of(body.loads[2]).y(), 1.25 * radius_, Colour::red));
            picture.gauges = {picture.gauges.back()};
            return picture;
        }
        for (int lane = 0; RigidBody & body : picture.bodies) body.add_subscript(std::to_string(++lane));
        picture.board = finishing_order(t);
        if (magnification_ > 1)
            picture.board.insert(picture.board.begin(), i18n("bodies drawn %1× larger", {brief(magnification_)}));
        return picture;
    }

private:
    [[nodiscard]] Vector3 place(std::size_t lane, double distance, double height) const {
        return slope_ * Vector3(distance, (2 - static_cast<double>(lane)) * lane_width_, height);
    }

    /// The slope goes on by this much beyond both ends of the race.
    [[nodiscard]] double margin() const { return std::max(1.6 * radius_, (settings()["length"] - highest_) / 20); }

    /// On the ramp's front: at its foot, or under the body that the camera follows.
    void mark_slope(Picture& picture, int viewpoint) const {
        const double foot = settings()["length"] + margin();
        const double beside_body = (slope_.conjugate() * picture.shapes.back().centre).x() + 4 * radius_;
        const Vector3 at = slope_ * Vector3(viewpoint == race ? foot : beside_body, -2.52 * lane_width_, 0);
        mark_angle_from_line(picture, "θ", at, -Vector3::UnitX(), slope_ * -Vector3::UnitX(),
                             viewpoint == race ? 0.25 * foot : 1.5 * radius_);
    }

    [[nodiscard]] Regime last_regime(std::size_t lane) const {
        return motions()[lane].regime(bodies()[lane].name, motions()[lane].mode_at(end()));
    }
    [[nodiscard]] bool slips_at_end(std::size_t lane) const { return last_regime(lane) == Regime::slipping; }

    [[nodiscard]] RigidBody racer(std::size_t index, const Snapshot& now) const {
        const Racer& body = bodies()[index];
        const auto& lane = model<Lane>(index);
        const Vector3 centre = place(index, now.q[s], (body.round() ? 1 : 0.75) * lane.radius);
        const Vector3 contact = place(index, now.q[s], 0);
        const Vector3 downhill = slope_ * Vector3::UnitX();
        RigidBody racer = planar_body(
            {std::string(body.name), body.label}, body.colour, lane.mass, body.round() ? lane.inertia : 0,
            {centre, now.u[s] * downhill, now.acceleration[s] * downhill, now.u[turn], now.acceleration[turn]},
            {force_arrow("mg", centre, in_plane(0, -lane.weight.norm()), load_colour::weight),
             force_arrow("N", contact, slope_ * in_plane(0, now.force[normal]), load_colour::normal),
             force_arrow("f", contact, now.force[slip] * downhill, load_colour::friction),
             torque_arc("τ_c", centre, lane.lever * now.force[roll], 0.7 * lane.radius, load_colour::friction)});
        racer.along = downhill;
        racer.drawn_as =
            Eigen::Translation3d(contact) * Eigen::Scaling(magnification_) * Eigen::Translation3d(-contact);
        return racer;
    }

    [[nodiscard]] std::vector<std::string> finishing_order(double t) const {
        std::vector<std::string> lines;
        std::size_t rank = 0;
        double last = -1;
        for (const Event& event : events()) {
            if (event.name != "finish" || event.t > t) continue;
            // Bodies that arrive together share a place.
            if (event.t - std::exchange(last, event.t) > 1e-9 * event.t) rank = lines.size() + 1;
            const std::string& label = std::ranges::find(bodies(), event.part, &Racer::name)->label;
            lines.push_back(std::to_string(rank) + ". " + label);
        }
        return lines;
    }

    Quaternion slope_;
    /// As it is drawn. Bodies that would be too small to see are drawn larger, and turn more slowly to match.
    double radius_;
    double magnification_ = 1;
    double highest_ = 0;
    double lane_width_ = 0;
};

std::vector<SliderMark> thresholds(const Settings& settings) {
    std::vector<SliderMark> marks;
    for (const Racer& body : bodies()) {
        if (body.round()) marks.push_back({body.threshold(settings), body.label});
    }
    return marks;
}

std::vector<Setting> settings() {
    Setting beta = wheel_beta("beta", 1.5);
    beta.label = i18n("m r²/I of your wheel");
    return {
        {"angle", i18n("slope"), "θ", "°", 25, {0, 60}, {0, 90}, i18n("The slope's angle to the horizontal.")},
        marked(friction(0.3, 0.5), thresholds),
        beta,
        {"v0",
         i18n("launch velocity"),
         "v_0",
         "m/s",
         0,
         {-4, 4},
         speed_limits,
         i18n("Of every body; downhill is positive.")},
        {"spin",
         i18n("spin"),
         "ω_0",
         "rad/s",
         0,
         {-50, 50},
         spin_limits,
         i18n("Of the round bodies at the start; positive rolls downhill.")},
        marked(static_friction(0.5), thresholds),
        rolling_resistance(),
        {"length",
         i18n("length"),
         "L",
         "m",
         3,
         {0.5, 10},
         length_limits,
         i18n("From the start to the finishing line."),
         true},
        radius(0.17, {0.02, 0.4}),
        mass(1, {0.1, 10}),
        gravity(),
    };
}

std::vector<Preset> presets() {
    return {
        {"race", i18n("The race"),
         i18n("The frictionless block wins. Of the others, the body with its mass nearest the axis is first.")},
        {"ring_slips",
         i18n("Only the ring slips"),
         i18n("The ring needs the most friction to roll, so its track is the first to turn red."),
         {{"mu", 0.21}}},
        {"all_slip",
         i18n("All slip, and tie"),
         i18n("When they all slip, friction is μN on each, so shape no longer matters. They still spin up."),
         {{"mu", 0.08}}},
        {"ice",
         i18n("On ice"),
         i18n("With no friction nothing turns, and everything keeps up with the block."),
         {{"mu", 0}}},
        {"launched",
         i18n("Launched without spin"),
         i18n("Each body skids until its spin has caught up. The ring takes longest."),
         {{"angle", 10}, {"v0", 3.5}}},
        {"backspin",
         i18n("Backspin climbs the slope"),
         i18n("Friction drives the bodies above the start before they turn round and roll down."),
         {{"angle", 10}, {"mu", 0.4}, {"spin", -30}}},
    };
}

std::vector<Column> columns() {
    std::vector<Column> all;
    for (const Racer& body : bodies()) {
        const std::string name(body.name);
        const std::array own{Column{name + "_s", "m", i18n("%1: distance", {body.label})},
                             Column{name + "_v", "m/s", i18n("%1: velocity", {body.label})},
                             Column{name + "_a", "m/s²", i18n("%1: acceleration", {body.label})},
                             Column{name + "_omega", "rad/s", i18n("%1: spin", {body.label})},
                             Column{name + "_friction", "N", i18n("%1: friction", {body.label})},
                             regime_column(name + "_regime", i18n("%1: contact", {body.label}),
                                           {Regime::slipping, body.round() ? Regime::rolling : Regime::holding})};
        for (const Column& column : own) all.emplace_back(column).part = name;
    }
    return all;
}

std::vector<Column> outcomes() {
    std::vector<Column> all;
    for (const Racer& body : bodies())
        all.push_back({std::string(body.name) + "_time", "s", i18n("%1 arrives after", {body.label})});
    all.insert(all.end(),
               {{"slipping_lanes", "", i18n("round bodies that slip"), {}, true},
                regime_column("custom_regime", i18n("your wheel at the end"), {Regime::slipping, Regime::rolling})});
    return all;
}

}  // namespace

Scene make_scene() {
    std::vector<Word> parts;
    for (const Racer& body : bodies()) parts.push_back({std::string(body.name), body.label});
    return {{
                .name = "incline",
                .title = i18n("Incline"),
                .summary = i18n("A block, a sphere, a disc, a ring and a body of your own race down one slope."),
                .duration = 10,
                .settings = settings(),
                .presets = presets(),
                .viewpoints = {{"race", i18n("Race")}, {"close", i18n("Your wheel")}},
            },
            {
                .columns = columns(),
                .outcomes = outcomes(),
                .events = {slip_event(),
                           roll_event(),
                           stop_event(),
                           {{"finish", i18n("finishes")},
                            i18n("A lane reaches the line. The run ends at the last finish.")}},
                .parts = parts,
                .readouts = {"sphere_v", "disc_v", "ring_v", "custom_v"},
                .plotted = {"block_v", "sphere_v", "disc_v", "ring_v", "custom_v"},
                .map = {"angle", "mu", "custom_regime"},
                .of_the_start = {"length", "v0", "spin"},
                .run = start<InclineRun>,
            }};
}

}  // namespace spinlab::incline
