// A massless rope that only pulls, and never slips on a disc. Each straight stretch of its course has a row.
//
// With the symbols of rope_course.hpp, and the stretch's direction e, its gap has the rate
//
//     −e·ḋ − ρ₂ ω₂ + ρ₁ ω₁,
//
// where d is from the one centre to the other. Since e turns at φ̇ = e⊥·ḋ/ℓ, the bias has the term −ℓ φ̇².
//
// Of stretches that count as one, the last gets a one-sided row for the sum of their gaps. The rows of the others only
// tell the idle pulleys how to turn. While the rope is taut they keep their own stretch's gap, and while it is slack
// they hold the pulley still. So does a further row for each light pulley that the rope has lifted off.

#include "scenes/language/text.hpp"
#include "scenes/mechanisms/assembly/rope_course.hpp"
#include "scenes/mechanisms/parts/kind.hpp"
#include "scenes/mechanisms/picture/sketch.hpp"

namespace spinlab::mechanism {
namespace {

class Rope final : public Link {
public:
    explicit Rope(const Workpiece& part) {
        constexpr std::size_t most_nodes = 20;
        const std::span<const Field> path = part.list("path", 2, most_nodes);
        std::vector<RopeNode> nodes;
        for (const Field& item : path) {
            nodes.push_back(read_node(part, item, &item == &path.front() || &item == &path.back()));
            nodes.back().entry = nodes.size() - 1;
        }
        motor = Motor::read(part, false);
        speed = motor ? motor->typical_rate() : 0;
        if (nodes.front().pull && nodes.back().pull) part.fail(i18n("only one end of a rope can be pulled by a hand"));
        if (motor && nodes.front().pull) part.exclude({"motor"}, "pull");
        if (std::ranges::count(bodies, room) == std::ssize(bodies)) part.fail(i18n("it is tied to no body"));
        if (nodes.size() > 2 || nodes[0].pull || nodes[1].pull)
            part.exclude({"slack"}, nodes.size() > 2 ? "over" : "pull");
        for (std::size_t i = 1; i + 1 < nodes.size(); ++i) nodes[i].is_light = is_light(part.assembly, nodes[i]);
        course_ = RopeCourse(std::move(nodes), part.assembly.first_frame(), part.number("slack"));
        measure(part, path);
    }

    // For each stretch it remembers whether it is taut, and its gap. Its positions follow the stretches' angles, so
    // that whole turns are counted.
    void begin_leg(const Frame& frame, LinkState& state) const override {
        if (state.memory.empty()) state.memory.assign(2 * count(), 1);
        if (state.positions.empty() && can_end) state.positions = course_.first_angles();
        for (std::size_t i = 0; i < count(); ++i) {
            if (!course_.is_idle(i + 1)) continue;
            state.memory[count() + i] =
                course_.gap(frame, course_.tangent(frame, i), i, state.positions) - (i == 0 ? hauled(frame) : 0);
        }
    }

    void declare(const LinkState& /*state*/, RowDeclarer& rows) const override {
        for (std::size_t i = 0; i < count(); ++i) {
            if (!course_.pull_in(i))
                rows.constraint({.one_sided = !course_.is_idle(i + 1) && !course_.is_kept_taut(i)});
        }
        for (const RopeNode& pulley : course_.lifted()) {
            if (pulley.is_light) rows.constraint({});
        }
    }

    void write(const LinkView& now, RowWriter& rows) const override {
        for (std::size_t i = 0; i < count(); ++i) {
            if (const auto pull = course_.pull_in(i))
                write_pulled(now, i, *pull, rows);
            else if (!course_.is_idle(i + 1))
                write_stretches(now, course_.first_of_group(i), i, 0, rows);
            else if (now.state.memory[i] != 0)
                write_stretches(now, i, i, now.state.memory[count() + i], rows);
            else
                write_turning(rows, course_.node(i + 1).centre.body, room);
        }
        for (const RopeNode& pulley : course_.lifted()) {
            if (pulley.is_light) write_turning(rows, pulley.centre.body, room);
        }
    }

    void read(const LinkView& now, const LegSnapshot& forces, std::span<Cell> cells) const override {
        for (std::size_t i = 0; i < count(); ++i) {
            for (std::size_t entry = course_.node(i).entry; entry < course_.node(i + 1).entry; ++entry)
                cells[entry] = tension(now.state, forces, i);
        }
    }

