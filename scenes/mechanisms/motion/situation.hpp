#pragma once

// A run goes in legs. Within a leg the same links act and the same features own rows, so the engine sees one fixed
// model. Only features that touch own rows. A new leg begins when others meet, or one slides off its feature's end.

#include "engine/contacts/impulse_row.hpp"
#include "engine/contacts/rattle.hpp"
#include "scenes/mechanisms/geometry/proximity.hpp"
#include "scenes/mechanisms/motion/pairs.hpp"

namespace spinlab::mechanism {

/// A vertex of one solid, and a feature of another.
struct Site {
    int vertex_solid = 0;
    int vertex = 0;
    int solid = 0;
    int feature = 0;
    /// Two points have no normal, so this one is chosen for them as they meet. It is no part of which site this is.
    Vector2 facing = Vector2::UnitX();

    [[nodiscard]] Pair pair() const { return pair_of(vertex_solid, solid); }
    [[nodiscard]] int pair_number() const { return pair().first * max_parts + pair().second; }
    [[nodiscard]] auto numbers() const { return std::tie(vertex_solid, vertex, solid, feature); }
    bool operator==(const Site& other) const { return numbers() == other.numbers(); }
    auto operator<=>(const Site& other) const { return numbers() <=> other.numbers(); }
};

/// A site with its solids and features at hand.
struct Meeting {
    Meeting(const Assembly& assembly, const Site& site)
        : vertex_solid(assembly.solids[site.vertex_solid]),
          solid(assembly.solids[site.solid]),
          vertex(vertex_solid.outline.features[site.vertex]),
          feature(solid.outline.features[site.feature]),
          facing(feature.is_whole ? site.facing : feature.start_tangent) {}

    /// Points and the ends of rods, which meet only along a line.
    [[nodiscard]] bool is_of_tips() const { return feature.is_sharp() && vertex.is_sharp(); }
    [[nodiscard]] bool is_of_two_points() const { return feature.is_whole && is_of_tips(); }

    [[nodiscard]] Proximity at(const Placement& of_vertex, const Placement& of_feature) const {
        if (is_of_tips())
            return proximity_of_tips(of_vertex.in_room(vertex.centre), of_feature.in_room(feature.centre),
                                     of_feature.turned(facing));
        return proximity(vertex, of_vertex, feature, of_feature, vertex_solid.is_track());
    }
    [[nodiscard]] Proximity in(const Frame& frame) const { return at(frame[vertex_solid.body], frame[solid.body]); }
    [[nodiscard]] Sliding sliding(const Frame& frame, const Proximity& near) const {
        return {frame, vertex_solid.body, solid.body, near.centre, near.normal, near.curvature, near.crest_radius};
    }

    const Solid& vertex_solid;
    const Solid& solid;
    const Feature& vertex;
    const Feature& feature;
    /// Of a tip, in its body's own axes.
    Vector2 facing;
};

/// In an approximate leg, a site has rows long before it needs them.
enum class Bearing : std::uint8_t { none, ready, closed };

/// A site that owns rows: its normal's, and then those of its frictions.
struct Touch {
    Site site;
    /// What is taken for no gap. Parts may touch across a tiny one, and closing it would take work.
    double clearance = 0;
    int row = 0;
    /// The number of its sliding friction, if it has any.
    std::optional<int> friction;
    /// The radius whose product with the spins is the rate that rolling resistance opposes, or 0 if there is none.
    double rolling_radius = 0;
    /// The model must change if it closes.
    bool ends_leg = false;
    Bearing bearing = Bearing::closed;

    [[nodiscard]] int row_count() const { return 1 + (friction ? 1 : 0) + (rolling_radius > 0 ? 1 : 0); }
};

/// A site that touches but owns no rows, as when two corners only graze. It is judged again as soon as it moves.
struct IdleTouch {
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
    /// Of a blow.
    bool has_struck = false;
};

/// Where one vertex of a body stands to a loop. A block's corners enter it one after another.
struct LoopPlace {
    int body = 0;
    int vertex = 0;
    int track = 0;
    int feature = 0;
    bool is_inside = false;
    /// 1 ahead of the diameter through the foot, and −1 behind it.
    double side = 1;

