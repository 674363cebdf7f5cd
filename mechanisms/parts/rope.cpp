// A massless rope that only pulls, and never slips on a disc. Each straight stretch has a row.
//
// Let a stretch run at the angle φ, with the direction e and the length ℓ, between two circles that have the signed
// radii ρ and have turned by θ. Each circle has given up ρ (φ − θ) of rope to the far side of it, so what rope is
// left to spare is
//
//     gap = constant + ρ₂ (φ − θ₂) − ρ₁ (φ − θ₁) − ℓ,    with the rate    −e·ḋ − ρ₂ ω₂ + ρ₁ ω₁,
//
// where d is from the one centre to the other. Since e turns at φ̇ = e⊥·ḋ/ℓ, the bias has the term −ℓ φ̇².
//
// An idle pulley has no inertia and no other torque, so it passes any slack on, and the stretches on both its sides
// count as one: the last of them gets a one-sided row for the sum of their gaps. The rows of the others only tell the
// pulleys how to turn. While the rope is taut they keep their own stretch's gap, and while it is slack they hold the
// pulley still.

#include <numbers>

#include "engine/numerics/trigonometry.hpp"
#include "language/text.hpp"
#include "mechanisms/geometry/tangent.hpp"
#include "mechanisms/parts/kind.hpp"
#include "mechanisms/picture/sketch.hpp"

namespace spinlab::mechanism {
namespace {

using std::numbers::pi;

/// A place that the rope passes.
struct Node {
    Anchor centre;
    double radius = 0;
    bool is_idle = false;
    /// Of the hand that pulls the rope through here, at an end.
    std::optional<double> pull;
};

class Rope final : public Link {
public:
    explicit Rope(const Workpiece& part) {
        constexpr std::size_t most_nodes = 20;
        const std::span<const Field> path = part.list("path", 2, most_nodes);
        for (const Field& item : path)
            nodes_.push_back(read_node(part, item, &item == &path.front() || &item == &path.back()));
        motor = Motor::read(part, false);
        speed = motor ? motor->typical_rate() : 0;
        if (nodes_.front().pull && nodes_.back().pull)
            part.fail(i18n("only one end of a rope can be pulled by a hand"));
        if (motor && nodes_.front().pull) part.exclude({"motor"}, "pull");
        if (std::ranges::count(bodies, room) == std::ssize(bodies)) part.fail(i18n("it is tied to no body"));
        if (nodes_.size() > 2 || nodes_[0].pull || nodes_[1].pull)
            part.exclude({"slack"}, nodes_.size() > 2 ? "over" : "pull");
        measure(part, path);
        mark_idle_pulleys(part.assembly);
    }

    // For each stretch it remembers whether it is taut, and its gap. Its positions follow the stretches' angles, so
    // that whole turns are counted.
    void begin_leg(const Frame& frame, LinkState& state) const override {
        if (state.memory.empty()) state.memory.assign(2 * count(), 1);
        if (state.positions.empty() && can_end) state.positions = first_angles_;
        for (std::size_t i = 0; i < count(); ++i) {
            if (nodes_[i + 1].is_idle) state.memory[count() + i] = gap(frame, tangent(frame, i), i, state.positions[i]);
        }
    }

    void declare(const LinkState& /*state*/, RowDeclarer& rows) const override {
        for (std::size_t i = 0; i < count(); ++i) {
            if (!pull_in(i)) rows.constraint({.one_sided = !nodes_[i + 1].is_idle});
        }
    }

    void write(const LinkView& now, RowWriter& rows) const override {
        for (std::size_t i = 0; i < count(); ++i) {
            if (pull_in(i)) {
                write_pulled(now, i, rows);
            } else if (!nodes_[i + 1].is_idle) {
                std::size_t first = i;
                while (nodes_[first].is_idle) --first;
                write_stretches(now, first, i, 0, rows);
            } else if (now.state.memory[i] != 0) {
                write_stretches(now, i, i, now.state.memory[count() + i], rows);
            } else {
                write_turning(rows, nodes_[i + 1].centre.body, room);
            }
        }
    }

    void read(const LinkView& now, const LegSnapshot& forces, std::span<Cell> cells) const override {
        for (std::size_t i = 0; i < count(); ++i) cells[i] = tension(now.state, forces, i);
    }

