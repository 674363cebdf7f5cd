// Two bodies that move as one. Rows: x and y, and the angle if both have one. A point has none, so a weld on it is a
// pin where it stands, and two points that stand apart are a dumbbell with one row, for their distance.

#include "scenes/mechanisms/kinds/weld.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/picture/sketch.hpp"

namespace spinlab::mechanism {
namespace {

class Weld final : public Link {
public:
    Weld(const Assembly& assembly, int first, int second)
        : turns_{assembly.bodies[first].turns, assembly.bodies[second].turns}, touching_(assembly.touching_distance()) {
        role = Role::weld;
        bodies = {first, second};
        for (const int side : {0, 1}) {
            const double apart = (assembly.bodies[first].start - assembly.bodies[second].start).norm();
            if (turns_[1 - side] || apart > touching_) turned.push_back(bodies[side]);
        }
    }

    void begin_leg(const Frame& frame, LinkState& state) const override {
        if (!state.memory.empty()) return;
        const Vector2 at = frame[bodies[turns_[0] && !turns_[1] ? 1 : 0]].centre;
        for (const int body : bodies)
            state.memory.insert(state.memory.end(), {frame[body].in_own(at).x(), frame[body].in_own(at).y()});
        state.memory.push_back(frame[bodies[0]].angle - frame[bodies[1]].angle);
    }

    void declare(const LinkState& state, RowDeclarer& rows) const override {
        for (int row = 0; row < (is_dumbbell(state) ? 1 : locks_angle() ? 3 : 2); ++row) rows.constraint();
    }

    [[gnu::flatten]] void write(const LinkView& now, RowWriter& rows) const override {
        const Frame& frame = now.frame;
        if (is_dumbbell(now.state)) {
            const double distance = span(frame).norm();
            return Sliding(frame, bodies[0], bodies[1], frame[bodies[0]].centre, span(frame) / distance, 1 / distance)
                .write_normal(rows, distance - anchor(now.state, 1).offset.norm());
        }
        write_coincidence(rows, frame, anchor(now.state, 0), anchor(now.state, 1));
        if (locks_angle())
            write_turning(rows, bodies[0], bodies[1],
                          frame[bodies[0]].angle - frame[bodies[1]].angle - now.state.memory[4]);
    }

    void read(const LinkView& now, const LegSnapshot& forces, std::span<Cell> cells) const override {
        const double torque = locks_angle() ? forces.force[now.state.first_row + 2] : 0;
        read_joint(force(now, forces), torque + cross(anchor(now.state, 0).arm(now.frame), force(now, forces)), cells);
    }

    void draw(const LinkView& now, const LegSnapshot& forces, Sketch& sketch) const override {
        const bool is_inner = bodies[1] != room;
        const Vector2 at = anchor(now.state, 0).place(now.frame);
        if (is_inner)
            sketch.strut(bodies[0], bodies[1]);
        else
            sketch.clamp(bodies[0], at);
        sketch.joint_forces(*this, at, force(now, forces), locks_angle() ? forces.force[now.state.first_row + 2] : 0,
                            is_inner);
    }

private:
    [[nodiscard]] bool locks_angle() const { return turns_[0] && turns_[1]; }
    [[nodiscard]] bool is_dumbbell(const LinkState& state) const {
        return !turns_[0] && !turns_[1] && anchor(state, 1).offset.norm() > touching_;
    }
    [[nodiscard]] Anchor anchor(const LinkState& state, std::size_t side) const {
        return {bodies[side], {state.memory[2 * side], state.memory[2 * side + 1]}};
    }
    [[nodiscard]] Vector2 span(const Frame& frame) const { return frame[bodies[0]].centre - frame[bodies[1]].centre; }
    [[nodiscard]] Vector2 force(const LinkView& now, const LegSnapshot& forces) const {
        if (is_dumbbell(now.state)) return forces.force[now.state.first_row] * span(now.frame).normalized();
        return forces.force.segment<2>(now.state.first_row);
    }

    std::array<bool, 2> turns_;
    double touching_;
};

void build_weld(const Workpiece& part) {
    const auto [first, second] = part.joined_bodies();
    part.add_link(weld_of(part.assembly, first, second));
}

void place_weld(Clicks& clicks) {
    const Names bodies = clicks.picked([](const Solid& solid) { return !solid.is_track(); });
    if (bodies.empty()) return clicks.object_to_missing_body();
    if (clicks.places.size() > 1) clicks.add("weld", "weld", table_field({{"joins", names_field(bodies)}}));
}

}  // namespace

std::shared_ptr<Link> weld_of(const Assembly& assembly, int first, int second) {
    return std::make_shared<Weld>(assembly, first, second);
}

void weld_as_fixed(const Workpiece& body) {
    if (!body.has("fixed_to")) return;
    const int own = body.body_named({.type = Field::Type::text, .text = std::string(body.part())});
    const int other = body.body_named(body.field("fixed_to"));
    if (own == other) body.fail(body.field("fixed_to"), i18n("it joins %1 to itself", {body.part()}));
    const auto weld = body.assembly.links.emplace_back(weld_of(body.assembly, own, other));
    static_cast<Part&>(*weld) = {std::string(body.part()), body.line()};
}

Kind weld_kind() {
    return {.name = "weld",
            .title = i18n("Weld"),
            .summary = "The bodies move as one, and keep their own columns.",
            .rank = 80,
            .joint = Joint::rigid,
            .keys = {joins_key(), start_key(), until_key()},
            .build = build_weld,
            .columns = joint_columns,
            .tools = {{"weld", i18n("Weld"), i18n("Click on a body, and then on another or on the empty room."),
                       place_weld}}};
}

}  // namespace spinlab::mechanism