    void draw(const LinkView& now, const LegSnapshot& forces, Sketch& sketch) const override {
        const RopeNode& first = course_.node(0);
        const RopeNode& last = course_.node(count());
        for (std::size_t i = 0; i < count(); ++i) {
            const RopeNode& from = course_.node(i);
            const Tangent stretch = course_.tangent(now.frame, i);
            const double spare =
                i == course_.last_of_group(i) ? course_.spare(now.frame, i, angles(now), hauled(now.frame)) : 0;
            sketch.rope(bodies, stretch.start, stretch.end, spare);
            const Source source{*this, "T", static_cast<int>(from.entry)};
            const Vector2 pull = tension(now.state, forces, i) * stretch.direction;
            sketch.force(from.centre.body, source, stretch.start, pull, load_colour::tension);
            sketch.force(course_.node(i + 1).centre.body, source, stretch.end, -pull, load_colour::tension);
            if (i > 0)
                sketch.wrap(bodies, from.centre.place(now.frame), from.radius, course_.tangent(now.frame, i - 1).end,
                            course_.wrap(now.frame, i, angles(now)));
        }
        draw_end(now.frame, first, course_.tangent(now.frame, 0).direction, motor.has_value(), sketch);
        draw_end(now.frame, last, -course_.tangent(now.frame, count() - 1).direction, false, sketch);
    }

    [[nodiscard]] Regime regime(const LinkState& state, const BasicMode<Large>& mode) const override {
        for (std::size_t i = 0; i < count(); ++i) {
            if (!course_.pull_in(i) && !mode.closed[row_of(state, i)]) return Regime::airborne;
        }
        return Regime::holding;
    }

    bool adapt(LinkState& state, const BasicMode<Large>& mode) const override {
        bool has_changed = false;
        for (std::size_t i = 0; i < count(); ++i) {
            if (!course_.is_idle(i + 1)) continue;
            const double is_taut = mode.closed[row_of(state, course_.last_of_group(i))] ? 1 : 0;
            has_changed = std::exchange(state.memory[i], is_taut) != is_taut || has_changed;
        }
        return has_changed;
    }

    [[nodiscard]] double leeway(const LinkView& now) const override { return course_.leeway(now.frame, angles(now)); }

    [[nodiscard]] std::shared_ptr<const Link> successor(const LinkView& now) const override {
        auto course = course_.next(now.frame, angles(now), hauled(now.frame));
        if (!course) return nullptr;
        auto rope = std::make_shared<Rope>(*this);
        rope->course_ = std::move(*course);
        return rope;
    }

private:
    [[nodiscard]] std::size_t count() const { return course_.stretch_count(); }
    [[nodiscard]] int row_of(const LinkState& state, std::size_t i) const {
        return state.first_row + static_cast<int>(i) - (course_.pull_in(0) ? 1 : 0);
    }
    [[nodiscard]] static RopeCourse::RoughAngles angles(const LinkView& now) {
        return {now.positions.data() + now.state.first_position, now.state.positions.size()};
    }
    [[nodiscard]] double hauled(const Frame& frame) const {
        return motor ? motor->at(frame.t, frame.leg_start).value : 0;
    }

    RopeNode read_node(const Workpiece& part, const Field& item, bool is_end) {
        RopeNode node;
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
        if (node.centre.body == room) part.assembly.bounds.extend(node.centre.offset);
        if (node.radius != 0 || !node.centre.offset.isZero(0)) turned.push_back(node.centre.body);
        return node;
    }

    [[nodiscard]] bool is_light(const Assembly& assembly, const RopeNode& pulley) const {
        const int body = pulley.centre.body;
        const auto turns_it = [&](const auto& link) { return std::ranges::count(link->turned, body) > 0; };
        return assembly.bodies[body].inertia == 0 && pulley.centre.offset.isZero(0) &&
               std::ranges::count(turned, body) == 1 && std::ranges::none_of(assembly.links, turns_it);
    }

    void measure(const Workpiece& part, std::span<const Field> path) {
        const Frame frame = part.assembly.first_frame();
        const double slack = part.number("slack");
        for (std::size_t i = 0; i < count(); ++i) {
            const Tangent stretch = course_.tangent(frame, i);
            const double radii = std::abs(course_.node(i).radius) + std::abs(course_.node(i + 1).radius);
            if (radii > 0 ? !(stretch.length > 2 * RopeCourse::run_out_share * radii)
                          : stretch.length + slack < any_length.low) {
                part.fail(path[i + 1], i18n("it cannot run from entry %1 of its path to the next: they overlap, or a "
                                            "turn has the wrong sense",
                                            {std::to_string(i + 1)}));
            }
            part.assembly.bounds.extend(stretch.start).extend(stretch.end);
            length = std::max(length, stretch.length + slack);
        }
    }

    /// How fast a stretch turns, which its position follows.
    double follow(const LinkView& now, const Tangent& stretch, std::size_t i, RowWriter& rows) const {
        const Vector2 parting =
            course_.node(i + 1).centre.velocity(now.frame) - course_.node(i).centre.velocity(now.frame);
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
            const Tangent stretch = course_.tangent(frame, i);
            const RopeNode& from = course_.node(i);
            const RopeNode& to = course_.node(i + 1);
            rows.add(from.centre.body, from.centre.arm(frame), stretch.direction, from.radius);
            rows.add(to.centre.body, to.centre.arm(frame), -stretch.direction, -to.radius);
            const double turning = follow(now, stretch, i, rows);
            spare += course_.gap(frame, stretch, i, angles(now));
            bias -= stretch.length * turning * turning +
                    stretch.direction.dot(to.centre.centripetal(frame) - from.centre.centripetal(frame));
        }
        rows.end_row(spare, bias, first == 0 && motor ? motor->at(frame.t, frame.leg_start) : Travel());
    }

