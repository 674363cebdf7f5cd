// A hinge. Rows: x and y, then its motor's and its friction's, both along the angle φ of the first body against the
// second.

#include "scenes/kit/kit.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/parts/kind.hpp"
#include "scenes/mechanisms/picture/sketch.hpp"

namespace spinlab::mechanism {
namespace {

class Pin final : public Link {
public:
    explicit Pin(const Workpiece& part)
        : friction_(part.number("friction")),
          stiffness_(part.number("stiffness")),
          damping_(part.number("damping")),
          twist_(kit::radians(part.number("twist"))) {
        const auto [first, second] = part.joined_bodies();
        const Assembly& assembly = part.assembly;
        const Vector2 at = part.has("at") ? part.place("at") : assembly.bodies[first].landmarks.back().second;
        role = Role::joint;
        bodies = {first, second};
        motor = Motor::read(part, true);
        anchor_ = {first, at - assembly.bodies[first].start};
        hinge = at;
        rubs = friction_ > 0;
        const bool has_torque = motor || friction_ > 0 || stiffness_ > 0 || damping_ > 0;
        for (const int body : bodies) {
            if (body == room) continue;
            const bool is_off_centre = (at - assembly.bodies[body].start).norm() > assembly.touching_distance();
            if (has_torque || is_off_centre) turned.push_back(body);
            if (motor) speed = std::max(speed, motor->typical_rate() * assembly.solid_of(body).reach);
            if (assembly.bodies[body].turns) continue;
            const std::string& point = assembly.solid_of(body).name;
            if (has_torque) part.fail(i18n("%1 is a point, which has no angle and takes no torque", {point}));
            if (is_off_centre && part.number("start") == 0)
                part.fail(i18n("%1 is a point, so nothing can be fixed to it anywhere but where it is", {point}));
            anchor_ = {body};
        }
    }

    // It remembers where it is on each body, and their angle, as it takes hold.
    void begin_leg(const Frame& frame, LinkState& state) const override {
        if (!state.memory.empty()) return;
        const Vector2 at = anchor_.place(frame);
        for (const int body : bodies) {
            const Vector2 offset = body == anchor_.body ? anchor_.offset : frame[body].in_own(at);
            state.memory.insert(state.memory.end(), {offset.x(), offset.y()});
        }
        const double travel = motor ? motor->at(frame.t, frame.t).value : 0;
        state.memory.push_back(frame[bodies[0]].angle - frame[bodies[1]].angle - travel);
    }

    void declare(const LinkState& /*state*/, RowDeclarer& rows) const override {
        for (int row = 0; row < (motor ? 3 : 2); ++row) rows.constraint();
        if (friction_ > 0) rows.friction({.kinetic = friction_, .holding = friction_});
    }

    [[gnu::flatten]] void write(const LinkView& now, RowWriter& rows) const override {
        write_coincidence(rows, now.frame, anchor(now, 0), anchor(now, 1));
        if (motor) write_turning(rows, bodies[0], bodies[1], angle(now), motor->at(now.frame.t, now.frame.leg_start));
        if (friction_ > 0) write_turning(rows, bodies[0], bodies[1]);
        if (stiffness_ == 0 && damping_ == 0) return;
        const double torque = spring_torque(now);
        rows.apply(bodies[0], {0, 0}, {0, 0}, torque);
        rows.apply(bodies[1], {0, 0}, {0, 0}, -torque);
        rows.dissipate(damping_ * kit::square(rate(now)));
    }

    [[nodiscard]] double potential(const LinkView& now) const override {
        return stiffness_ * kit::square(angle(now) + twist_) / 2;
    }

    void read(const LinkView& now, const LegSnapshot& forces, std::span<Cell> cells) const override {
        read_joint(forces.force.segment<2>(now.state.first_row), torque(now, forces), cells);
    }

