// One row: the first disc's rim speed less the second's, or plus it if the belt is crossed.

#include "language/text.hpp"
#include "mechanisms/parts/kind.hpp"
#include "mechanisms/picture/sketch.hpp"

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
            radii_.at(side) = disc.outline.features.front().radius;
        }
        if (!is_crossed_) radii_[1] = -radii_[1];
    }

    void declare(const LinkState& /*state*/, RowDeclarer& rows) const override { rows.constraint(); }

    void write(const LinkView& now, RowWriter& rows) const override {
        rows.add_spin(bodies[0], radii_[0]);
        rows.add_spin(bodies[1], radii_[1]);
        rows.end_row(radii_[0] * now.frame[bodies[0]].angle + radii_[1] * now.frame[bodies[1]].angle, 0);
    }

    void read(const LinkView& now, const LegSnapshot& forces, std::span<Cell> cells) const override {
        cells[0] = radii_[0] * forces.force[now.state.first_row];
    }

    void draw(const LinkView& now, const LegSnapshot& forces, Sketch& sketch) const override {
        sketch.belt(bodies[0], bodies[1], is_crossed_);
        for (std::size_t side = 0; side < 2; ++side)
            sketch.torque(bodies[side], "τ", now.frame[bodies[side]].centre,
                          radii_.at(side) * forces.force[now.state.first_row], Colour::red);
    }

private:
    bool is_crossed_;
    std::array<double, 2> radii_{};
};

}  // namespace

Kind belt_kind() {
    return {"belt",
            "Gives two discs on fixed axles the same rim speed. It passes only torque, and its column is the torque on "
            "the first.",
            Kind::Stage::link,
            {structure_key("joins", "", "Two discs."),
             flag_key("crossed", "", "With `true` they turn opposite ways, as gears do.", 0), until_key},
            [](const Workpiece& part) { part.add_link(std::make_shared<Belt>(part)); },
            [](const Field&) {
                return std::vector<Column>{{"torque", "N m", i18n("torque")}};
            }};
}

}  // namespace spinlab::mechanism
