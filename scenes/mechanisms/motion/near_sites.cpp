#include "scenes/mechanisms/motion/near_sites.hpp"

#include <algorithm>

namespace spinlab::mechanism {
namespace {

/// More than a body turns in one step, in radians.
constexpr double turn_in_step = 0.1;

/// The sine of the angle by which the lower of a corner's two edges rises from the feature.
double rise_of_edges(const Meeting& meeting, const Frame& frame, const Proximity& near) {
    if (meeting.vertex.is_whole || meeting.vertex_solid.is_track()) return 1;
    const Vector2 normal = frame[meeting.vertex_solid.body].turned_back(near.normal);
    return std::min(-normal.dot(meeting.vertex.start_tangent), normal.dot(meeting.vertex.end_tangent));
}

class NearSiteFinder {
public:
    NearSiteFinder(const Assembly& assembly, Situation& situation, std::span<const double> travels, double depth)
        : assembly_(assembly),
          situation_(situation),
          travels_(travels),
          depth_(depth),
          before_(std::exchange(situation.touches, {})) {
        std::ranges::sort(before_, {}, &Touch::site);
    }

    void find() {
        const Frame& frame = situation_.frame;
        for (const Pair& pair : situation_.pairs->meeting) {
            const Solid& one = assembly_.solids[pair.first];
            const Solid& other = assembly_.solids[pair.second];
            const double travel = travels_[one.body] + travels_[other.body] + depth_;
            const double reach = one.reach + other.reach + travel;
            if (!one.is_track() && (frame[one.body].centre - frame[other.body].centre).squaredNorm() > reach * reach)
                continue;
            for_each_site(assembly_, situation_, pair, [&](const Site& site) { consider(site, travel); });
        }
        situation_.idle_touches.clear();
    }

private:
    void consider(const Site& site, double travel) {
        const Frame& frame = situation_.frame;
        const auto known = std::ranges::lower_bound(before_, site, {}, &Touch::site);
        Touch touch = known != before_.end() && known->site == site
                          ? *known
                          : Touch{.site = site, .row = -1, .bearing = Bearing::none};
        const Meeting meeting(assembly_, touch.site);
        const Vector2 apart = frame[meeting.vertex_solid.body].in_room(meeting.vertex.middle) -
                              frame[meeting.solid.body].in_room(meeting.feature.middle);
        if (apart.norm() > meeting.vertex.reach + meeting.feature.reach + 2 * travel) return;
        if (meeting.is_of_two_points() && touch.bearing == Bearing::none) touch.site.facing = apart.normalized();
        const Proximity near = Meeting(assembly_, touch.site).in(frame);
        const auto turn_of = [&](const Solid& solid) {
            return solid.reach > 0 ? travels_[solid.body] / solid.reach : 0;
        };
        if (std::abs(near.gap) > travel || near.least_margin() < -2 * travel ||
            rise_of_edges(meeting, frame, near) <
                -turn_in_step - turn_of(meeting.vertex_solid) - turn_of(meeting.solid))
            return;
        situation_.touches.push_back(touch);
    }

    const Assembly& assembly_;
    Situation& situation_;
    std::span<const double> travels_;
    double depth_;
    std::vector<Touch> before_;
};

}  // namespace

void find_near_sites(const Assembly& assembly, Situation& situation, std::span<const double> travels, double depth) {
    NearSiteFinder(assembly, situation, travels, depth).find();
}

bool faces(const Meeting& meeting, const Frame& frame, const Proximity& near, double inset) {
    const Feature& vertex = meeting.vertex;
    if (meeting.is_of_tips()) return near.least_margin() >= -inset && rise_of_edges(meeting, frame, near) > 0.5;
    const Vector2 inward = !vertex.is_sharp()
                               ? Vector2::Zero()
                               : frame[meeting.vertex_solid.body].turned(vertex.end_tangent - vertex.start_tangent);
    const double shift = inset * frame[meeting.solid.body].turned(meeting.feature.start_tangent).dot(inward);
    for (const int end : {0, 1}) {
        const bool stands_out = meeting.feature.junctions[end] >= Junction::convex;
        if (stands_out ? near.margins[end] + (end == 0 ? shift : -shift) < -inset / 8 : near.margins[end] < -inset)
            return false;
    }
    return std::min(near.margins[2], near.margins[3]) >= -inset && rise_of_edges(meeting, frame, near) >= -turn_in_step;
}

}  // namespace spinlab::mechanism