    void draw(const LinkView& now, const LegSnapshot& forces, Sketch& sketch) const override {
        const Vector2 at = anchor(now, 0).place(now.frame);
        sketch.axle(bodies[0], at, bodies[1] == room);
        for (const int body : bodies) sketch.hook(body, at);
        if (stiffness_ > 0) sketch.spiral(bodies[0], at, angle(now));
        sketch.joint_forces(*this, at, forces.force.segment<2>(now.state.first_row), torque(now, forces));
    }

    [[nodiscard]] Regime regime(const LinkState& state, const BasicMode<Large>& mode) const override {
        if (friction_ == 0) return Regime::free;
        return mode.frictions[state.first_friction].grip == Grip::slipping ? Regime::slipping : Regime::holding;
    }

private:
    [[nodiscard]] Anchor anchor(const LinkView& now, std::size_t side) const {
        return {bodies[side], {now.state.memory[2 * side], now.state.memory[2 * side + 1]}};
    }
    [[nodiscard]] double angle(const LinkView& now) const {
        return now.frame[bodies[0]].angle - now.frame[bodies[1]].angle - now.state.memory[4];
    }
    [[nodiscard]] double rate(const LinkView& now) const {
        return now.frame[bodies[0]].spin - now.frame[bodies[1]].spin;
    }
    [[nodiscard]] double spring_torque(const LinkView& now) const {
        return -stiffness_ * (angle(now) + twist_) - damping_ * rate(now);
    }
    [[nodiscard]] double torque(const LinkView& now, const LegSnapshot& forces) const {
        return spring_torque(now) +
               forces.force.segment(now.state.first_row + 2, (motor ? 1 : 0) + (friction_ > 0 ? 1 : 0)).sum();
    }

    double friction_;
    double stiffness_;
    double damping_;
    double twist_;
    Anchor anchor_;
};

void place_pin(Clicks& clicks) {
    const End end = clicks.end_at(clicks.places.back(), true);
    if (end.body.empty()) return clicks.object_to_missing_body();
    const Names here = clicks.bodies_at(end.place, true);
    Names bodies = here;
    // What is fixed to another body counts as that one.
    std::erase_if(bodies,
                  [&](const std::string& name) { return has_name(here, text_at(clicks.part(name), "fixed_to")); });
    if (bodies.empty()) bodies = {end.body};
    bodies.resize(std::min<std::size_t>(bodies.size(), 2));
    Field keys = table_field({{"joins", names_field(bodies)}});
    if (end.place != clicks.assembly.find_body(bodies.front())->middle()) {
        const Field at = end_field(clicks.assembly, {bodies.front(), end.place});
        put(keys, "at", at.find("at") ? point_field(end.place) : at);
    }
    clicks.add("pin", "pin", keys);
}

}  // namespace

Kind pin_kind() {
    return {
        .name = "pin",
        .title = i18n("Hinge"),
        .summary = "A hinge or an axle. With friction, a pin between two wheels is a clutch.",
        .rank = 70,
        .joint = Joint::hinge,
        .keys =
            {joins_key(),
             structure_key("at", i18n("place"), "m", "`[x, y]`, or an end. Unless given, the middle of the first body.",
                           {}, any_place)
                 .as(Meaning::end),
             number_key("friction", i18n("friction"), "N m", "A dry torque. The pin holds while it needs no more.", 0,
                        not_negative)
                 .prominent(),
             number_key("stiffness", i18n("stiffness"), "N m/rad", "Of a torsion spring.", 0, not_negative).prominent(),
             number_key("twist", i18n("twist"), "°", "How far that spring is wound counter-clockwise at the start.", 0),
             number_key("damping", i18n("damping"), "N m s", "A torque against the rate of turning.", 0, not_negative)
                 .prominent(),
             structure_key("motor", i18n("motor"), "", "Turns the first body against the second.").as(Meaning::motor),
             start_key(), until_key(), force_symbol_key()},
        .build = [](const Workpiece& part) { part.add_link(std::make_shared<Pin>(part)); },
        .columns = joint_columns,
        .tools = {{"pin", i18n("Hinge"),
                   i18n("Click on a body to hinge it to the room, or where two overlap to hinge them together."),
                   place_pin}}};
}

}  // namespace spinlab::mechanism
