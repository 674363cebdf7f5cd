#include "scenes/language/text.hpp"
#include "scenes/mechanisms/parts/kind.hpp"
#include "scenes/mechanisms/picture/sketch.hpp"

namespace spinlab::mechanism {
namespace {

class Load final : public Link {
public:
    explicit Load(const Workpiece& part) : at_(part.end_in(part.field("at"))), follows_(part.flag("follows")) {
        const auto [x, y] = part.has("force") ? part.amounts("force") : std::array<Amount, 2>();
        amounts = {x, y, part.amount("torque")};
        const bool has_torque = !amounts[2].is_none();
        if (at_.body == room)
            part.fail(part.field("at"), i18n("a force acts on a body, as in: at = { body = \"beam\", at = [1, 0] }"));
        if (has_torque && !part.assembly.bodies[at_.body].turns)
            part.fail(
                i18n("%1 is a point, which has no angle and takes no torque", {part.assembly.solid_of(at_.body).name}));
        bodies = {at_.body};
        if (has_torque || !at_.offset.isZero(0)) turned = bodies;
    }

    void write(const LinkView& now, RowWriter& rows) const override {
        rows.drive(at_.body, at_.arm(now.frame), force(now), torque(now));
    }

    void read(const LinkView& now, const LegSnapshot& /*forces*/, std::span<Cell> cells) const override {
        cells[0] = force(now).dot(at_.velocity(now.frame)) + torque(now) * now.frame[at_.body].spin;
    }

    void draw(const LinkView& now, const LegSnapshot& /*forces*/, Sketch& sketch) const override {
        sketch.applied(*this, at_.place(now.frame), force(now), torque(now));
    }

private:
    [[nodiscard]] Vector2 force(const LinkView& now) const {
        const Vector2 given(amount(now, 0), amount(now, 1));
        return follows_ ? now.frame[at_.body].turned(given) : given;
    }
    [[nodiscard]] double torque(const LinkView& now) const { return amount(now, 2); }

    Anchor at_;
    bool follows_;
};

void place_force(Clicks& clicks) {
    const End end = clicks.end_at(clicks.places.front(), false);
    if (end.body.empty()) return clicks.object_to_missing_body();
    const Vector2 force = clicks.places.size() < 2
                              ? Vector2(clicks.scale.force, 0)
                              : clicks.scale.arrow_value(clicks.places.back() - end.place, clicks.scale.force);
    clicks.reading = size_and_angle(force, "N");
    clicks.add("force", "force", table_field({{"at", end_field(clicks.assembly, end)}, {"force", point_field(force)}}));
}

}  // namespace

Kind force_kind() {
    return {
        .name = "force",
        .title = i18n("Force"),
        .summary = "A push or pull, a torque, or both. Each may be a live formula, as air drag is.",
        .rank = 130,
        .keys = {structure_key("at", i18n("place"), "", "The end that it acts on.").as(Meaning::end),
                 point_key("force", i18n("force"), "N", "`[fx, fy]`. Unless given, none.").as(Meaning::force).live(),
                 number_key("torque", i18n("torque"), "N m", "Counter-clockwise.", 0).live().prominent(),
                 flag_key("follows", i18n("turns with the body"), "", "With `true` the force turns with the body.", 0),
                 start_key(), until_key(), force_symbol_key()},
        .build = [](const Workpiece& part) { part.add_link(std::make_shared<Load>(part)); },
        .columns =
            [](const Field&) {
                return std::vector<Column>{{"power", "W", i18n("power")}};
            },
        .tools = {{"force", i18n("Force"), i18n("Drag the force's arrow from a body."), place_force}}};
}

}  // namespace spinlab::mechanism
