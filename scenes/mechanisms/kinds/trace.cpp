#include "scenes/language/text.hpp"
#include "scenes/mechanisms/parts/kind.hpp"
#include "scenes/mechanisms/picture/sketch.hpp"

namespace spinlab::mechanism {
namespace {

class Pen final : public Link {
public:
    explicit Pen(const Anchor& at) : at_(at) { bodies = {at.body}; }

    void write(const LinkView& /*now*/, RowWriter& /*rows*/) const override {}

    void read(const LinkView& now, const LegSnapshot& /*forces*/, std::span<Cell> cells) const override {
        for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = motion_column(now.frame, i);
    }

    [[nodiscard]] double motion_column(const Frame& frame, std::size_t column) const override {
        const Vector2 vector = column < 2 ? at_.place(frame) : at_.velocity(frame);
        return column < 4 ? vector[static_cast<Eigen::Index>(column % 2)] : vector.norm();
    }

    void draw(const LinkView& now, const LegSnapshot& /*forces*/, Sketch& sketch) const override {
        sketch.pen(at_.body, at_.place(now.frame));
    }

private:
    Anchor at_;
};

void build_trace(const Workpiece& part) {
    const Anchor at = part.end_in(part.field("at"));
    if (at.body == room) part.fail(part.field("at"), i18n("a trace is of a point on a body, as in: at = \"rod.to\""));
    part.assembly.traces.push_back(
        {at, part.has("rays_from") ? std::optional(part.point("rays_from")) : std::nullopt, part.number("every")});
    part.add_link(std::make_shared<Pen>(at));
}

std::vector<Column> trace_columns(const Field& /*part*/) {
    return {{"x", "m", i18n("position x")},
            {"y", "m", i18n("position y")},
            {"vx", "m/s", i18n("velocity v_x")},
            {"vy", "m/s", i18n("velocity v_y")},
            {"speed", "m/s", i18n("speed v")}};
}

void place_trace(Clicks& clicks) {
    const End end = clicks.end_at(clicks.places.back(), true);
    if (end.body.empty()) return clicks.object_to_missing_body();
    clicks.add("trace", "trace", table_field({{"at", end_field(clicks.assembly, end)}}));
}

}  // namespace

Kind trace_kind() {
    return {
        .name = "trace",
        .title = i18n("Trace"),
        .summary =
            "Draws the path of any point of a body, and gives that point columns. It changes nothing in the motion.",
        .rank = 160,
        .keys = {structure_key("at", i18n("place"), "", "The end that leaves the trace.").as(Meaning::end),
                 point_key("rays_from", i18n("rays from"), "m",
                           "`[x, y]` of a place from which lines are drawn to the point at equal times.", {}, any_place)
                     .as(Meaning::place),
                 number_key("every", i18n("a ray every"), "s", "The time between those lines.", 0.25, {1e-6, 1e6})},
        .build = build_trace,
        .columns = trace_columns,
        .tools = {
            {"trace", i18n("Trace"), i18n("Click on the point of a body whose path is to be drawn."), place_trace}}};
}

}  // namespace spinlab::mechanism
