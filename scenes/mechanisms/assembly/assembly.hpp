#pragma once

// A mechanism with all its numbers worked out for one choice of the sliders.

#include <map>
#include <memory>

#include <set>
#include "scenes/mechanisms/assembly/link.hpp"
#include "scenes/mechanisms/geometry/outline.hpp"
#include "scenes/picture.hpp"

namespace spinlab::mechanism {

/// What holds between two surfaces.
struct Surface {
    /// It may be infinite.
    Amount mu;
    /// Where it is below `mu`, that counts.
    Amount mu_s;
    double restitution = 0;
    double rolling_resistance = 0;
    bool sticks = false;

    [[nodiscard]] bool is_rough() const { return !mu.is_none() || !mu_s.is_none(); }
    [[nodiscard]] bool never_slips() const { return std::isinf(mu.steady); }
};

/// The numbers of a surface that one part gives. It has no say in those that it leaves out.
struct Material {
    std::optional<Amount> mu;
    std::optional<Amount> mu_s;
    std::optional<double> restitution;
    std::optional<double> rolling_resistance;
};

/// Each number is the pair's `own`, or else the lesser that its members give, or else 0.
[[nodiscard]] Surface surface_between(const Material& one, const Material& other, const Material& own = {});

/// A body or a track, as something that can be touched.
struct Solid : Part {
    /// For a track, the one that carries it, or the room.
    int body = room;
    Outline outline;
    /// How far its outline reaches from its body's centre of mass, and for a body how far the tracks do that it
    /// carries.
    double reach = 0;
    double carried_reach = 0;
    /// A track with none is in all.
    std::optional<int> lane;
    bool meets_others = true;
    Material material;
    /// Of a track.
    std::optional<Motor> motor;
    /// Only a track has this: the name of the body that it is `fixed_to`, or an empty one.
    std::optional<std::string> carrier;

    [[nodiscard]] bool is_track() const { return carrier.has_value(); }
    [[nodiscard]] bool is_fixed() const { return body == room; }
    [[nodiscard]] double radius() const { return outline.is_round() ? outline.features.front().radius : 0; }
    [[nodiscard]] bool is_disc() const { return radius() > 0; }
    [[nodiscard]] bool is_point() const { return outline.is_round() && !is_disc(); }
    [[nodiscard]] bool is_rod() const { return !is_track() && outline.features.size() == 4; }
    [[nodiscard]] bool is_thin() const { return is_point() || is_rod(); }
    /// Turning changes nothing of a circle about the centre of mass.
    [[nodiscard]] bool turns_outline() const {
        return !is_fixed() && !(outline.is_round() && outline.features.front().centre.isZero(0));
    }
};

/// Two solids by their numbers, the smaller first.
using Pair = std::pair<int, int>;
[[nodiscard]] inline Pair pair_of(int one, int other) { return std::minmax(one, other); }

struct Body {
    /// Its number among the solids.
    int solid = -1;
    double mass = 0;
    /// About the centre of mass.
    double inertia = 0;
    /// A point does not.
    bool turns = true;
    Vector2 start = Vector2::Zero();
    /// What its column `angle` starts at.
    double start_angle = 0;
    std::optional<Vector2> velocity;
    std::optional<double> spin;
    /// The solid that it starts `on`, and how far along.
    std::optional<int> track;
    double along = 0;
    /// It starts with the spin at which it does not slip on that.
    bool starts_rolling = false;
    /// The named points of its own, such as a rod's ends, in the room at t = 0.
    std::vector<std::pair<std::string_view, Vector2>> landmarks;
    Form form = Form::box;

    /// Of its outline, which need not be its centre of mass.
    [[nodiscard]] Vector2 middle() const { return landmarks.back().second; }
    [[nodiscard]] bool lacks_inertia() const { return mass == 0 || (turns && inertia == 0); }
};

/// A pair that has a name and numbers of its own.
struct NamedContact : Part {
    Surface surface;
};

struct Gate : Part {
    /// Among `Scene::all_columns`. With none, it waits for an event.
    std::optional<std::size_t> column;
    double value = 0;
    std::string event;
    /// The part that the event must name, unless it is empty.
    std::string event_part;
    int count = 1;
    bool ends = false;
};

struct Meter : Part {
    enum class Reading : std::uint8_t { max, min, mean, integral, period, jumps };

    /// Among `Scene::all_columns`.
    std::size_t column = 0;
    Reading reads = Reading::max;
    double start = 0;
    double until = never;
};

/// A point whose path is drawn, perhaps with rays to it at equal times.
struct TracedPoint : Anchor {
    std::optional<Vector2> rays_from;
    double every = 0;
};

/// A column that is a formula of others.
struct Measure {
    std::size_t column = 0;
    Expression expression;
};

/// Bodies, solids and links stand in the order of their names, so that the order of the file cannot matter.
struct Assembly {
    double g = 0;
    /// The first stands for the room.
    std::vector<Body> bodies{Body()};
    std::vector<Solid> solids;
    std::vector<std::shared_ptr<Link>> links;
    std::map<Pair, NamedContact> contacts;
    /// Each body that is on a carried track or has a contact with it, with that track's carrier.
    std::set<Pair> riders;
    std::vector<Gate> gates;
    std::vector<Meter> meters;
    std::vector<Measure> measures;
    /// Those of the centre of mass, if it has them.
    ColumnSpan centre_columns;
    /// A force or a friction in it is live.
    bool is_live = false;
    /// While it is posed by hand, its ropes stay taut and these pairs stay in touch.
    std::optional<std::set<Pair>> held_pairs;
    std::vector<TracedPoint> traces;
    /// `Scene::all_columns`. The scene outlives its runs.
    std::span<const Column> columns;
    /// All that there is at the start lies in it.
    Eigen::AlignedBox2d bounds;

    /// Parts may overlap by this much at the start, as typed numbers leave them.
    [[nodiscard]] double touching_distance() const;
    [[nodiscard]] const Solid& solid_of(int body) const { return solids[bodies[body].solid]; }
    /// Whatever the letter case of the name. Null if there is none.
    [[nodiscard]] const Solid* find_solid(std::string_view name) const;
    [[nodiscard]] const Body* find_body(std::string_view name) const;
    [[nodiscard]] const Measure* find_measure(std::size_t column) const;
    [[nodiscard]] double total_mass() const;
    /// Of a track, as it lies at the start.
    [[nodiscard]] Outline outline_in_room(const Solid& track) const {
        return track.outline.shifted(bodies[track.body].start);
    }
    /// Notes that a body rides on a track, and so does not meet what carries that.
    void add_rider(int track, int solid);
    /// Whether their kinds and lanes let them meet. Joints may still prevent it.
    [[nodiscard]] bool may_meet(Pair pair) const;
    [[nodiscard]] Surface surface_of(Pair pair) const;
    /// As events call it.
    [[nodiscard]] std::string name_of(Pair pair) const;
    /// With every body where it starts, at the velocities that are given and otherwise at rest.
    [[nodiscard]] Frame first_frame() const;
};

}  // namespace spinlab::mechanism
