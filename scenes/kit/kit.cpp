#include "scenes/kit/kit.hpp"

#include <algorithm>

namespace spinlab::kit {
namespace {

Setting beta(const std::string& name, double initial, std::vector<SliderMark> marks) {
    Setting setting = marked(
        {name,
         "m r²/I",
         "β",
         "",
         initial,
         {1, 4},
         {0.01, 1e4},
         i18n("m r² / I. The larger it is, the nearer the mass lies to the axis, and the more easily it spins.")},
        [shapes = std::move(marks)](const Settings&) { return shapes; });
    setting.rim_inertia = [body = name.substr(0, name.rfind("beta"))](const Settings& now) {
        return now[body + "mass"] * square(now[body + "radius"]);
    };
    return setting;
}

/// Of some right angles plus `angle`. Adding them first would round away the digits of an angle near a right one.
double sine_beyond(int right_angles, double angle) {
    int quarters = 0;
    const double rest = std::remquo(angle, 90, &quarters);
    quarters += right_angles;
    const double sine = std::abs(rest) == 30 ? rest / 60 : sine_of(radians(rest));
    const double value = quarters & 1 ? cosine_of(radians(rest)) : sine;
    return quarters & 2 ? -value : value;
}

}  // namespace

Setting friction(double initial, double slider_end) {
    return {"mu",
            i18n("friction"),
            "μ",
            "",
            initial,
            {0, slider_end},
            friction_limits,
            i18n("The coefficient of kinetic friction.")};
}

Setting static_friction(double slider_end) {
    return {"mu_s",
            i18n("static friction"),
            "μ_s",
            "",
            0,
            {0, slider_end},
            friction_limits,
            i18n("The coefficient of static friction. It follows μ until it is set, and may not be smaller."),
            true,
            "mu"};
}

Setting ball_beta() { return beta("beta", 2.5, {{1.5, i18n("hollow")}, {2.5, i18n("solid")}}); }

Setting wheel_beta(const std::string& name, double initial) {
    return beta(name, initial, {{1, i18n("ring")}, {2, i18n("disc")}, {2.5, i18n("ball")}});
}

Setting radius(double initial, Range slider) {
    return {"radius", i18n("radius"), "r", "m", initial, slider, length_limits, i18n("The body's radius."), true};
}

Setting mass(double initial, Range slider) {
    return {"mass", i18n("mass"), "m", "kg", initial, slider, mass_limits, i18n("The body's mass."), true};
}

Setting gravity() {
    return marked(
        {"g", i18n("gravity"), "g", "m/s²", 9.81, {1, 25}, {0, 1000}, i18n("The acceleration of free fall."), true},
        [](const Settings&) -> std::vector<SliderMark> {
            return {{1.62, i18n("Moon")}, {9.81, i18n("Earth")}};
        });
}

Setting rolling_resistance() {
    return {"rolling_resistance",
            i18n("rolling resistance"),
            "c",
            "",
            0,
            {0, 0.2},
            friction_limits,
            i18n("A dry torque of at most c N r against rolling."),
            true};
}

Setting launch_velocity(const std::string& name, double initial, double slider_end) {
    const std::string axis = name.substr(2);
    return {name,
            i18n("launch velocity along %1", {axis}),
            axis == "x" ? "v_x" : "v_y",
            "m/s",
            initial,
            {-slider_end, slider_end},
            speed_limits,
            i18n("The centre's velocity along %1 at the start.", {axis})};
}

Setting axle_torque(double slider_end) {
    return {"axle_torque",
            i18n("axle's friction"),
            "τ_a",
            "N m",
            0,
            {0, slider_end},
            {0, 1e9},
            i18n("A dry torque. The axle sticks while it needs no more than this.")};
}

Setting drop(double initial) {
    return {"drop",  i18n("drop"), "h",           "m",
            initial, {0.1, 3},     length_limits, i18n("The height above the floor at the start."),
            true};
}

Setting choice(const std::string& name, std::string label, std::vector<Word> words, std::string help) {
    const Range range{0, static_cast<double>(words.size() - 1)};
    return {.name = name,
            .label = std::move(label),
            .slider = range,
            .limits = range,
            .help = std::move(help),
            .choices = std::move(words)};
}

Setting under_more(Setting setting) {
    setting.more = true;
    return setting;
}

Setting marked(Setting setting, std::function<std::vector<SliderMark>(const Settings&)> marks) {
    setting.marks = std::move(marks);
    return setting;
}

Column regime_column(std::string name, std::string label, std::initializer_list<Regime> regimes) {
    Column column{std::move(name), "", std::move(label)};
    for (const Regime regime : regimes) column.words.push_back(word_for(regime));
    return column;
}

std::vector<Column> attitude_columns() {
    std::vector<Column> columns;
    for (const std::string part : {"w", "x", "y", "z"})
        columns.push_back({"q" + part, "", i18n("attitude q_%1", {part})});
    return columns;
}

std::vector<Column> spin_columns() { return vector_columns("w", "rad/s", i18n("spin ω_%1")); }

std::vector<Column> vector_columns(const std::string& prefix, std::string_view unit, const std::string& label) {
    std::vector<Column> columns;
    for (const char* axis : {"x", "y", "z"}) columns.push_back({prefix + axis, unit, filled_in(label, {axis})});
    return columns;
}

std::vector<Column> joined(std::initializer_list<std::vector<Column>> groups) {
    std::vector<Column> columns;
    for (const auto& group : groups) columns.insert(columns.end(), group.begin(), group.end());
    return columns;
}

EventKind slip_event() { return {{"slip", i18n("slips")}, i18n("A contact starts to slip.")}; }

EventKind roll_event() { return {{"roll", i18n("rolls")}, i18n("Slipping turns into rolling.")}; }

EventKind stop_event() { return {{"stop", i18n("stops")}, i18n("Rolling resistance has brought a body to rest.")}; }

void append(std::vector<Cell>& cells, const Vector3& vector) {
    cells.insert(cells.end(), vector.begin(), vector.end());
}

void append(std::vector<Cell>& cells, const std::optional<Quaternion>& attitude) {
    if (attitude)
        cells.insert(cells.end(), {attitude->w(), attitude->x(), attitude->y(), attitude->z()});
    else
        cells.resize(cells.size() + 4);
}

std::string first_failed(std::initializer_list<std::pair<bool, std::string>> reasons) {
    for (const auto& [failed, reason] : reasons) {
        if (failed) return reason;
    }
    return {};
}

double sin_degrees(double angle) { return sine_beyond(0, angle); }

double cos_degrees(double angle) { return sine_beyond(1, angle); }

double typical(std::initializer_list<double> magnitudes) {
    double largest = 1e-9;
    for (const double magnitude : magnitudes) largest = std::max(largest, std::abs(magnitude));
    return largest;
}

std::vector<Coordinate> attitude_coordinates(const Quaternion& start, double size) {
    return {{start.x(), size}, {start.y(), size}, {start.z(), size}, {start.w(), size}};
}

void add_rolling_resistance(Structure& structure, int row, double coefficient) {
    if (coefficient == 0) return;
    const Friction contact = structure.frictions.front();
    structure.frictions.push_back({contact.part, row, contact.planar, contact.load_row, coefficient, coefficient});
    structure.on_rest = {contact.part, "stop"};
}

void move_picture(Picture& picture, const Eigen::Affine3d& move) {
    const Quaternion turn(move.linear());
    const auto move_shape = [&](Shape& shape) {
        shape.centre = move * shape.centre;
        shape.attitude = turn * shape.attitude;
    };
    std::ranges::for_each(picture.shapes, move_shape);
    for (Measurable& measurable : picture.measurables) {
        measurable.at = move * measurable.at;
        measurable.per_unit = turn * measurable.per_unit;
    }
    if (picture.focus) move_shape(*picture.focus);
    for (RigidBody& body : picture.bodies) body.drawn_as = move * body.drawn_as;
    for (LeverArm& arm : picture.lever_arms) {
        for (Vector3* point : {&arm.pivot, &arm.foot, &arm.force_at}) *point = move * *point;
    }
    for (Arrow& arrow : picture.arrows)
        std::tie(arrow.from, arrow.value) = std::pair<Vector3, Vector3>(move * arrow.from, turn * arrow.value);
}

Gauge gauge(std::string label, const Friction& friction, const Snapshot& now, int index) {
    return {std::move(label), along(friction, now.force).norm(), friction.holding * load_on(friction, now.force),
            friction.load_row ? "N" : "N m", now.mode.frictions.at(index).grip == Grip::slipping};
}

}  // namespace spinlab::kit
