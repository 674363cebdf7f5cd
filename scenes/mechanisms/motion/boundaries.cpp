#include "scenes/mechanisms/motion/boundaries.hpp"

#include <algorithm>
#include "scenes/mechanisms/motion/along_track.hpp"

namespace spinlab::mechanism {

std::vector<Boundary> boundaries_of(const LegModel& model) {
    const Assembly& assembly = model.assembly();
    const Situation& situation = model.situation();
    std::vector<Boundary> all;
    for (std::size_t i = 0; const LoopPlace& place : situation.loops) {
        const auto ahead = [&place, &assembly](const Frame& frame) {
            return place.side * place.offset(assembly, frame).x();
        };
        const double level = std::min(ahead(situation.frame) - wavering * situation.touching, 0.0);
        all.push_back(
            {[=](const Frame& frame, const Eigen::VectorXd&) { return ahead(frame) - level; }, {.loop = i++}});
    }
    // Laps can be counted only while a leg covers well under half of one.
    for (const auto& entry : situation.distances) {
        const int body = entry.first;
        const double most = assembly.solids[assembly.bodies[body].track.value()].outline.length() / 4;
        all.push_back({[&, body, start = entry.second, most](const Frame& frame, const Eigen::VectorXd&) {
            return most - std::abs(AlongTrack(assembly, situation, body, frame).distance() - start);
        }});
    }
    for (const Pair& pair : situation.pairs->tangled) {
        const Solid& one = assembly.solids[pair.first];
        const Solid& other = assembly.solids[pair.second];
        const double level = (situation.pairs->clearance(pair) + 0.5) * situation.touching;
        all.push_back({[&one, &other, level](const Frame& frame, const Eigen::VectorXd&) {
            return level - separation(one.outline, frame[one.body], other.outline, frame[other.body]);
        }});
    }
    for (std::size_t i = 0; i < situation.links.size(); ++i) {
        const LinkInLeg& each = situation.links[i];
        if (!each.acts || !each.link->can_end) continue;
        const auto leeway = [&each](const Frame& frame, const Eigen::VectorXd& positions) {
            return each.link->leeway({frame, each.state, positions});
        };
        all.push_back({leeway, {.link = i}});
    }
    return all;
}

bool needs_other_rows(const LegModel& model, const BasicMode<Large>& mode) {
    return std::ranges::any_of(model.situation().links, [&](const LinkInLeg& each) {
        if (!each.acts || !each.link->can_end) return false;
        LinkState state = each.state;
        return each.link->adapt(state, mode.as_seen(model.layout()));
    });
}

}  // namespace spinlab::mechanism
