#include "language/text.hpp"
#include "mechanisms/parts/kind.hpp"
#include "mechanisms/picture/sketch.hpp"
#include "scenes/kit/kit.hpp"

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

    void draw(const LinkView& now, const LegSnapshot& /*forces*/, Sketch& sketch) const override {
        const Vector2 pull = force(now.frame) * span(now.frame).normalized();
        sketch.coil(ends_[0], ends_[1]);
        sketch.force(bodies[0], "F_s", ends_[0].place(now.frame), pull, Colour::orange);
        sketch.force(bodies[1], "F_s", ends_[1].place(now.frame), -pull, Colour::orange);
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

}  // namespace

Kind spring_kind() {
    return {"spring",
            "It pulls and pushes along the line between its ends. Its force is positive when it pulls.",
            Kind::Stage::link,
            {structure_key("ends", "", "Two ends."),
             number_key("stiffness", "N/m", "The force for each metre of stretch.", 0, not_negative),
             number_key("length", "m", "At which it has no force. Unless given, its length at the start.", {},
                        {0, any_length.high}),
             number_key("damping", "N s/m", "A force against the rate of stretching.", 0, not_negative), until_key},
            [](const Workpiece& part) { part.add_link(std::make_shared<Spring>(part)); },
            spring_columns};
}

}  // namespace spinlab::mechanism