    void write_pulled(const LinkView& now, std::size_t i, double pull, RowWriter& rows) const {
        const Tangent stretch = course_.tangent(now.frame, i);
        const RopeNode& from = course_.node(i);
        const RopeNode& to = course_.node(i + 1);
        follow(now, stretch, i, rows);
        rows.drive(from.centre.body, from.centre.arm(now.frame), pull * stretch.direction, pull * from.radius);
        rows.drive(to.centre.body, to.centre.arm(now.frame), -pull * stretch.direction, -pull * to.radius);
    }

    [[nodiscard]] double tension(const LinkState& state, const LegSnapshot& forces, std::size_t i) const {
        if (const auto pull = course_.pull_in(i)) return *pull;
        const double own = course_.is_idle(i + 1) && state.memory[i] != 0 ? forces.force[row_of(state, i)] : 0;
        return own + forces.force[row_of(state, course_.last_of_group(i))];
    }

    void draw_end(const Frame& frame, const RopeNode& end, const Vector2& toward, bool is_hauled,
                  Sketch& sketch) const {
        const Vector2 at = end.centre.place(frame);
        if (end.radius != 0) sketch.wrap(bodies, at, end.radius, at + Vector2(end.radius, 0), 2 * std::numbers::pi);
        if (end.centre.body == room) sketch.fixing(bodies, at, end.pull || is_hauled ? Vector2(0, 0) : toward);
    }

    RopeCourse course_;
};

std::vector<Column> rope_columns(const Field& part) {
    std::vector<Column> columns;
    const Field* path = part.find("path");
    for (std::size_t i = 1; path && i < std::min<std::size_t>(path->items.size(), 100); ++i)
        columns.push_back({"tension" + std::to_string(i), "N", i18n("tension T_%1", {std::to_string(i)})});
    return columns;
}

void place_rope(Clicks& clicks) {
    const std::vector<End> ends = clicks.ends(true);
    if (ends.size() < 2) return;
    if (std::ranges::all_of(ends, &std::string::empty, &End::body)) return clicks.object_to_missing_body();
    std::vector<Field> path;
    for (const End& end : ends) {
        const Field turn = text_field(end.radius > 0 ? "counter-clockwise" : "clockwise");
        path.push_back(end.radius == 0 ? end_field(clicks.assembly, end)
                                       : table_field({{"over", text_field(end.body)}, {"turn", turn}}));
    }
    clicks.add("rope", "rope", table_field({{"path", list_field(std::move(path))}}));
    // A second click on a pulley makes it the drum at which the rope ends.
    clicks.is_complete = ends.back().radius == 0 || ends.size() < clicks.distinct_places().size();
}

}  // namespace

std::span<const Key> pulley_keys() {
    static const std::vector<Key> all{
        word_key("over", {}, "", "A disc. As the first or last entry, it is a drum with endless rope wound on it.")
            .as(Meaning::part),
        word_key("turn", i18n("turn"), "",
                 "`clockwise` or `counter-clockwise`: the sense in which the path goes round it.")
            .as(Meaning::word),
        number_key("radius", i18n("radius"), "m", "Of a drum. Unless given, the disc's.", {}, any_length)};
    return all;
}

std::span<const Key> hand_keys() {
    static const std::vector<Key> all{
        point_key("at", i18n("place"), "m", "`[x, y]` of a place in the room that the rope runs through.", {},
                  any_place)
            .as(Meaning::place),
        number_key("pull", i18n("pull"), "N", "The steady force with which it is pulled there.", {}, not_negative)};
    return all;
}

Kind rope_kind() {
    return {
        .name = "rope",
        .title = i18n("Rope"),
        .summary =
            "It has no mass, does not stretch, only pulls, never slips on a disc, and meets only what its path names. "
            "It comes taut without a bounce.",
        .rank = 100,
        .family = Family::rope,
        .keys = {structure_key("path", i18n("path"), "",
                               "Two ends, and between them any pulleys. An end may also be a drum or a hand.")
                     .as(Meaning::ends),
                 number_key("slack", i18n("slack"), "m", "What a rope without pulleys has to spare at the start.", 0,
                            {0, any_length.high}),
                 structure_key("motor", i18n("motor"), "", "Shortens it at its first end.").as(Meaning::motor),
                 until_key(), force_symbol_key()},
        .build = [](const Workpiece& part) { part.add_link(std::make_shared<Rope>(part)); },
        .columns = rope_columns,
        .tools = {{"rope", i18n("Rope"),
                   i18n("Click one end, each pulley, and the other end. For a yo-yo, double-click the rim."),
                   place_rope}}};
}

}  // namespace spinlab::mechanism