    void draw(const LinkView& now, const LegSnapshot& forces, Sketch& sketch) const override {
        for (std::size_t i = 0; i < count(); ++i) {
            const Tangent stretch = tangent(now.frame, i);
            const std::size_t last = last_of_group(i);
            const double spare = pull_in(i) || i != last ? 0 : spare_rope(now, i);
            sketch.rope(bodies, stretch.start, stretch.end, spare);
            const std::string symbol = count() == 1 ? "T" : "T_" + std::to_string(i + 1);
            const Vector2 pull = tension(now.state, forces, i) * stretch.direction;
            sketch.force(nodes_[i].centre.body, symbol, stretch.start, pull, Colour::teal);
            sketch.force(nodes_[i + 1].centre.body, symbol, stretch.end, -pull, Colour::teal);
            if (i > 0)
                sketch.wrap(bodies, nodes_[i].centre.place(now.frame), nodes_[i].radius, tangent(now.frame, i - 1).end,
                            wrap(now, i));
        }
        for (const Node* end : {&nodes_.front(), &nodes_.back()}) {
            const Vector2 at = end->centre.place(now.frame);
            if (end->radius != 0) sketch.wrap(bodies, at, end->radius, at + Vector2(end->radius, 0), 2 * pi);
            if (end->centre.body != room) continue;
            const bool is_first = end == &nodes_.front();
            const bool runs_through = end->pull || (is_first && motor);
            const Vector2 toward =
                is_first ? tangent(now.frame, 0).direction : Vector2(-tangent(now.frame, count() - 1).direction);
            sketch.fixing(bodies, at, runs_through ? Vector2(0, 0) : toward);
        }
    }

    [[nodiscard]] Regime regime(const LinkState& state, const BasicMode<Large>& mode) const override {
        for (std::size_t i = 0; i < count(); ++i) {
            if (!pull_in(i) && !mode.closed[row_of(state, i)]) return Regime::airborne;
        }
        return Regime::holding;
    }

    bool adapt(LinkState& state, const BasicMode<Large>& mode) const override {
        bool has_changed = false;
        for (std::size_t i = 0; i < count(); ++i) {
            if (!nodes_[i + 1].is_idle) continue;
            const double is_taut = mode.closed[row_of(state, last_of_group(i))] ? 1 : 0;
            has_changed = std::exchange(state.memory[i], is_taut) != is_taut || has_changed;
        }
        return has_changed;
    }

    [[nodiscard]] double leeway(const LinkView& now) const override {
        return std::min(shortest_stretch(now), least_wrap(now).first);
    }

    [[nodiscard]] LinkEnd end(const LinkView& now) const override {
        if (shortest_stretch(now) <= least_wrap(now).first) return {"end"};
        return {{},
                i18n("%1 comes off the pulley that is entry %2 of its path.",
                     {name, std::to_string(least_wrap(now).second + 1)})};
    }

private:
    [[nodiscard]] std::size_t count() const { return nodes_.size() - 1; }
    [[nodiscard]] std::optional<double> pull_in(std::size_t i) const {
        return nodes_[i].pull ? nodes_[i].pull : nodes_[i + 1].pull;
    }
    [[nodiscard]] int row_of(const LinkState& state, std::size_t i) const {
        return state.first_row + static_cast<int>(i) - (pull_in(0) ? 1 : 0);
    }
    [[nodiscard]] std::size_t last_of_group(std::size_t i) const {
        return nodes_[i + 1].is_idle ? last_of_group(i + 1) : i;
    }

    Node read_node(const Workpiece& part, const Field& item, bool is_end) {
        Node node;
        if (item.find("over")) {
            const Entries pulley = part.nested(item, pulley_keys());
            const int body = part.body_named(pulley.field("over"));
            const Solid& disc = part.assembly.solid_of(body);
            if (!disc.is_disc()) part.fail(item, i18n("%1 is not a disc", {disc.name}));
            constexpr std::array<std::string_view, 2> senses{"clockwise", "counter-clockwise"};
            const double sense = pulley.choice(pulley.field("turn"), senses, i18n("turn cannot be")) == 0 ? -1 : 1;
            const Feature& rim = disc.outline.features.front();
            node = {{body, rim.centre}, sense * pulley.number_if_given("radius").value_or(rim.radius)};
            can_end = true;
        } else if (!is_end) {
            part.fail(
                item,
                i18n("between its ends a rope goes over discs, as in: { over = \"pulley\", turn = \"clockwise\" }"));
        } else if (item.find("pull")) {
            const Entries hand = part.nested(item, hand_keys());
            node = {.centre = {room, hand.point("at")}, .pull = hand.number("pull")};
        } else {
            node = {part.end_in(item)};
        }
        bodies.push_back(node.centre.body);
        if (node.centre.body == room) part.assembly.add_to_room(node.centre.offset);
        if (node.radius != 0 || !node.centre.offset.isZero(0)) turned.push_back(node.centre.body);
        return node;
    }

