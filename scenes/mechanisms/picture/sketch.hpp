#pragma once

// The symbols in which parts draw themselves. A mechanism's plane is the picture's x-z plane, and its lanes lie one
// behind the other along y.

#include <set>
#include "scenes/mechanisms/assembly/assembly.hpp"
#include "scenes/mechanisms/picture/notation.hpp"

namespace spinlab::mechanism {

/// What is the same in every picture of a run.
struct Proportions {
    /// About a hundredth of all that is shown. Symbols are a few of these across.
    double unit = 0.01;
    double lane_spacing = 0;
    /// How far each guide's body travels along its line.
    std::map<const Link*, Range> travels;
    Notation notation;
    /// Their angles are θ, so that of a rod needs another letter.
    bool has_slopes = false;

    [[nodiscard]] Vector3 place(const Vector2& at, int lane, double forward = 0) const {
        return {at.x(), (lane - 1) * lane_spacing - forward * unit, at.y()};
    }
};

/// What drawing a whole run once finds out.
struct Reconnaissance {
    std::map<const Link*, Range> travels;
    std::vector<Source> sources;
    /// The pairs that touch on several faces at once, each with those features of its first solid.
    std::map<Pair, std::set<int>> faces;
};

class Sketch {
public:
    Sketch(const Assembly& assembly, const Frame& frame, const Proportions& proportions, Picture& picture,
           Reconnaissance* findings = nullptr)
        : assembly_(assembly), frame_(frame), proportions_(proportions), picture_(picture), findings_(findings) {}

    /// The picture must have a place for it among its `bodies`. `acceleration` is x, y and the angle's.
    void state(int body, const Vector3& acceleration);
    void body(int body);
    void axle(int body, const Vector2& at, bool is_fixed);
    /// The point that leaves a trace.
    void pen(int body, const Vector2& at);
    void spiral(int body, const Vector2& at, double angle);
    /// A line between two welded bodies that do not overlap.
    void strut(int one, int other);
    /// A line to a body from a pin that lies outside it.
    void hook(int body, const Vector2& pin);
    void clamp(int body, const Vector2& at);
    void rail(const Link& guide, const Vector2& origin, const Vector2& direction);
    void coil(const Anchor& from, const Anchor& to);
    void belt(int one, int other, bool is_crossed);
    /// It sags if it has rope to `spare`.
    void rope(std::span<const int> bodies, const Vector2& from, const Vector2& to, double spare);
    /// Round a circle, counter-clockwise if its radius is positive.
    void wrap(std::span<const int> bodies, const Vector2& centre, double radius, const Vector2& from, double angle,
              Colour colour);
    /// Where something is tied to the room. `toward` is the way that it leaves.
    void fixing(std::span<const int> bodies, const Vector2& at, const Vector2& toward);

    // These are among the body's loads, unless it is the room.
    void force(int body, const Source& source, const Vector2& at, const Vector2& force, Colour colour);
    void torque(int body, const Source& source, const Vector2& at, double torque, Colour colour);
    /// How many forces of a pair have been drawn already.
    struct Earlier {
        int in_pair = 0;
        int on_face = 0;
    };
    /// Those on a pair's second solid, and their reactions. `face` is a feature of the first.
    void contact_forces(Pair pair, int face, Earlier earlier, const Vector2& at, const Vector2& normal,
                        const Vector2& friction);
    /// These are the ones on the joint's first body.
    void joint_forces(const Link& joint, const Vector2& at, const Vector2& force, double torque, bool is_inner = false);
    /// These are always shown.
    void applied(const Link& load, const Vector2& at, const Vector2& force, double torque);
    void hand(const Link& rope, const Vector2& at, const Vector2& pull);
    /// Once it `is_over`, it stays in grey where it has struck.
    void blow(const Link& blow, const Vector2& at, const Vector2& impulse, bool is_over);

private:
    [[nodiscard]] int lane_of(int body) const { return body == room ? 1 : *assembly_.solid_of(body).lane; }
    [[nodiscard]] int lane_of(std::span<const int> bodies) const { return lane_of(std::ranges::max(bodies)); }
    /// One that a body carries.
    void track(const Solid& track);
    /// The angle of a rod that is pinned to the room.
    void swing(int body, const Vector2& pin);
    void add_force(int body, std::string symbol, const Vector2& at, const Vector2& force, Colour colour);
    [[nodiscard]] std::span<Arrow> loads_on(int body) const;
    void ground(int lane, const Vector2& from, const Vector2& to, double forward);
    void line(int lane, const std::vector<Vector2>& points, Colour colour, double width, double forward = 1.5);

    const Assembly& assembly_;
    const Frame& frame_;
    const Proportions& proportions_;
    Picture& picture_;
    Reconnaissance* findings_;
};

}  // namespace spinlab::mechanism
