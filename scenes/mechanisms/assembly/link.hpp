#pragma once

#include <memory>
#include <utility>

#include "engine/motion/trajectory.hpp"
#include "scenes/mechanisms/assembly/column_span.hpp"
#include "scenes/mechanisms/assembly/rows.hpp"

namespace spinlab::mechanism {

class Sketch;
using LegSnapshot = BasicSnapshot<Large>;

/// What all parts have.
struct Part {
    std::string name;
    std::size_t line = 0;
    ColumnSpan columns;
    /// What figures call its mass or its force. With none, they choose.
    std::string symbol;
};

/// What a link keeps from one leg of a run to the next, and where it stands in the present leg's model.
struct LinkState {
    /// Empty until the link first acts.
    std::vector<double> memory;
    /// Positions of its own, which the model integrates for it.
    std::vector<double> positions;
    int first_row = 0;
    int first_friction = 0;
    int first_position = 0;
    /// By the link's `amounts`, the number of each that is live among the leg's formulas.
    std::array<int, 3> formulas{};
};

/// The live formulas of a leg.
class LiveValues {
public:
    [[nodiscard]] virtual double value(int formula, const Frame& frame) const = 0;

protected:
    ~LiveValues() = default;
};

/// A push that takes no time.
struct Blow {
    double time = 0;
    Anchor at;
    Vector2 impulse;
};

/// All that a link may ask about one instant.
struct LinkView {
    const Frame& frame;
    const LinkState& state;
    /// The model's.
    const Eigen::VectorXd& positions;
    /// It is there while the link is written, read or drawn.
    const LiveValues* live = nullptr;
};

/// A joint or a load: a part that ties bodies together or acts on them. It never changes, and has no state of its own.
class Link : public Part {
public:
    /// What a link means for contacts and for the velocities at the start.
    enum class Role : std::uint8_t {
        load,
        /// It takes part in finding the velocities that are not given.
        transmission,
        /// Also, the bodies that it joins do not meet.
        joint,
        /// Also, its bodies count as one in that.
        weld
    };

    virtual ~Link() = default;

    /// Called at the start of each leg in which it acts.
    virtual void begin_leg(const Frame& /*frame*/, LinkState& /*state*/) const {}
    virtual void declare(const LinkState& /*state*/, RowDeclarer& /*rows*/) const {}
    virtual void write(const LinkView& now, RowWriter& rows) const = 0;
    [[nodiscard]] virtual double potential(const LinkView& /*now*/) const { return 0; }
    /// Fills its columns.
    virtual void read(const LinkView& now, const LegSnapshot& forces, std::span<Cell> cells) const = 0;
    virtual void draw(const LinkView& now, const LegSnapshot& forces, Sketch& sketch) const = 0;

    /// One of its columns that tell a place or a velocity, by its number among its own.
    [[nodiscard]] virtual double motion_column(const Frame& /*frame*/, std::size_t /*column*/) const { return 0; }
    /// Whether it slips or holds, or is slack (`airborne`) or taut (`holding`). `free` if it has no such states.
    [[nodiscard]] virtual Regime regime(const LinkState& /*state*/, const BasicMode<Large>& /*mode*/) const {
        return Regime::free;
    }
    /// A link whose rows depend on the mode notes it here, and says whether they must now change.
    virtual bool adapt(LinkState& /*state*/, const BasicMode<Large>& /*mode*/) const { return false; }
    /// For a link that `can_end`: a value that falls to zero where it does.
    [[nodiscard]] virtual double leeway(const LinkView& /*now*/) const { return 1; }
    /// The link that takes its place there, with a fresh state. Null if the run is at its end.
    [[nodiscard]] virtual std::shared_ptr<const Link> successor(const LinkView& /*now*/) const { return nullptr; }

    [[nodiscard]] double amount(const LinkView& now, std::size_t i) const {
        return amounts[i].live ? now.live->value(now.state.formulas[i], now.frame) : amounts[i].steady;
    }
    [[nodiscard]] bool is_live() const {
        return std::ranges::any_of(amounts, [](const Amount& each) { return each.live != nullptr; });
    }
    /// A force on one body does not.
    [[nodiscard]] bool ties() const { return bodies.size() > 1; }
    [[nodiscard]] bool acts_at(double t) const { return start <= t && t < until; }

    Role role = Role::load;
    /// Those that it acts on, with the room if it is fixed to that.
    std::vector<int> bodies;
    /// The bodies whose spin it can change.
    std::vector<int> turned;
    double start = 0;
    double until = never;
    std::optional<Motor> motor;
    /// Its numbers that may be live.
    std::array<Amount, 3> amounts;
    std::optional<Blow> blow;
    /// Of a pin: where it is on its first body at t = 0.
    std::optional<Vector2> hinge;
    bool can_end = false;
    /// It has friction of its own, which slips or holds.
    bool rubs = false;
    /// A typical length and speed that it gives the motion, or 0.
    double length = 0;
    double speed = 0;
};

}  // namespace spinlab::mechanism
