#include "scenes/mechanisms/parts/rope.hpp"

#include <numbers>
#include "engine/numerics/exponentials.hpp"
#include "engine/numerics/trigonometry.hpp"
#include "scenes/kit/props.hpp"
#include "scenes/mechanisms/picture/sketch.hpp"
#include "scenes/run.hpp"

namespace spinlab::mechanism {
namespace {

RopeCourse::RoughAngles angles_of(const LinkView& now) {
    return {now.positions.data() + now.state.first_position, now.state.positions.size()};
}

/// Of a wrap with this μ θ. Beyond a ratio of e²⁰, the lesser tension would be lost in the greater one's errors.
double coefficient_of(double exponent) {
    const double excess = exponential_minus_one(std::min(std::abs(exponent), 20.0));
    return std::copysign(2 * excess / (excess + 2), exponent);
}

}  // namespace

void Rope::take(RopeCourse course) {
    course_ = std::move(course);
    rows_.clear();
    for (std::size_t first = 0; first < count(); first = course_.last_of_group(first) + 1)
        add_rows_of_group(first, course_.last_of_group(first));
}

// The tension is known at the hand, or else taken from the group's start, and each wrap adds to it beyond itself.
void Rope::add_rows_of_group(std::size_t first, std::size_t last) {
    const std::size_t own = rows_.size();
    const bool is_pulled_at_start = course_.node(first).is_hand;
    const bool is_pulled_at_end = course_.node(last + 1).is_hand;
    for (std::size_t node = first + 1; node <= last; ++node) {
        if (!course_.node(node).is_light) continue;
        const std::size_t nearest = is_pulled_at_start ? node : node - 1;
        Row& row = rows_.emplace_back(Row{Row::Kind::light_pulley, nearest, nearest, node});
        while (course_.node(row.first).slips) --row.first;
        while (course_.node(row.last + 1).slips) ++row.last;
    }
    std::optional<int> group;
    if (!course_.is_pulled(first)) {
        group = static_cast<int>(rows_.size());
        rows_.push_back({Row::Kind::group, first, last});
    }
    for (std::size_t i = first + 1; i <= last; ++i) {
        const std::size_t node = is_pulled_at_end ? last + first + 1 - i : i;
        if (!course_.node(node).slips || course_.node(node).mu_s == 0) continue;
        const auto friction = static_cast<int>(std::ranges::count(rows_, Row::Kind::wrap, &Row::kind));
        rows_.push_back(
            {Row::Kind::wrap, is_pulled_at_end ? first : node, is_pulled_at_end ? node - 1 : last, node, {}, friction});
    }
    for (Row& row : std::span(rows_).subspan(own)) row.group = group;
}

// For each row it remembers whether the rope is taut there, and a light pulley's gap. Its positions follow the
// stretches' angles, so that whole turns are counted.
void Rope::begin_leg(const Frame& frame, LinkState& state) const {
    if (state.memory.empty()) state.memory.assign(2 * rows_.size(), 1);
    if (state.positions.empty() && can_end) state.positions = course_.first_angles();
    for (std::size_t k = rows_.size(); const Row& row : rows_) {
        double& gap = state.memory[k++];
        if (row.kind != Row::Kind::light_pulley) continue;
        gap = row.first == 0 ? -hauled(frame) : 0;
        for (std::size_t i = row.first; i <= row.last; ++i)
            gap += course_.gap(frame, course_.tangent(frame, i), i, state.positions);
    }
}

void Rope::declare(const LinkState& state, RowDeclarer& rows) const {
    std::optional<int> first_wrap;
    for (const Row& row : rows_) {
        if (row.kind != Row::Kind::wrap) {
            rows.constraint({.one_sided = row.kind == Row::Kind::group});
            first_wrap.reset();
            continue;
        }
        if (!first_wrap || (&row)[-1].group != row.group) first_wrap = rows.next_row();
        rows.friction({.load_row = row.group ? std::optional(state.first_row + *row.group) : std::nullopt,
                       .first_wrap = first_wrap});
    }
    for (const RopeNode& pulley : course_.lifted()) {
        if (pulley.is_light) rows.constraint({});
    }
}

void Rope::write(const LinkView& now, RowWriter& rows) const {
    for (std::size_t i = 0; i < count() && (course_.node(0).is_hand || course_.node(count()).is_hand); ++i) {
        if (course_.is_pulled(i)) write_pulled(now, i, rows);
    }
    for (std::size_t k = 0; k < rows_.size(); ++k) {
        const Row& row = rows_[k];
        const RopeNode& disc = course_.node(row.node);
        if (row.kind == Row::Kind::light_pulley && now.state.memory[k] == 0)
            write_turning(rows, disc.centre.body, room);
        else
            write_stretches(now, row, row.kind == Row::Kind::group ? 0 : now.state.memory[rows_.size() + k], rows);
        if (row.kind != Row::Kind::wrap) continue;
        const double wrap = course_.wrap(now.frame, row.node, angles_of(now));
        rows.set_coefficients(now.state.first_friction + row.friction, coefficient_of(disc.mu * wrap),
                              coefficient_of(disc.mu_s * wrap), amount(now, 0));
    }
    for (const RopeNode& pulley : course_.lifted()) {
        if (pulley.is_light) write_turning(rows, pulley.centre.body, room);
    }
}

double Rope::hauled(const Frame& frame) const { return motor ? motor->at(frame.t, frame.leg_start).value : 0; }

/// How fast a stretch turns, which its position follows.
double Rope::follow(const LinkView& now, const Tangent& stretch, std::size_t i, RowWriter& rows) const {
    const Vector2 parting = course_.node(i + 1).centre.velocity(now.frame) - course_.node(i).centre.velocity(now.frame);
    const double turning =
        stretch.length == 0 || course_.has_heading(i) ? 0 : cross(stretch.direction, parting) / stretch.length;
    if (can_end) rows.set_position_rate(now.state.first_position + static_cast<int>(i), turning);
    return turning;
}

[[gnu::flatten]] void Rope::write_stretches(const LinkView& now, const Row& row, double kept_gap,
                                            RowWriter& rows) const {
    const Frame& frame = now.frame;
    double spare = -kept_gap;
    double bias = 0;
    for (std::size_t i = row.first; i <= row.last; ++i) {
        const Tangent stretch = course_.tangent(frame, i);
        const RopeNode& from = course_.node(i);
        const RopeNode& to = course_.node(i + 1);
        rows.add(from.centre.body, from.centre.arm(frame), stretch.direction, from.radius);
        rows.add(to.centre.body, to.centre.arm(frame), -stretch.direction, -to.radius);
        const double turning = follow(now, stretch, i, rows);
        spare += course_.gap(frame, stretch, i, angles_of(now));
        bias -= stretch.length * turning * turning +
                stretch.direction.dot(to.centre.centripetal(frame) - from.centre.centripetal(frame));
    }
    const Travel travel = row.first == 0 && motor ? motor->at(frame.t, frame.leg_start) : Travel();
    rows.end_row(row.kind == Row::Kind::wrap ? travel.value : spare, bias, travel);
}

void Rope::write_pulled(const LinkView& now, std::size_t i, RowWriter& rows) const {
    const Tangent stretch = course_.tangent(now.frame, i);
    const RopeNode& from = course_.node(i);
    const RopeNode& to = course_.node(i + 1);
    const double pull = amount(now, 0);
    follow(now, stretch, i, rows);
    rows.drive(from.centre.body, from.centre.arm(now.frame), pull * stretch.direction, pull * from.radius);
    rows.drive(to.centre.body, to.centre.arm(now.frame), -pull * stretch.direction, -pull * to.radius);
}

double Rope::tension(const LinkView& now, const LegSnapshot& forces, std::size_t i) const {
    double sum = course_.is_pulled(i) ? amount(now, 0) : 0;
    for (int k = 0; const Row& row : rows_) {
        if (row.first <= i && i <= row.last && now.state.memory[k] != 0) sum += forces.force[now.state.first_row + k];
        ++k;
    }
    return sum;
}

void Rope::read(const LinkView& now, const LegSnapshot& forces, std::span<Cell> cells) const {
    for (std::size_t i = 0; i < count(); ++i) {
        for (std::size_t entry = course_.node(i).entry; entry < course_.node(i + 1).entry; ++entry)
            cells[entry] = tension(now, forces, i);
    }
}

Regime Rope::regime(const LinkState& state, const BasicMode<Large>& mode) const {
    bool slips = false;
    for (const Row& row : rows_) {
        if (row.group && !mode.closed[state.first_row + *row.group]) return Regime::airborne;
        slips = slips || (row.kind == Row::Kind::wrap &&
                          mode.frictions[state.first_friction + row.friction].grip == Grip::slipping);
    }
    return slips ? Regime::slipping : Regime::holding;
}

bool Rope::adapt(LinkState& state, const BasicMode<Large>& mode) const {
    bool has_changed = false;
    for (std::size_t k = 0; k < rows_.size(); ++k) {
        const Row& row = rows_[k];
        if (row.kind != Row::Kind::light_pulley || !row.group) continue;
        const double is_taut = mode.closed[state.first_row + *row.group] ? 1 : 0;
        has_changed = std::exchange(state.memory[k], is_taut) != is_taut || has_changed;
    }
    return has_changed;
}

double Rope::leeway(const LinkView& now) const { return course_.leeway(now.frame, angles_of(now)); }

std::shared_ptr<const Link> Rope::successor(const LinkView& now) const {
    auto course = course_.next(now.frame, angles_of(now), hauled(now.frame));
    if (!course) return nullptr;
    auto rope = std::make_shared<Rope>(*this);
    rope->take(std::move(*course));
    return rope;
}

void Rope::draw(const LinkView& now, const LegSnapshot& forces, Sketch& sketch) const {
    for (std::size_t i = 0; i < count(); ++i) {
        const RopeNode& from = course_.node(i);
        const Tangent stretch = course_.tangent(now.frame, i);
        const double spare =
            i == course_.last_of_group(i) ? course_.spare(now.frame, i, angles_of(now), hauled(now.frame)) : 0;
        sketch.rope(bodies, stretch.start, stretch.end, spare);
        const Source source{*this, "T", static_cast<int>(from.entry)};
        const Vector2 pull = tension(now, forces, i) * stretch.direction;
        sketch.force(from.centre.body, source, stretch.start, pull, load_colour::tension);
        sketch.force(course_.node(i + 1).centre.body, source, stretch.end, -pull, load_colour::tension);
        if (i > 0)
            sketch.wrap(bodies, from.centre.place(now.frame), from.radius, course_.tangent(now.frame, i - 1).end,
                        course_.wrap(now.frame, i, angles_of(now)), colour_of_wrap(now.state, forces.mode, i));
    }
    for (const std::size_t node : {std::size_t{0}, count()}) draw_end(now, node, sketch);
}

Colour Rope::colour_of_wrap(const LinkState& state, const BasicMode<Large>& mode, std::size_t node) const {
    for (const Row& row : rows_) {
        if (row.kind != Row::Kind::wrap || row.node != node) continue;
        const Grip grip = mode.frictions[state.first_friction + row.friction].grip;
        if (grip != Grip::apart) return colour_of(grip == Grip::slipping ? Regime::slipping : Regime::holding);
    }
    return Colour::rope;
}

void Rope::draw_end(const LinkView& now, std::size_t node, Sketch& sketch) const {
    const RopeNode& end = course_.node(node);
    const Tangent stretch = course_.tangent(now.frame, node == 0 ? 0 : node - 1);
    const Vector2 inward = node == 0 ? stretch.direction : -stretch.direction;
    if (end.is_hand) sketch.hand(*this, node == 0 ? stretch.start : stretch.end, -amount(now, 0) * inward);
    if (end.heading) return;
    const Vector2 at = end.centre.place(now.frame);
    if (end.radius != 0)
        sketch.wrap(bodies, at, end.radius, at + Vector2(end.radius, 0), 2 * std::numbers::pi, Colour::rope);
    if (end.centre.body == room)
        sketch.fixing(bodies, at, end.is_hand || (motor && node == 0) ? Vector2(0, 0) : inward);
}

}  // namespace spinlab::mechanism
