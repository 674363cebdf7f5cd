// One row: the first disc's rim speed less the second's, or plus it if the belt is crossed. Both are measured against
// the line d from the first disc's middle to the second's, whose angle is φ. With signed radii r, the gap is
//
//     r₁ θ₁ + r₂ θ₂ − (r₁ + r₂) φ,    φ̇ = d × ḋ / d²,    φ̈ = (d × d̈ − 2 φ̇ d·ḋ) / d².
//
// So beside its two torques, the belt pushes the discs across that line with a couple that balances them.

#include <numbers>

#include "engine/numerics/trigonometry.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/parts/kind.hpp"
#include "scenes/mechanisms/picture/sketch.hpp"

namespace spinlab::mechanism {
namespace {

class Belt final : public Link {
public:
    explicit Belt(const Workpiece& part) : is_crossed_(part.flag("crossed")) {
        std::ignore = part.list("joins", 2, 2);
        const auto [first, second] = part.joined_bodies();
        role = Role::transmission;
        turned = bodies = {first, second};
        for (std::size_t side = 0; side < 2; ++side) {
            const Solid& disc = part.assembly.solid_of(bodies[side]);
            if (!disc.is_disc()) part.fail(part.field("joins"), i18n("%1 is not a disc", {disc.name}));
            const Feature& rim = disc.outline.features.front();
            radii_.at(side) = rim.radius;
            middles_.at(side) = {bodies[side], rim.centre};
        }
        first_line_ = line_in(part.assembly.first_frame());
        constexpr double coaxial_share = 1e-6;
        const bool is_coaxial = first_line_.norm() < coaxial_share * (radii_[0] + radii_[1]);
        if (!is_crossed_) radii_[1] = -radii_[1];
        // Discs on one axis have no line between them, so their rim speeds are measured against the room.
        line_radius_ = is_coaxial ? 0 : radii_[0] + radii_[1];
    }

    // Its position follows φ, so that whole turns are counted.
    void begin_leg(const Frame& /*frame*/, LinkState& state) const override {
        if (feels_line() && state.positions.empty()) state.positions = {0};
    }

    void declare(const LinkState& /*state*/, RowDeclarer& rows) const override { rows.constraint(); }

    void write(const LinkView& now, RowWriter& rows) const override {
        const Frame& frame = now.frame;
        const double wound = radii_[0] * frame[bodies[0]].angle + radii_[1] * frame[bodies[1]].angle;
        if (!feels_line()) {
            rows.add_spin(bodies[0], radii_[0]);
            rows.add_spin(bodies[1], radii_[1]);
            return rows.end_row(wound, 0);
        }
        const Vector2 between = line_in(frame);
        const Vector2 inverse = inverse_of(between);
        const Vector2 parting = middles_[1].velocity(frame) - middles_[0].velocity(frame);
        const double turning = cross(inverse, parting);
        const double known = cross(inverse, middles_[1].centripetal(frame) - middles_[0].centripetal(frame)) -
                             2 * turning * inverse.dot(parting);
        rows.set_position_rate(now.state.first_position, turning);
        for (std::size_t side = 0; side < 2; ++side)
            rows.add(bodies[side], middles_.at(side).arm(frame), push_on(side, between), radii_.at(side));
        rows.end_row(wound - line_radius_ * angle_of(between, now.positions[now.state.first_position]),
                     -line_radius_ * known);
    }

    void read(const LinkView& now, const LegSnapshot& forces, std::span<Cell> cells) const override {
        cells[0] = radii_[0] * forces.force[now.state.first_row];
    }

    void draw(const LinkView& now, const LegSnapshot& forces, Sketch& sketch) const override {
        sketch.belt(bodies[0], bodies[1], is_crossed_);
        const double pull = forces.force[now.state.first_row];
        for (std::size_t side = 0; side < 2; ++side) {
            const Vector2 middle = middles_.at(side).place(now.frame);
            sketch.torque(bodies[side], {*this, "τ", static_cast<int>(side)}, middle, radii_.at(side) * pull,
                          Colour::red);
            if (feels_line())
                sketch.force(bodies[side], {*this, "F_b", static_cast<int>(side)}, middle,
                             pull * push_on(side, line_in(now.frame)), load_colour::tension);
        }
    }

private:
    [[nodiscard]] bool feels_line() const { return line_radius_ != 0; }
    [[nodiscard]] Vector2 line_in(const Frame& frame) const {
        return middles_[1].place(frame) - middles_[0].place(frame);
    }
    /// d / d², or nothing at the instant at which one middle passes the other.
    [[nodiscard]] static Vector2 inverse_of(const Vector2& between) {
        return between.isZero(0) ? between : Vector2(between / between.squaredNorm());
    }
    /// The force on a disc's middle, for each newton at the rims.
    [[nodiscard]] Vector2 push_on(std::size_t side, const Vector2& between) const {
        return (side == 0 ? line_radius_ : -line_radius_) * left_of(inverse_of(between));
    }
    /// How far the line has turned since the start. The rough angle only picks among the half turns.
    [[nodiscard]] double angle_of(const Vector2& between, double rough) const {
        const double angle = arctangent(cross(first_line_, between), first_line_.dot(between));
        return angle + std::numbers::pi * std::round((rough - angle) / std::numbers::pi);
    }

    bool is_crossed_;
    std::array<double, 2> radii_{};
    std::array<Anchor, 2> middles_;
    Vector2 first_line_ = Vector2::Zero();
    /// The factor of φ in the gap.
    double line_radius_ = 0;
};

void place_belt(Clicks& clicks) {
    const Names discs = clicks.picked([](const Solid& solid) { return !solid.is_track() && solid.is_disc(); });
    if (discs.size() < clicks.places.size()) clicks.objection = i18n("There is no disc here. Click on one.");
    if (discs.size() < 2) return;
    Field keys = table_field({{"joins", names_field(discs)}});
    double gap = (clicks.assembly.find_body(discs[0])->start - clicks.assembly.find_body(discs[1])->start).norm();
    for (const std::string& disc : discs) gap -= clicks.assembly.find_solid(disc)->radius();
    // Discs that touch are gears.
    if (gap < clicks.scale.reach() / 2) put(keys, "crossed", flag_field(true));
    clicks.add("belt", "belt", keys);
}

}  // namespace

Kind belt_kind() {
    return {.name = "belt",
            .title = i18n("Belt"),
            .summary =
                "Gives two discs the same rim speed, measured against the line between their middles. Their axles may "
                "move, "
                "as a planet gear's does. It pushes the discs across that line, but never along it. Discs on one axis "
                "have no "
                "such line, so their rim speeds are measured against the room. Its column is the torque on the first.",
            .rank = 120,
            .keys = {structure_key("joins", i18n("joins"), "", "Two discs.").as(Meaning::part),
                     flag_key("crossed", i18n("crossed"), "", "With `true` they turn opposite ways, as gears do.", 0),
                     until_key()},
            .build = [](const Workpiece& part) { part.add_link(std::make_shared<Belt>(part)); },
            .columns =
                [](const Field&) {
                    return std::vector<Column>{{"torque", "N m", i18n("torque")}};
                },
            .tools = {{"belt", i18n("Belt"), i18n("Click on two discs that have hinges."), place_belt}}};
}

}  // namespace spinlab::mechanism
