#include "tests/support/joined_bodies.hpp"

#include <algorithm>
#include <numeric>

#include "scenes/mechanisms/mechanism_scene.hpp"
#include "tests/support/run_samples.hpp"

namespace spinlab::test {

// A joint that has yet to take hold counts, since its bodies pass through each other until then.
JoinedBodies::JoinedBodies(const Run& motion, double t) : groups_(assembly_of(motion).bodies.size()) {
    const mechanism::Assembly& assembly = assembly_of(motion);
    const auto& parts = as_mechanism(motion.scene())->mechanism().parts;
    std::iota(groups_.begin(), groups_.end(), 0);
    for (const auto& link : assembly.links) {
        if (t >= link->until) continue;
        const std::string& kind = parts.find(link->name)->find("kind")->text;
        if (link->role == mechanism::Link::Role::weld) weld(link->bodies[0], link->bodies[1]);
        if (kind == "pin" || kind == "guide") joints_.emplace_back(link->bodies[0], link->bodies[1]);
        if (kind == "pin") pins_.push_back(joints_.back());
    }
    for (const auto& [pair, contact] : assembly.contacts) {
        if (motion.time_of("stick", contact.name).value_or(mechanism::never) <= t)
            weld(assembly.solids[pair.second].body, assembly.solids[pair.first].body);
    }
}

// Two links lie on one loop if pins connect them, and no single other link is on every way between them.
bool JoinedBodies::are_linked(int one, int other) const {
    const auto joins_them = [&](const Ends& ends) {
        return std::minmax(groups_[ends.first], groups_[ends.second]) == std::minmax(groups_[one], groups_[other]);
    };
    if (std::ranges::any_of(joints_, joins_them)) return true;
    const int from = link_of(one);
    const int to = link_of(other);
    if (from == mechanism::room || to == mechanism::room || !pins_connect(from, to, {})) return false;
    return std::ranges::all_of(groups_,
                               [&](int link) { return link == from || link == to || pins_connect(from, to, link); });
}

void JoinedBodies::weld(int one, int other) {
    if (other == mechanism::room)
        welded_to_room_.push_back(one);
    else
        std::ranges::replace(groups_, int{groups_[one]}, int{groups_[other]});
}

int JoinedBodies::link_of(int body) const {
    const bool is_fixed = std::ranges::any_of(welded_to_room_, [&](int fixed) { return are_welded(body, fixed); });
    return is_fixed ? mechanism::room : groups_[body];
}

bool JoinedBodies::pins_connect(int from, int to, std::optional<int> without) const {
    std::vector<int> reached{from};
    for (std::size_t i = 0; i < reached.size(); ++i) {
        for (const auto& [first, second] : pins_) {
            if (link_of(first) != reached[i] && link_of(second) != reached[i]) continue;
            const int next = link_of(link_of(first) == reached[i] ? second : first);
            if (next != without && std::ranges::count(reached, next) == 0) reached.push_back(next);
        }
    }
    return std::ranges::count(reached, to) > 0;
}

}  // namespace spinlab::test
