#pragma once

// A run goes in legs. Within a leg the same links act and the same features own rows, so the engine sees one fixed
// model. Only features that touch own rows. A new leg begins when others meet, or one slides off its feature's end.

#include "mechanisms/assembly/assembly.hpp"
#include "mechanisms/geometry/proximity.hpp"

namespace spinlab::mechanism {

/// A knob of one solid, and a feature of another.
struct Site {
    int knob_solid = 0;
    int knob = 0;
    int solid = 0;
    int feature = 0;

    [[nodiscard]] Pair pair() const { return pair_of(knob_solid, solid); }
    bool operator==(const Site&) const = default;
};

/// A site with its solids and features at hand.
struct Meeting {
    Meeting(const Assembly& assembly, const Site& site)
        : knob_solid(assembly.solids[site.knob_solid]),
          solid(assembly.solids[site.solid]),
          knob(knob_solid.outline.features[site.knob]),
          feature(solid.outline.features[site.feature]) {}

    [[nodiscard]] Proximity at(const Placement& of_knob, const Placement& of_feature) const {
        return proximity(knob, of_knob, feature, of_feature, knob_solid.is_track());
    }
    [[nodiscard]] Proximity in(const Frame& frame) const { return at(frame[knob_solid.body], frame[solid.body]); }
    [[nodiscard]] Sliding sliding(const Frame& frame, const Proximity& near) const {
        return {frame, knob_solid.body, solid.body, near.centre, near.normal, near.curvature};
    }

    const Solid& knob_solid;
    const Solid& solid;
    const Feature& knob;
    const Feature& feature;
};

/// A site that owns rows: its normal's, and then those of its frictions.
struct Touch {
    Site site;
    /// What is taken for no gap. Parts may touch across a tiny one, and closing it would take work.
    double play = 0;
    int row = 0;
    /// The number of its sliding friction, if it has any.
    std::optional<int> friction;
    bool resists_rolling = false;
};

/// A site that touches but owns no rows, as when two corners only graze. It is judged again as soon as it moves.
struct Graze {
    Site site;
    /// If it has just slid off its feature's end, its margin then.
    std::optional<double> margin_on_leaving;
};

struct LinkInLeg {
    std::shared_ptr<const Link> link;
    LinkState state;
    bool acts = false;
    /// For the weld of a pair that has stuck: the pair, and their normal in the axes of the link's second body.
    std::optional<Pair> stuck;
    Vector2 normal = Vector2::Zero();
};

/// Where a body stands to a loop.
struct LoopPlace {
    int body = 0;
    int track = 0;
    int feature = 0;
    bool is_inside = false;
    /// 1 ahead of the diameter through the foot, and −1 behind it.
    double side = 1;
};

/// One island of bodies at the start of a leg.
struct Situation {
    std::vector<int> bodies;
    Frame frame;
    double heat = 0;
    double work = 0;
    /// The largest typical speed so far.
    double speed = 0;
    /// The size of the box that holds its own parts and the tracks at the start, and the distance within which they
    /// touch in mid-run. Neither depends on other islands.
    double extent = 0;
    double touching = 0;
    /// 1 or −1, and the other for its mirror image. Where the rules allow several motions, the choice follows the order
    /// of the rows, which is taken from this side.
    double handedness = 1;
    Chatter chatter;
    /// Its wheels that have no inertia are given a trace of it, since nothing else determined how one of them spins.
    bool has_idling_wheels = false;
    std::vector<LinkInLeg> links;
    /// Pairs that can touch in this leg.
    std::vector<Pair> pairs;
    /// Pairs that a joint has held together, and that meet only once they are clear of each other.
    std::vector<Pair> tangled;
    std::vector<Pair> joined;
    std::vector<Touch> touches;
    std::vector<Graze> grazes;
    std::vector<LoopPlace> loops;

    /// A gap this small is closed rather than forgiven.
    [[nodiscard]] double least_play() const { return touching / 100; }
};

/// With no link acting and nothing touching yet.
[[nodiscard]] Situation first_situation(const Assembly& assembly, std::vector<int> bodies);

/// Lets links take hold and let go as the time asks. A spring's energy is work when it comes and heat when it goes.
void switch_links(Situation& situation);
/// The first time after the present at which a link or a motor switches.
[[nodiscard]] double next_switch(const Assembly& assembly, const Situation& situation);
/// Finds the pairs that can touch, given the joints that act.
void find_pairs(const Assembly& assembly, Situation& situation);

[[nodiscard]] inline bool can_touch(const Feature& a, const Feature& b) {
    if (a.is_knob() && b.is_knob()) return a.radius + b.radius > 0;
    return a.kind != Feature::Kind::loop && (a.is_knob() || b.is_knob());
}

/// Whether the first is the knob of their site. Of two knobs, the one that is limited to some directions is the
/// feature.
[[nodiscard]] inline bool is_knob_of_the_two(const Feature& a, const Feature& b, bool a_is_of_track) {
    return a.is_knob() && (!b.is_knob() || a.is_whole || (!a_is_of_track && !b.is_whole));
}

/// Calls `visit` with each site at which a pair could touch.
template <typename Visit>
void for_each_site(const Assembly& assembly, const Situation& situation, Pair pair, const Visit& visit) {
    const auto [first, second] = pair;
    const Solid& one = assembly.solids[first];
    const Solid& other = assembly.solids[second];
    // The tracks come first among the solids.
    if (one.is_track()) {
        for (const LoopPlace& loop : situation.loops) {
            if (loop.body != other.body || !loop.is_inside) continue;
            if (loop.track == first) visit(Site{second, 0, first, loop.feature});
            return;
        }
    }
    for (int i = 0; const Feature& a : one.outline.features) {
        for (int j = 0; const Feature& b : other.outline.features) {
            if (can_touch(a, b))
                visit(is_knob_of_the_two(a, b, one.is_track()) ? Site{first, i, second, j} : Site{second, j, first, i});
            ++j;
        }
        ++i;
    }
}

}  // namespace spinlab::mechanism