    /// Of the vertex, from the loop's foot: ahead, and toward the centre.
    [[nodiscard]] Vector2 offset(const Assembly& assembly, const Frame& frame) const;
};

/// How far a short step may move a body, and how deep one may sink in it, in units of the smallest body.
inline constexpr double travel_in_step = 0.04;
inline constexpr double deepest_overlap = 1e-3;
/// Stands in for the size of bodies that have none, in metres.
inline constexpr double length_of_points = 0.1;

/// What an island that is moved in short steps keeps from leg to leg.
struct Crowd {
    /// By the rows of the leg before.
    std::vector<ImpulseRow> rows;
    double last_step = 0;
    double next_step = 0;
    double stiffness = 0;
    /// The energy that its overlaps hold.
    double stored = 0;
    /// For how many steps no contact has changed, and nothing has moved.
    int steady_steps = 0;
    int resting_steps = 0;
    /// How often in a row the exact engine has handed it back at once.
    int relapses = 0;
};

/// One island of bodies at the start of a leg.
struct Situation {
    std::vector<int> bodies;
    Frame frame;
    double heat = 0;
    double work = 0;
    /// The largest typical speed so far.
    double speed = 0;
    /// The size of its largest body, and the distance within which its parts touch in mid-run. Neither depends on the
    /// tracks or on other islands.
    double length = 0;
    double touching = 0;
    /// 1 or −1, and the other for its mirror image. Where the rules allow several motions, the choice follows the order
    /// of the rows, which is taken from this side.
    double handedness = 1;
    Rattle rattle;
    /// The length of step that the leg before would have tried next, or 0.
    double next_step = 0;
    /// The leg before has ended only because it was long, so its touches still hold.
    bool only_paused = false;
    std::optional<Crowd> crowd;
    /// When it last stopped being a crowd, and how many relapses it would be to become one again at once.
    double exact_since = -never;
    int relapses = 0;
    /// How many legs in a row a kink of a formula has ended almost at once.
    int quick_kinks = 0;
    /// Its wheels that have no inertia are given a trace of it, since nothing else determined how one of them spins.
    bool has_idling_wheels = false;
    std::vector<LinkInLeg> links;
    /// They seldom change, so legs share them.
    std::shared_ptr<const Pairs> pairs;
    bool are_pairs_stale = true;
    std::vector<Touch> touches;
    std::vector<IdleTouch> idle_touches;
    std::vector<LoopPlace> loops;
    /// For each body that is `on` a closed track, how far along it had come when the leg began. That counts its laps.
    std::map<int, double> distances;

    [[nodiscard]] bool needs_pairs() const { return are_pairs_stale || !pairs->tangled.empty(); }
    void take(Pairs found) {
        pairs = std::make_shared<const Pairs>(std::move(found));
        are_pairs_stale = false;
    }
    /// A gap this small is closed rather than forgiven.
    [[nodiscard]] double least_clearance() const { return touching / 100; }
};

/// With no link acting and nothing touching yet.
[[nodiscard]] Situation first_situation(const Assembly& assembly, std::vector<int> bodies);

/// Lets links take hold and let go as the time asks. A spring's energy is work when it comes and heat when it goes.
void switch_links(Situation& situation);
/// The first time after the present at which a link or a motor switches.
[[nodiscard]] double next_switch(const Assembly& assembly, const Situation& situation);
/// Two islands at the same instant, as one.
[[nodiscard]] Situation merged(Situation one, const Situation& other);

[[nodiscard]] inline bool can_touch(const Feature& a, const Feature& b) {
    if (a.is_vertex() && b.is_vertex()) return a.radius + b.radius > 0;
    return a.kind != Feature::Kind::loop && (a.is_vertex() || b.is_vertex() || a.crest);
}

/// Whether the first is the vertex of their site. Of two vertices, the one that is limited to some directions is the
/// feature.
[[nodiscard]] inline bool is_vertex_of_the_two(const Feature& a, const Feature& b, bool a_is_of_track) {
    if (a.crest) return !b.is_vertex();
    return a.is_vertex() && (!b.is_vertex() || a.is_whole || (!a_is_of_track && !b.is_whole));
}

/// Calls `visit` with each site at which a pair could touch.
template <typename Visit>
void for_each_site(const Assembly& assembly, const Situation& situation, Pair pair, const Visit& visit) {
    const auto [first, second] = pair;
    const Solid& one = assembly.solids[first];
    const Solid& other = assembly.solids[second];
    // The tracks come first among the solids. A vertex in a loop touches no other track, and nor do its body's edges.
    BitSet in_loops;
    for (const LoopPlace& loop : situation.loops) {
        if (!one.is_track() || loop.body != other.body || !loop.is_inside) continue;
        if (loop.track == first) visit(Site{second, loop.vertex, first, loop.feature});
        in_loops.set(loop.vertex);
    }
    const bool is_in_loop = in_loops.any();
    const auto offer = [&](const Site& site) {
        if (std::ranges::count(situation.pairs->hinges, Pairs::Hinge{pair, site.vertex_solid, site.vertex}) == 0)
            visit(site);
    };
    const bool are_thin = one.is_thin() && other.is_thin();
    for (int i = 0; const Feature& a : one.outline.features) {
        for (int j = 0; const Feature& b : other.outline.features) {
            const bool are_tips = are_thin && a.is_vertex() && b.is_vertex();
            if ((are_tips || can_touch(a, b)) && !(is_in_loop && (in_loops[j] || !b.is_vertex())))
                offer(is_vertex_of_the_two(a, b, one.is_track()) ? Site{first, i, second, j}
                                                                 : Site{second, j, first, i});
            ++j;
        }
        ++i;
    }
}

}  // namespace spinlab::mechanism