    void measure(const Workpiece& part, std::span<const Field> path) {
        const Frame frame = part.assembly.first_frame();
        const double slack = part.number("slack");
        constants_.assign(count(), 0);
        for (std::size_t i = 0; i < count(); ++i) {
            const Tangent stretch = tangent(frame, i);
            const double radii = std::abs(nodes_[i].radius) + std::abs(nodes_[i + 1].radius);
            if (radii > 0 ? !(stretch.length > 2 * run_out_share * radii) : stretch.length + slack < any_length.low) {
                part.fail(path[i + 1], i18n("it cannot run from entry %1 of its path to the next: they overlap, or a "
                                            "turn has the wrong sense",
                                            {std::to_string(i + 1)}));
            }
            part.assembly.bounds.extend(stretch.start).extend(stretch.end);
            length = std::max(length, stretch.length + slack);
            double angle = arctangent(stretch.direction.y(), stretch.direction.x());
            if (i > 0) {
                // It goes less than once round each pulley.
                const double sense = std::copysign(1, nodes_[i].radius);
                angle -=
                    sense * 2 * pi * std::floor((sense * (angle - first_angles_.back()) + least_unwrap / 2) / (2 * pi));
            }
            first_angles_.push_back(angle);
            constants_[i] = slack - gap(frame, stretch, i, angle);
        }
    }

    void mark_idle_pulleys(const Assembly& assembly) {
        for (std::size_t i = 1; i < count(); ++i) {
            const int body = nodes_[i].centre.body;
            const auto turns_it = [&](const auto& link) { return std::ranges::count(link->turned, body) > 0; };
            nodes_[i].is_idle = assembly.bodies[body].inertia == 0 && nodes_[i].centre.offset.isZero(0) &&
                                std::ranges::count(turned, body) == 1 && std::ranges::none_of(assembly.links, turns_it);
        }
        // A hand keeps its end taut, and so every stretch that would count as one with that.
        for (std::size_t i = 1; nodes_.front().pull && nodes_[i].is_idle; ++i) nodes_[i].is_idle = false;
        for (std::size_t i = count() - 1; nodes_.back().pull && nodes_[i].is_idle; --i) nodes_[i].is_idle = false;
    }

    [[nodiscard]] Tangent tangent(const Frame& frame, std::size_t i) const {
        return {nodes_[i].centre.place(frame), nodes_[i].radius, nodes_[i + 1].centre.place(frame),
                nodes_[i + 1].radius};
    }
    [[nodiscard]] double rough_angle(const LinkView& now, std::size_t i) const {
        return can_end ? now.positions[now.state.first_position + static_cast<int>(i)] : 0;
    }
    [[nodiscard]] static double angle_near(const Tangent& stretch, double rough) {
        const double angle = arctangent(stretch.direction.y(), stretch.direction.x());
        return angle + 2 * pi * std::round((rough - angle) / (2 * pi));
    }

    [[nodiscard]] double gap(const Frame& frame, const Tangent& stretch, std::size_t i, double rough) const {
        const Node& from = nodes_[i];
        const Node& to = nodes_[i + 1];
        const double swung = to.radius == from.radius ? 0 : (to.radius - from.radius) * angle_near(stretch, rough);
        return constants_[i] + swung - stretch.length - to.radius * frame[to.centre.body].angle +
               from.radius * frame[from.centre.body].angle;
    }

    [[nodiscard]] double spare_rope(const LinkView& now, std::size_t last) const {
        double spare = 0;
        for (std::size_t i = last;; --i) {
            spare += gap(now.frame, tangent(now.frame, i), i, rough_angle(now, i));
            if (i == 0 && motor) spare -= motor->at(now.frame.t, now.frame.leg_start).value;
            if (!nodes_[i].is_idle) return spare;
        }
    }

    /// How fast a stretch turns, which its position follows.
    double follow(const LinkView& now, const Tangent& stretch, std::size_t i, RowWriter& rows) const {
        const Vector2 parting = nodes_[i + 1].centre.velocity(now.frame) - nodes_[i].centre.velocity(now.frame);
        const double turning = stretch.length == 0 ? 0 : cross(stretch.direction, parting) / stretch.length;
        if (can_end) rows.set_position_rate(now.state.first_position + static_cast<int>(i), turning);
        return turning;
    }

    [[gnu::flatten]] void write_stretches(const LinkView& now, std::size_t first, std::size_t last, double kept_gap,
                                          RowWriter& rows) const {
        const Frame& frame = now.frame;
        double spare = -kept_gap;
        double bias = 0;
        for (std::size_t i = first; i <= last; ++i) {
            const Tangent stretch = tangent(frame, i);
            const Node& from = nodes_[i];
            const Node& to = nodes_[i + 1];
            rows.add(from.centre.body, from.centre.arm(frame), stretch.direction, from.radius);
            rows.add(to.centre.body, to.centre.arm(frame), -stretch.direction, -to.radius);
            const double turning = follow(now, stretch, i, rows);
            spare += gap(frame, stretch, i, rough_angle(now, i));
            bias -= stretch.length * turning * turning +
                    stretch.direction.dot(to.centre.centripetal(frame) - from.centre.centripetal(frame));
        }
        rows.end_row(spare, bias, first == 0 && motor ? motor->at(frame.t, frame.leg_start) : Travel());
    }

