#include "scenes/mechanisms/motion/pairs.hpp"

#include <algorithm>
#include <set>

#include "engine/numerics/groups.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/motion/situation.hpp"

namespace spinlab::mechanism {
namespace {

/// Two bodies, or two groups of welded ones.
using Edge = std::pair<int, int>;

/// The edges of a way through `tree` from one node to another, if there is one.
bool find_way(const std::vector<Edge>& edges, const std::vector<int>& tree, Edge ends, std::vector<int>& way) {
    if (ends.first == ends.second) return true;
    for (const int index : tree) {
        const auto [one, other] = edges[index];
        if ((one != ends.first && other != ends.first) || (!way.empty() && way.back() == index)) continue;
        way.push_back(index);
        if (find_way(edges, tree, {one + other - ends.first, ends.second}, way)) return true;
        way.pop_back();
    }
    return false;
}

// Each edge outside a spanning tree closes one loop. Loops that share an edge make further ones, so their nodes all lie
// on a loop with each other.
std::vector<std::set<int>> nodes_on_loops(const std::vector<Edge>& edges) {
    Groups loops(edges.size());
    std::vector<int> tree;
    for (int index = 0; index < std::ssize(edges); ++index) {
        std::vector<int> way;
        if (!find_way(edges, tree, edges[index], way)) tree.push_back(index);
        for (const int other : way) loops.join(index, other);
    }
    std::vector<std::set<int>> nodes(edges.size());
    for (int index = 0; index < std::ssize(edges); ++index)
        nodes[loops[index]].insert({edges[index].first, edges[index].second});
    std::erase_if(nodes, [](const std::set<int>& loop) { return loop.size() < 3; });
    return nodes;
}

class PairFinder {
public:
    // A joint that has yet to take hold already keeps its bodies from meeting, since they must overlap when it does.
    PairFinder(const Assembly& assembly, const Situation& situation)
        : assembly_(assembly), situation_(situation), welded_(assembly.bodies.size()), fixed_(welded_) {
        std::vector<const Link*> joints;
        for (const LinkInLeg& each : situation.links) {
            const Link& link = *each.link;
            if (link.role < Link::Role::joint || situation.frame.t >= link.until) continue;
            joints.push_back(&link);
            if (link.role != Link::Role::weld) continue;
            fixed_.join(link.bodies[0], link.bodies[1]);
            if (link.bodies[1] != room) welded_.join(link.bodies[0], link.bodies[1]);
        }
        std::vector<Edge> edges;
        for (const Link* joint : joints) {
            joined_.insert(groups_of(joint->bodies[0], joint->bodies[1]));
            if (!joint->hinge) continue;
            pins_.push_back(joint);
            edges.emplace_back(fixed_[joint->bodies[0]], fixed_[joint->bodies[1]]);
        }
        loops_ = nodes_on_loops(edges);
    }

    Pairs find() && {
        for (const int body : situation_.bodies) {
            const int second = assembly_.bodies[body].solid;
            for (int first = 0; first < second; ++first) {
                const int owner = assembly_.solids[first].body;
                const bool is_own = owner == room || std::ranges::binary_search(situation_.bodies, owner);
                if (is_own && assembly_.may_meet({first, second}))
                    list_for({first, second}).emplace_back(first, second);
            }
        }
        return std::move(pairs_);
    }

private:
    [[nodiscard]] Edge groups_of(int one, int other) const { return pair_of(welded_[one], welded_[other]); }

    [[nodiscard]] bool are_linked(int one, int other) const {
        const auto holds_both = [&](const std::set<int>& loop) {
            return loop.contains(fixed_[one]) && loop.contains(fixed_[other]);
        };
        return joined_.contains(groups_of(one, other)) ||
               (fixed_[one] != room && fixed_[other] != room && std::ranges::any_of(loops_, holds_both));
    }

