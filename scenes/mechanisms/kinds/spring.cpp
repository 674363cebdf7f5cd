#include "scenes/kit/kit.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/parts/kind.hpp"
#include "scenes/mechanisms/picture/sketch.hpp"

namespace spinlab::mechanism {
namespace {

class Spring final : public Link {
public:
    explicit Spring(const Workpiece& part) : stiffness_(part.number("stiffness")), damping_(part.number("damping")) {
        for (std::size_t side = 0; const Field& end : part.list("ends", 2, 2)) {
            const Anchor& anchor = ends_.at(side++) = part.end_in(end);
            bodies.push_back(anchor.body);
            if (!anchor.offset.isZero(0)) turned.push_back(anchor.body);
        }
        if (bodies[0] == bodies[1])
            part.fail(part.field("ends"), i18n("both its ends are on one body, or in the room"));
        const Frame first = part.assembly.first_frame();
        for (const Anchor& end : ends_) part.assembly.bounds.extend(end.place(first));
        rest_length_ = part.number_if_given("length").value_or(span(first).norm());
        length = std::max(rest_length_, span(first).norm());
        if (span(first).isZero(0) && rest_length_ > 0)
            part.fail(part.field("ends"), i18n("its ends are in one place, so nothing tells which way it pushes"));
    }

    void write(const LinkView& now, RowWriter& rows) const override {
        const Vector2 pull = force(now.frame) * span(now.frame).normalized();
        rows.apply(bodies[0], ends_[0].arm(now.frame), pull);
        rows.apply(bodies[1], ends_[1].arm(now.frame), -pull);
        rows.dissipate(damping_ * kit::square(stretching(now.frame)));
    }

    [[nodiscard]] double potential(const LinkView& now) const override {
        return stiffness_ * kit::square(span(now.frame).norm() - rest_length_) / 2;
    }

    void read(const LinkView& now, const LegSnapshot& /*forces*/, std::span<Cell> cells) const override {
        cells[0] = span(now.frame).norm();
        cells[1] = force(now.frame);
        cells[2] = -force(now.frame) * stretching(now.frame);
    }

    [[nodiscard]] double motion_column(const Frame& frame, std::size_t /*column*/) const override {
        return span(frame).norm();
    }

    void draw(const LinkView& now, const LegSnapshot& /*forces*/, Sketch& sketch) const override {
        const Vector2 pull = force(now.frame) * span(now.frame).normalized();
        sketch.coil(ends_[0], ends_[1]);
        sketch.force(bodies[0], {*this, "F_s"}, ends_[0].place(now.frame), pull, load_colour::tension);
        sketch.force(bodies[1], {*this, "F_s"}, ends_[1].place(now.frame), -pull, load_colour::tension);
    }

private:
    [[nodiscard]] Vector2 span(const Frame& frame) const { return ends_[1].place(frame) - ends_[0].place(frame); }
    [[nodiscard]] double stretching(const Frame& frame) const {
        return span(frame).normalized().dot(ends_[1].velocity(frame) - ends_[0].velocity(frame));
    }
    [[nodiscard]] double force(const Frame& frame) const {
        return stiffness_ * (span(frame).norm() - rest_length_) + damping_ * stretching(frame);
    }

    std::array<Anchor, 2> ends_;
    double stiffness_;
    double damping_;
    double rest_length_ = 0;
};

std::vector<Column> spring_columns(const Field& /*part*/) {
    return {{"length", "m", i18n("length")}, {"force", "N", i18n("force")}, {"power", "W", i18n("power")}};
}

void place_spring(Clicks& clicks) {
    const std::vector<End> ends = clicks.ends(false);
    if (ends.size() < 2) return;
    if (ends[0].body.empty() && ends[1].body.empty()) return clicks.object_to_missing_body();
    // The heavier of its bodies would stretch it by about a quarter.
    double mass = 1e-3;
    for (const End& end : ends) {
        if (const Body* body = clicks.assembly.find_body(end.body)) mass = std::max(mass, body->mass);
    }
    const double length = (ends[1].place - ends[0].place).norm();
    const double stiffness = 40 * mass / std::max(length, clicks.scale.grid);
    const double first_digit = std::pow(10, std::floor(std::log10(stiffness)));
    // With its length stated, it is stretched when its body is dragged.
    clicks.add(
        "spring", "spring",
        table_field({{"ends", list_field({end_field(clicks.assembly, ends[0]), end_field(clicks.assembly, ends[1])})},
                     {"stiffness", number_field(to_nearest(stiffness, first_digit))},
                     {"length", number_field(length)}}));
}

}  // namespace

Kind spring_kind() {
    return {
        .name = "spring",
        .title = i18n("Spring"),
        .summary = "It pulls and pushes along the line between its ends. Its force is positive when it pulls.",
        .rank = 110,
        .keys =
            {structure_key("ends", i18n("ends"), "", "Two ends.").as(Meaning::ends).prominent(),
             number_key("stiffness", i18n("stiffness"), "N/m", "The force for each metre of stretch.", 0, not_negative)
                 .prominent(),
             number_key("length", i18n("natural length"), "m",
                        "At which it has no force. Unless given, its length at the start.", {}, {0, any_length.high}),
             number_key("damping", i18n("damping"), "N s/m", "A force against the rate of stretching.", 0, not_negative)
                 .prominent(),
             until_key(), force_symbol_key()},
        .build = [](const Workpiece& part) { part.add_link(std::make_shared<Spring>(part)); },
        .columns = spring_columns,
        .tools = {{"spring", i18n("Spring"), i18n("Click the two ends of the spring."), place_spring}}};
}

}  // namespace spinlab::mechanism
