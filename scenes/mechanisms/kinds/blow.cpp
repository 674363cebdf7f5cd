#include "scenes/language/text.hpp"
#include "scenes/mechanisms/description/fields.hpp"
#include "scenes/mechanisms/parts/kind.hpp"
#include "scenes/mechanisms/picture/sketch.hpp"

namespace spinlab::mechanism {
namespace {

// It has no rows and no force. The leg that starts at its time deals it.
class Hammer final : public Link {
public:
    explicit Hammer(const Workpiece& part)
        : own_{part.number("time"), part.end_in(part.field("at")), part.point("impulse")} {
        if (own_.at.body == room)
            part.fail(part.field("at"), i18n("a blow strikes a body, as in: at = { body = \"bat\", at = [1, 0] }"));
        blow = own_;
        bodies = {own_.at.body};
        if (!own_.at.offset.isZero(0)) turned = bodies;
    }

    // It remembers where in the room it has struck.
    void begin_leg(const Frame& frame, LinkState& state) const override {
        if (state.memory.empty() && frame.t >= own_.time)
            state.memory = {own_.at.place(frame).x(), own_.at.place(frame).y()};
    }

    void write(const LinkView& /*now*/, RowWriter& /*rows*/) const override {}
    void read(const LinkView& /*now*/, const LegSnapshot& /*forces*/, std::span<Cell> /*cells*/) const override {}

    void draw(const LinkView& now, const LegSnapshot& /*forces*/, Sketch& sketch) const override {
        const std::vector<double>& struck = now.state.memory;
        sketch.blow(*this, struck.empty() ? own_.at.place(now.frame) : Vector2(struck[0], struck[1]), own_.impulse,
                    now.frame.t > own_.time);
    }

private:
    Blow own_;
};

void place_blow(Clicks& clicks) {
    const End end = clicks.end_at(clicks.places.front(), true);
    if (end.body.empty()) return clicks.object_to_missing_body();
    const Vector2 impulse = clicks.places.size() < 2
                                ? Vector2(clicks.scale.speed, 0)
                                : clicks.scale.arrow_value(clicks.places.back() - end.place, clicks.scale.speed);
    clicks.reading = size_and_angle(impulse, "N s");
    clicks.add("blow", "blow",
               table_field({{"at", end_field(clicks.assembly, end)}, {"impulse", point_field(impulse)}}));
}

}  // namespace

Kind blow_kind() {
    return {
        .name = "blow",
        .title = i18n("Blow"),
        .summary = "A push that takes no time. Joints, taut ropes and contacts answer it as in any impact.",
        .rank = 135,
        .keys =
            {structure_key("at", i18n("place"), "", "The end that it strikes.").as(Meaning::end),
             point_key("impulse", i18n("impulse"), "N s", "`[jx, jy]`.").as(Meaning::impulse),
             number_key("time", i18n("time"), "s", "When it strikes.", 0, not_negative).prominent(),
             word_key("symbol", i18n("symbol"), "", "What figures call its impulse, such as `J_1`.").as(Meaning::word)},
        .build = [](const Workpiece& part) { part.add_link(std::make_shared<Hammer>(part)); },
        .tools = {{"blow", i18n("Blow"), i18n("Drag the impulse's arrow from the point that is struck."), place_blow}}};
}

}  // namespace spinlab::mechanism
