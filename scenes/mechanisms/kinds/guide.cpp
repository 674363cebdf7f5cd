// The first body's centre slides along a line that is fixed in the second. Rows: across the line; the angle, unless the
// body may turn; then its motor's and its friction's, both along the line.

#include "scenes/kit/kit.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/parts/kind.hpp"
#include "scenes/mechanisms/picture/sketch.hpp"

namespace spinlab::mechanism {
namespace {

class Guide final : public Link {
public:
    explicit Guide(const Workpiece& part)
        : heading_(kit::cos_degrees(part.number("heading")), kit::sin_degrees(part.number("heading"))) {
        const Surface surface = surface_between({}, {}, read_material(part));
        amounts = {surface.mu, surface.mu_s};
        rubs = surface.is_rough();
        const auto [first, second] = part.joined_bodies();
        const std::vector<Body>& all = part.assembly.bodies;
        role = Role::joint;
        bodies = {first, second};
        motor = Motor::read(part, false);
        origin_ = {second, all[first].start - all[second].start};
        locks_angle_ = !part.flag("turns") && all[first].turns && all[second].turns;
        turned = locks_angle_ ? bodies : std::vector{second};
        speed = motor ? motor->typical_rate() : 0;
    }

    void declare(const LinkState& /*state*/, RowDeclarer& rows) const override {
        const int across = rows.constraint();
        if (locks_angle_) rows.constraint();
        if (motor) rows.constraint();
        if (rubs) rows.friction({.load_row = across, .two_sided = true});
    }

    void write(const LinkView& now, RowWriter& rows) const override {
        const Frame& frame = now.frame;
        const Vector2 along = direction(frame);
        const Vector2 travel = frame[bodies[0]].centre - origin_.place(frame);
        const Sliding sliding(frame, bodies[0], bodies[1], frame[bodies[0]].centre, -left_of(along));
        sliding.write_normal(rows, cross(travel, along));
        if (locks_angle_) write_turning(rows, bodies[0], bodies[1], frame[bodies[0]].angle - frame[bodies[1]].angle);
        if (motor) sliding.write_slip(rows, 0, travel.dot(along), motor->at(frame.t, frame.leg_start));
        if (!rubs) return;
        sliding.write_slip(rows, 0);
        rows.set_coefficients(now.state.first_friction, amount(now, 0), amount(now, 1));
    }

    void read(const LinkView& now, const LegSnapshot& forces, std::span<Cell> cells) const override {
        read_joint(force(now, forces), torque(now, forces), cells);
    }

    void draw(const LinkView& now, const LegSnapshot& forces, Sketch& sketch) const override {
        sketch.rail(*this, origin_.place(now.frame), direction(now.frame));
        sketch.joint_forces(*this, now.frame[bodies[0]].centre, force(now, forces), torque(now, forces));
    }

    [[nodiscard]] Regime regime(const LinkState& state, const BasicMode<Large>& mode) const override {
        if (!rubs) return Regime::free;
        return mode.frictions[state.first_friction].grip == Grip::slipping ? Regime::slipping : Regime::holding;
    }

private:
    [[nodiscard]] Vector2 direction(const Frame& frame) const { return frame[bodies[1]].turned(heading_); }
    [[nodiscard]] Vector2 force(const LinkView& now, const LegSnapshot& forces) const {
        const int first = now.state.first_row;
        const double lengthwise =
            forces.force.segment(first + (locks_angle_ ? 2 : 1), (motor ? 1 : 0) + (rubs ? 1 : 0)).sum();
        return lengthwise * direction(now.frame) - forces.force[first] * left_of(direction(now.frame));
    }
    [[nodiscard]] double torque(const LinkView& now, const LegSnapshot& forces) const {
        return locks_angle_ ? forces.force[now.state.first_row + 1] : 0;
    }

    Vector2 heading_;
    Anchor origin_;
    bool locks_angle_ = false;
};

void place_guide(Clicks& clicks) {
    Names bodies = clicks.bodies_at(clicks.places.front(), false);
    if (bodies.empty()) return clicks.object_to_missing_body();
    const bool is_on_wire = bodies.size() > 1 && clicks.assembly.find_solid(bodies[1])->is_rod();
    bodies.resize(is_on_wire ? 2 : 1);
    double degrees = clicks.scale.round_angle(degrees_of(clicks.places.back() - clicks.places.front()));
    if (is_on_wire) {
        const auto& ends = clicks.assembly.find_body(bodies[1])->landmarks;
        degrees = degrees_of(ends[1].second - ends[0].second);
        drop(clicks.part(bodies.front()), {"fixed_to"});
    }
    clicks.reading = with_unit(brief(degrees, 4), "°");
    clicks.add("guide", "guide", table_field({{"joins", names_field(bodies)}, {"heading", number_field(degrees)}}));
}

}  // namespace

Kind guide_kind() {
    return {
        .name = "guide",
        .title = i18n("Guide"),
        .summary =
            "The first body's centre of mass slides along a straight line that is fixed in the second, as a bead on a "
            "wire. The load of its friction is the size of the sideways force.",
        .rank = 90,
        .joint = Joint::slide,
        .keys = {joins_key(),
                 number_key("heading", i18n("direction"), "°", "The line's direction, from +x.", 0, any_place)
                     .as(Meaning::heading),
                 flag_key("turns", i18n("may turn"), "", "With `true` the first body may turn against the second.", 0),
                 number_key("mu", i18n("friction μ"), "", "The coefficient of kinetic friction.", 0, any_friction)
                     .live()
                     .prominent(),
                 number_key("mu_s", i18n("static μ_s"), "",
                            "The coefficient of static friction. It is `mu` unless given, and may not be smaller.", {},
                            any_friction)
                     .live(),
                 structure_key("motor", i18n("motor"), "", "Moves the first body along the line.").as(Meaning::motor),
                 until_key(), force_symbol_key()},
        .build = [](const Workpiece& part) { part.add_link(std::make_shared<Guide>(part)); },
        .columns = joint_columns,
        .tools = {
            {"guide", i18n("Guide"), i18n("Drag from a body along the line on which it is to slide."), place_guide}}};
}

}  // namespace spinlab::mechanism
