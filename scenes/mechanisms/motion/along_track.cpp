#include "scenes/mechanisms/motion/along_track.hpp"

namespace spinlab::mechanism {

AlongTrack::AlongTrack(const Assembly& assembly, const Situation& situation, int body, const Frame& frame,
                       const Large::RowSet* closed)
    : assembly_(assembly),
      situation_(situation),
      body_(body),
      pose_(frame[body]),
      carrier_(frame[assembly.solids[assembly.bodies[body].track.value()].body]) {
    const Body& own = assembly.bodies[body];
    const int track = own.track.value();
    const Feature middle{.centre = own.middle() - own.start};
    const auto consider = [&](const Feature& piece, const auto& merit) {
        const Proximity near = proximity(middle, pose_, piece, carrier_, false);
        if (!under_ || merit(piece, near) > merit(*under_, near_)) std::tie(under_, near_) = std::pair(&piece, near);
    };
    for (const Touch& touch : situation.touches) {
        if (touch.site.pair() != Pair(track, own.solid) || (closed && !(*closed)[touch.row])) continue;
        const Meeting meeting(assembly, touch.site);
        consider(meeting.solid.is_track() ? meeting.feature : meeting.vertex,
                 [](const Feature& piece, const Proximity& near) {
                     return std::pair(piece.length > 0, near.least_margin());
                 });
    }
    touches_ = under_ != nullptr;
    if (touches_ || closed) return;
    for (const Feature& piece : assembly.solids[track].outline.features) {
        if (piece.length == 0) continue;
        consider(piece, [](const Feature& /*piece*/, const Proximity& near) {
            return -Vector2(near.gap, std::min(near.least_margin(), 0.0)).norm();
        });
    }
}

double AlongTrack::distance() const {
    const auto before = situation_.distances.find(body_);
    if (before == situation_.distances.end()) return distance_in_lap();
    const double lap = assembly_.solids[assembly_.bodies[body_].track.value()].outline.length();
    const double own = distance_in_lap();
    return own + lap * std::round((before->second - own) / lap);
}

// A loop starts and ends at its foot. Which of the two distances is meant there follows from where the body stands.
double AlongTrack::distance_in_lap() const {
    const Body& own = assembly_.bodies[body_];
    const double distance = distance_along(*under_, carrier_.in_own(near_.centre), carrier_.turned_back(near_.normal));
    for (const LoopPlace& place : situation_.loops) {
        if (place.body != body_ || place.track != own.track) continue;
        const Feature& loop = assembly_.solids[place.track].outline.features[place.feature];
        const bool is_at_start = (place.side > 0) == place.is_inside;
        const double wrong_end = loop.along + (is_at_start ? loop.length : 0);
        if (std::abs(distance - wrong_end) < loop.radius / 2)
            return distance + (is_at_start ? -1 : 1) * loop.length - own.along;
    }
    return distance - own.along;
}

double AlongTrack::acceleration(const Vector3& own, const Vector3& of_carrier) const {
    const Vector2 arm = pose_.centre - carrier_.centre;
    const Vector2 of_place = of_carrier.head<2>() + of_carrier.z() * left_of(arm) - carrier_.spin * carrier_.spin * arm;
    return tangent().dot(own.head<2>() - of_place - 2 * carrier_.spin * left_of(relative_velocity()));
}

}  // namespace spinlab::mechanism