    void write_pulled(const LinkView& now, std::size_t i, RowWriter& rows) const {
        const Tangent stretch = tangent(now.frame, i);
        const double pull = *pull_in(i);
        follow(now, stretch, i, rows);
        rows.drive(nodes_[i].centre.body, nodes_[i].centre.arm(now.frame), pull * stretch.direction,
                   pull * nodes_[i].radius);
        rows.drive(nodes_[i + 1].centre.body, nodes_[i + 1].centre.arm(now.frame), -pull * stretch.direction,
                   -pull * nodes_[i + 1].radius);
    }

    [[nodiscard]] double tension(const LinkState& state, const LegSnapshot& forces, std::size_t i) const {
        if (pull_in(i)) return *pull_in(i);
        const double own = nodes_[i + 1].is_idle && state.memory[i] != 0 ? forces.force[row_of(state, i)] : 0;
        return own + forces.force[row_of(state, last_of_group(i))];
    }

    /// The angle through which it goes round a pulley.
    [[nodiscard]] double wrap(const LinkView& now, std::size_t node) const {
        const auto angle = [&](std::size_t i) { return angle_near(tangent(now.frame, i), rough_angle(now, i)); };
        return std::copysign(1, nodes_[node].radius) * (angle(node) - angle(node - 1));
    }
    /// With the node that has it.
    [[nodiscard]] std::pair<double, std::size_t> least_wrap(const LinkView& now) const {
        std::pair<double, std::size_t> least(2 * pi, 0);
        for (std::size_t node = 1; node < count(); ++node)
            least = std::min(least, {wrap(now, node) + least_unwrap, node});
        return least;
    }
    /// Its square, in units of its radii, beyond what counts as none.
    [[nodiscard]] double shortest_stretch(const LinkView& now) const {
        double least = never;
        for (std::size_t i = 0; i < count(); ++i) {
            const double radii = std::abs(nodes_[i].radius) + std::abs(nodes_[i + 1].radius);
            least =
                std::min(least, tangent(now.frame, i).squared_length / (radii * radii) - run_out_share * run_out_share);
        }
        return least;
    }

    /// A stretch that is shorter than this share of its radii has run out.
    static constexpr double run_out_share = 1e-3;
    /// A rope that has left a pulley by this angle has come off it.
    static constexpr double least_unwrap = 1e-6;

    std::vector<Node> nodes_;
    std::vector<double> constants_;
    std::vector<double> first_angles_;
};

std::vector<Column> rope_columns(const Field& part) {
    std::vector<Column> columns;
    const Field* path = part.find("path");
    for (std::size_t i = 1; path && i < std::min<std::size_t>(path->items.size(), 100); ++i)
        columns.push_back({"tension" + std::to_string(i), "N", i18n("tension T_%1", {std::to_string(i)})});
    return columns;
}

}  // namespace

std::span<const Key> pulley_keys() {
    static const std::vector<Key> all{
        word_key("over", "", "A disc. As the first or last entry, it is a drum with endless rope wound on it."),
        word_key("turn", "", "`clockwise` or `counter-clockwise`: the sense in which the path goes round it."),
        number_key("radius", "m", "Of a drum. Unless given, the disc's.", {}, any_length)};
    return all;
}

std::span<const Key> hand_keys() {
    static const std::vector<Key> all{
        point_key("at", "m", "`[x, y]` of a place in the room that the rope runs through.", {}, any_place),
        number_key("pull", "N", "The steady force with which it is pulled there.", {}, not_negative)};
    return all;
}

Kind rope_kind() {
    return {
        "rope",
        "It has no mass, does not stretch, only pulls, never slips on a disc, and meets only what its path names. "
        "It comes taut without a bounce.",
        Kind::Stage::rope,
        {structure_key("path", "", "Two ends, and between them any pulleys. An end may also be a drum or a hand."),
         number_key("slack", "m", "What a rope without pulleys has to spare at the start.", 0, {0, any_length.high}),
         structure_key("motor", "", "Shortens it at its first end."), until_key},
        [](const Workpiece& part) { part.add_link(std::make_shared<Rope>(part)); },
        rope_columns};
}

}  // namespace spinlab::mechanism