    std::vector<Pair>& list_for(Pair pair) {
        const Solid& one = assembly_.solids[pair.first];
        const Solid& other = assembly_.solids[pair.second];
        if (one.is_fixed())
            return std::ranges::count(situation_.links, pair, &LinkInLeg::stuck) > 0 ? pairs_.joined : pairs_.meeting;
        const bool is_linked = are_linked(one.body, other.body);
        if (welded_[one.body] == welded_[other.body] || (is_linked && !assembly_.contacts.contains(pair)))
            return pairs_.joined;
        if (one.is_track()) return pairs_.meeting;
        if (is_linked) add_hinges(pair);
        const Pairs* before = situation_.pairs.get();
        const bool may_overlap =
            before ? std::ranges::count(before->joined, pair) + std::ranges::count(before->tangled, pair) > 0
                   : is_linked;
        const bool overlaps =
            may_overlap && separation(one.outline, situation_.frame[one.body], other.outline,
                                      situation_.frame[other.body]) <= pairs_.clearance(pair) * situation_.touching;
        return overlaps ? pairs_.tangled : pairs_.meeting;
    }

    void add_hinges(Pair pair) {
        const Edge groups = groups_of(assembly_.solids[pair.first].body, assembly_.solids[pair.second].body);
        for (const Link* pin : pins_) {
            if (groups_of(pin->bodies[0], pin->bodies[1]) != groups) continue;
            for (const int index : {pair.first, pair.second}) {
                const Solid& solid = assembly_.solids[index];
                const Vector2 at = *pin->hinge - assembly_.bodies[solid.body].start;
                for (int vertex = 0; const Feature& feature : solid.outline.features) {
                    if (feature.is_vertex() && feature.radius == 0 &&
                        (feature.centre - at).norm() <= assembly_.touching_distance())
                        pairs_.hinges.push_back({pair, index, vertex});
                    ++vertex;
                }
            }
        }
    }

    const Assembly& assembly_;
    const Situation& situation_;
    /// Bodies that are welded to each other, and the same with the room as one of them.
    Groups welded_;
    Groups fixed_;
    std::set<Edge> joined_;
    std::vector<const Link*> pins_;
    std::vector<std::set<int>> loops_;
    Pairs pairs_;
};

}  // namespace

double Pairs::clearance(Pair pair) const { return std::ranges::count(hinges, pair, &Hinge::pair) > 0 ? -1 : 1; }

Pairs find_pairs(const Assembly& assembly, const Situation& situation) {
    return PairFinder(assembly, situation).find();
}

std::string why_idle(const Assembly& assembly, Pair contact) {
    const Solid& one = assembly.solids[contact.first];
    const Solid& other = assembly.solids[contact.second];
    if (!one.meets_others || !other.meets_others)
        return i18n("%1 has solid = false.", {(one.meets_others ? other : one).name});
    if (assembly.riders.contains(contact) || one.body == other.body)
        return i18n("a track that is fixed to one of them takes the place of its shape.");
    if (!assembly.may_meet(contact)) return i18n("%1 and %2 are in different lanes.", {one.name, other.name});
    if (one.is_track()) return {};
    Groups welded(assembly.bodies.size());
    for (const auto& link : assembly.links) {
        if (link->until != never || link->role < Link::Role::joint) continue;
        if (link->role == Link::Role::weld) welded.join(link->bodies[0], link->bodies[1]);
        if (!link->hinge || pair_of(link->bodies[0], link->bodies[1]) != pair_of(one.body, other.body)) continue;
        const auto depth_in = [&](const Solid& solid) {
            return -separation(Outline::circle(*link->hinge, 0), Placement::of({0, 0}, 0), solid.outline,
                               Placement::of(assembly.bodies[solid.body].start, 0));
        };
        const auto [least, most] = std::minmax({depth_in(one), depth_in(other)});
        if (most > assembly.touching_distance() && least > -assembly.touching_distance())
            return i18n("%1 and %2 always overlap at their pin.", {one.name, other.name});
    }
    return welded[one.body] == welded[other.body] ? i18n("%1 and %2 are welded together.", {one.name, other.name}) : "";
}

}  // namespace spinlab::mechanism
