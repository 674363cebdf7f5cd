#pragma once

// A massless rope that only pulls. With the symbols of rope_course.hpp, and a stretch's direction e, its gap has the
// rate
//
//     −e·ḋ − ρ₂ ω₂ + ρ₁ ω₁,
//
// where d is from the one centre to the other. Since e turns at φ̇ = e⊥·ḋ/ℓ, the bias has the term −ℓ φ̇².
//
// A group of stretches has a one-sided row for the sum of their gaps, unless a hand pulls on all of them.
//
// A light pulley's row only tells it how to turn. While the rope is taut it keeps the gap on one side of the pulley,
// and while the rope is slack or has lifted off, it holds the pulley still.
//
// The rope slips on a disc at the rate of the sum of the gaps beyond it. The force f of that row is the difference of
// the tensions, whose ratio may reach e^(μ θ). That is Coulomb's law, with their mean T for the load: f ≤ 2 tanh(μ θ/2)
// T.

#include "scenes/mechanisms/assembly/link.hpp"
#include "scenes/mechanisms/assembly/rope_course.hpp"

namespace spinlab::mechanism {

/// Its first amount is the pull of its hand.
class Rope final : public Link {
public:
    void take(RopeCourse course);

    void begin_leg(const Frame& frame, LinkState& state) const override;
    void declare(const LinkState& state, RowDeclarer& rows) const override;
    void write(const LinkView& now, RowWriter& rows) const override;
    void read(const LinkView& now, const LegSnapshot& forces, std::span<Cell> cells) const override;
    void draw(const LinkView& now, const LegSnapshot& forces, Sketch& sketch) const override;
    [[nodiscard]] Regime regime(const LinkState& state, const BasicMode<Large>& mode) const override;
    bool adapt(LinkState& state, const BasicMode<Large>& mode) const override;
    [[nodiscard]] double leeway(const LinkView& now) const override;
    [[nodiscard]] std::shared_ptr<const Link> successor(const LinkView& now) const override;

private:
    /// A sum of the gaps of the stretches from `first` to `last`.
    struct Row {
        enum class Kind : std::uint8_t { light_pulley, group, wrap };

        Kind kind = Kind::group;
        std::size_t first = 0;
        std::size_t last = 0;
        /// Of a pulley or a wrap.
        std::size_t node = 0;
        /// The number of its group's row among the rope's, unless a hand pulls that group.
        std::optional<int> group;
        /// Of a wrap: its number among the rope's frictions.
        int friction = 0;
    };

    void add_rows_of_group(std::size_t first, std::size_t last);
    [[nodiscard]] std::size_t count() const { return course_.stretch_count(); }
    [[nodiscard]] double hauled(const Frame& frame) const;
    double follow(const LinkView& now, const Tangent& stretch, std::size_t i, RowWriter& rows) const;
    void write_stretches(const LinkView& now, const Row& row, double kept_gap, RowWriter& rows) const;
    void write_pulled(const LinkView& now, std::size_t i, RowWriter& rows) const;
    [[nodiscard]] double tension(const LinkView& now, const LegSnapshot& forces, std::size_t i) const;
    [[nodiscard]] Colour colour_of_wrap(const LinkState& state, const BasicMode<Large>& mode, std::size_t node) const;
    void draw_end(const LinkView& now, std::size_t node, Sketch& sketch) const;

    RopeCourse course_;
    std::vector<Row> rows_;
};

}  // namespace spinlab::mechanism
