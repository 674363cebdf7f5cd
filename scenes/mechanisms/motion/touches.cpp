// Being near is not enough to touch. Three cases need a choice.
//
// - A polygon's corner touches only a feature that it points at.
// - A rod has no thickness, so a point that is on it is on both its sides.
// - Where two corners meet, the bodies stay apart as long as they part along any one of the faces there. Rows for
//   all of them would make a block catch on the seam of a floor. So only the face along which they approach least owns
//   rows.

#include "scenes/mechanisms/motion/touches.hpp"

#include <algorithm>
#include <numbers>

namespace spinlab::mechanism {
namespace {

/// Normals whose product is within this of ±1 are parallel.
constexpr double parallel = 1e-12;
/// In touching distances.
constexpr double longest_hop = 1e5;
constexpr double typed_gap = 50;

struct Candidate {
    Site site;
    Proximity near;
    double clearance = 0;
    /// At which the gap opens.
    double rate = 0;
    /// It owned rows in the leg before, or has ended that leg by coming from its free side.
    bool is_known = false;
    /// If the vertex is a corner, and stands at an end of the feature that stands out: 0 for its start, 1 for its end.
    std::optional<int> corner;
    bool owns_rows = true;
    /// It owned rows in the leg before, or has been chosen over the other side of its rod.
    bool has_side = false;
    std::optional<double> margin_on_leaving;

    [[nodiscard]] Vector2 push_on(int solid) const {
        return solid == site.vertex_solid ? near.normal : Vector2(-near.normal);
    }
    [[nodiscard]] bool has(int solid) const { return solid == site.vertex_solid || solid == site.solid; }
};

class TouchFinder {
public:
    TouchFinder(const Assembly& assembly, Situation& situation, const SiteChange& change)
        : assembly_(assembly), situation_(situation), change_(change), distance_(situation.touching) {}

    void find() {
        if (situation_.frame.t == 0) allow_for_typed_numbers();
        for_each_near_site([&](const Site& site) { consider(site); });
        std::ranges::stable_sort(candidates_, {}, [&](const Candidate& each) { return place_in_order(each.site); });
        for (Candidate& candidate : candidates_)
            candidate.owns_rows = candidate.owns_rows && !is_past_corner(candidate);
        for (Candidate& candidate : candidates_) choose_side(candidate);
        for (Candidate& candidate : candidates_) {
            if (candidate.owns_rows && candidate.corner) choose_face(candidate);
        }
        situation_.touches = std::move(hopping_);
        situation_.idle_touches.clear();
        for (const Candidate& candidate : candidates_) {
            // What starts a little sunk in must still touch the next feature that it slides onto.
            if (situation_.frame.t == 0)
                situation_.touching = std::max(situation_.touching, 2 * std::abs(candidate.clearance));
            if (candidate.owns_rows)
                situation_.touches.push_back({candidate.site, candidate.clearance});
            else
                situation_.idle_touches.push_back({candidate.site, candidate.margin_on_leaving});
        }
        std::ranges::stable_sort(situation_.touches, {}, [&](const Touch& each) { return place_in_order(each.site); });
        if (change_.met && std::ranges::count(candidates_, *change_.met, &Candidate::site) == 0)
            situation_.idle_touches.push_back({*change_.met});
    }

private:
    template <typename Visit>
    void for_each_near_site(const Visit& visit) const {
        for (const Pair& pair : situation_.pairs->meeting) {
            if (!is_far(pair)) for_each_site(assembly_, situation_, pair, visit);
        }
    }

    /// A file's numbers leave wider gaps than a step's errors do, and whatever overlap was accepted is a touch.
    void allow_for_typed_numbers() {
        distance_ *= typed_gap;
        const double accepted = assembly_.touching_distance();
        if (accepted <= distance_) return;
        for_each_near_site([&](const Site& site) {
            const Proximity near = Meeting(assembly_, site).in(situation_.frame);
            if (near.gap >= -accepted && near.least_margin() >= -distance_)
                distance_ = std::max(distance_, -2 * near.gap);
        });
    }

    [[nodiscard]] bool is_far(Pair pair) const {
        const Solid& one = assembly_.solids[pair.first];
        const Solid& other = assembly_.solids[pair.second];
        return !one.is_track() && (situation_.frame[one.body].centre - situation_.frame[other.body].centre).norm() >
                                      one.reach + other.reach + 2 * distance_;
    }
    /// By pair, and then along a slant that no drawn face is likely to cross at a right angle.
    [[nodiscard]] std::tuple<int, int, int, double> place_in_order(const Site& site) const {
        const Proximity near = Meeting(assembly_, site).in(situation_.frame);
        const Vector2 slant(situation_.handedness, std::numbers::phi - 1);
        return {site.pair().second, site.pair().first, site.vertex_solid,
                slant.dot(near.centre + 100 * distance_ * near.normal)};
    }
    [[nodiscard]] double slow() const { return 1e-9 * situation_.speed; }

    /// Two points face each other along the line on which they have come.
    [[nodiscard]] Site with_facing(Site site) const {
        if (const auto known = std::ranges::find(situation_.touches, site, &Touch::site);
            known != situation_.touches.end())
            return known->site;
        const Vector2 approach = situation_.frame[assembly_.solids[site.solid].body].velocity -
                                 situation_.frame[assembly_.solids[site.vertex_solid].body].velocity;
        if (!approach.isZero(0)) site.facing = approach.normalized();
        return site;
    }

    /// What only passes a rod's end, or lies on it from the start, is on one of its sides. Points that start
    /// in one place and draw apart have already passed each other.
    [[nodiscard]] bool comes_end_on(const Meeting& meeting, const Candidate& candidate) const {
        const double across = meeting.sliding(situation_.frame, candidate.near).slip(0);
        const bool is_of_points = meeting.is_of_two_points();
        return candidate.has_side || (candidate.rate < -slow() && std::abs(across) < -1e-6 * candidate.rate &&
                                      (is_of_points ? candidate.near.gap > -distance_ / 4 : situation_.frame.t > 0));
    }

    void consider(Site site) {
        if (Meeting(assembly_, site).is_of_two_points()) site = with_facing(site);
        const Meeting meeting(assembly_, site);
        const Vector2 apart = situation_.frame[meeting.vertex_solid.body].in_room(meeting.vertex.middle) -
                              situation_.frame[meeting.solid.body].in_room(meeting.feature.middle);
        if (apart.norm() > meeting.vertex.reach + meeting.feature.reach + 4 * distance_) return;
        const Proximity near = meeting.in(situation_.frame);
        const auto before = std::ranges::find(situation_.touches, site, &Touch::site);
        const bool persists = before != situation_.touches.end();
        // A site that has only hopped will be back, and would then cost another leg.
        const double hop = longest_hop * distance_;
        if (persists && near.gap - before->clearance > distance_ && near.gap < hop && near.least_margin() > hop &&
            points_at_feature(meeting, near))
            return hopping_.push_back({site, before->clearance});
        if (std::abs(near.gap - (persists ? before->clearance : 0)) > distance_ || near.least_margin() < -distance_)
            return;

        Candidate candidate{site, near,
                            clearance_for(site, near.gap, persists ? std::optional(before->clearance) : std::nullopt),
                            meeting.sliding(situation_.frame, near).gap_rate(),
                            persists || (site == change_.met && near.least_margin() > distance_)};
        candidate.has_side = persists;
        for (const int end : {0, 1}) {
            if (meeting.vertex.is_sharp() && near.margins[end] <= distance_ &&
                meeting.feature.junctions[end] >= Junction::convex)
                candidate.corner = end;
        }
        const auto idle = std::ranges::find(situation_.idle_touches, site, &IdleTouch::site);
        const bool stays_off = idle != situation_.idle_touches.end() &&
                               idle->margin_on_leaving >= near.least_margin() && candidate.rate > -1e3 * slow();
        if (site == change_.left || stays_off) candidate.margin_on_leaving = near.least_margin();
        candidate.owns_rows = !candidate.margin_on_leaving && points_at_feature(meeting, near) &&
                              !is_pinned_to_room(meeting, near) &&
                              (!meeting.is_of_tips() || comes_end_on(meeting, candidate));
        candidates_.push_back(candidate);
    }

    /// What was a little open stays so, nothing starts out sunk in, and a long rattle has all its gaps forgiven.
    /// But the least of gaps are closed, or a face would slide on at a slight tilt, against which its contacts
    /// disagree.
    [[nodiscard]] double clearance_for(const Site& site, double gap, std::optional<double> before) const {
        const double clearance =
            before && !situation_.rattle.is_handed_on_by(site.pair_number()) ? std::min(*before, gap) : gap;
        return situation_.frame.t > 0 && std::abs(clearance) < situation_.least_clearance() ? 0 : clearance;
    }

    [[nodiscard]] bool points_at_feature(const Meeting& meeting, const Proximity& near) const {
        if (meeting.vertex_solid.is_track() || meeting.vertex.is_whole) return true;
        const Vector2 normal = situation_.frame[meeting.vertex_solid.body].turned_back(near.normal);
        return std::ranges::all_of(meeting.vertex_solid.outline.features, [&](const Feature& other) {
            return !other.is_vertex() || (other.centre - meeting.vertex.centre).dot(normal) >= -2 * distance_;
        });
    }

    /// The end of a boom that is hinged to a wall cannot press on that wall, so the hinge bears all.
    [[nodiscard]] bool is_pinned_to_room(const Meeting& meeting, const Proximity& near) const {
        const auto [one, other] = std::minmax(meeting.vertex_solid.body, meeting.solid.body);
        return one == room && meeting.vertex.is_sharp() &&
               std::ranges::any_of(situation_.links, [&, body = other](const LinkInLeg& each) {
                   return each.acts && each.link->hinge && each.link->start == 0 && each.link->bodies[0] == body &&
                          each.link->bodies[1] == room &&
                          (*each.link->hinge - near.centre).norm() <= typed_gap * situation_.touching;
               });
    }

    /// A vertex that has just passed a polygon's corner along one face is a little behind the other, and does not touch
    /// that.
    [[nodiscard]] bool is_past_corner(const Candidate& own) const {
        const Solid& solid = assembly_.solids[own.site.solid];
        if (own.has_side || solid.is_track() || solid.is_rod() || own.near.gap > -distance_ / 4) return false;
        return std::ranges::any_of(candidates_, [&](const Candidate& other) {
            return other.owns_rows && other.site.pair() == own.site.pair() &&
                   (other.near.centre - own.near.centre).norm() <= 8 * distance_ &&
                   other.near.gap > own.near.gap + distance_ / 4;
        });
    }

    // It is on the side that it was on, or else on the one that it runs into, or else on top.
    void choose_side(Candidate& candidate) {
        const auto other = other_side(assembly_, candidate.site);
        const auto twin = other ? std::ranges::find(candidates_, *other, &Candidate::site) : candidates_.end();
        if (twin == candidates_.end() || !twin->owns_rows || !candidate.owns_rows) return;
        const auto claim = [&](const Candidate& each) {
            const Site& site = each.site;
            const int second = site.pair().second;
            // Of two rods that lie along each other, the same one must be on top at all their sites.
            const bool agrees = std::ranges::any_of(candidates_, [&](const Candidate& settled) {
                return settled.has_side && settled.owns_rows && settled.site.pair() == site.pair() &&
                       settled.push_on(second).dot(each.push_on(second)) > 1 - parallel;
            });
            const Vector2 push =
                each.push_on(assembly_.solids[site.vertex_solid].is_rod() ? second : site.vertex_solid);
            return std::tuple(agrees, each.is_known, each.rate < -slow(), push.y(), situation_.handedness * push.x());
        };
        (claim(candidate) < claim(*twin) ? candidate : *twin).owns_rows = false;
        (candidate.owns_rows ? candidate : *twin).has_side = true;
    }

    /// Whether another pair pushes one of this site's solids the same way, or with `sense` −1 the opposite way in this
    /// place.
    [[nodiscard]] bool is_echoed(const Candidate& own, int solid, const Vector2& push, double sense) const {
        return !assembly_.solids[solid].is_track() && std::ranges::any_of(candidates_, [&](const Candidate& other) {
            const bool is_here = (other.near.centre - own.near.centre).norm() <= 4 * distance_;
            const bool is_rival = other.site.pair() == own.site.pair() && is_here;
            return !is_rival && other.has(solid) && (other.owns_rows || other.margin_on_leaving) &&
                   (sense > 0 || is_here) && sense * other.push_on(solid).dot(push) > 1 - parallel;
        });
    }
    [[nodiscard]] bool is_echoed(const Candidate& own, double sense) const {
        return is_echoed(own, own.site.vertex_solid, own.near.normal, sense) ||
               is_echoed(own, own.site.solid, -own.near.normal, sense);
    }

    void choose_face(const Candidate& first) {
        std::vector<Candidate*> faces;
        double rate_of_leaving = -never;
        for (Candidate& other : candidates_) {
            const bool is_here = (other.near.centre - first.near.centre).norm() <= 4 * distance_;
            if (!other.corner || other.site.pair() != first.site.pair() || !is_here) continue;
            if (other.owns_rows) faces.push_back(&other);
            if (other.margin_on_leaving) rate_of_leaving = std::max(rate_of_leaving, other.rate);
        }
        const auto keep_best = [&](const auto& merit, double tie) {
            std::vector<double> merits(faces.size());
            std::ranges::transform(faces, merits.begin(), [&](const Candidate* face) { return merit(*face); });
            const double best = std::ranges::max(merits);
            for (std::size_t i = 0; i < faces.size(); ++i) faces[i]->owns_rows = merits[i] >= best - tie;
            std::erase_if(faces, [](const Candidate* face) { return !face->owns_rows; });
        };
        // Nothing slips in between a body and the floor that it stands on.
        keep_best([&](const Candidate& face) { return is_echoed(face, -1) ? 0 : 1; }, 0);
        keep_best([](const Candidate& face) { return face.rate; }, slow());
        // At rest, a face asks nothing new if the body already rides that way, and otherwise the steepest asks least.
        keep_best([&](const Candidate& face) { return is_echoed(face, 1) ? 1 : 0; }, 0);
        keep_best([](const Candidate& face) { return -std::abs(face.near.normal.y()); }, 1e-9);
        // A corner that slides off the end of a face does not catch on that end.
        for (Candidate* face : faces)
            face->owns_rows = !passes_free_end(*face) && face->rate > std::min(rate_of_leaving, 0.0) - 1e3 * slow();
    }

    /// A track's end is solid, unless the body rides on something that is flush with it.
    [[nodiscard]] bool passes_free_end(const Candidate& face) const {
        const Feature& feature = Meeting(assembly_, face.site).feature;
        const Vector2 outward = face.corner == 0 ? Vector2(-feature.start_tangent) : feature.end_tangent;
        return feature.junctions[*face.corner] == Junction::free &&
               is_echoed(face, face.site.vertex_solid, outward, 1) &&
               !is_echoed(face, face.site.vertex_solid, face.near.normal, 1) && face.rate < -slow();
    }

    const Assembly& assembly_;
    Situation& situation_;
    const SiteChange& change_;
    double distance_;
    std::vector<Candidate> candidates_;
    std::vector<Touch> hopping_;
};

}  // namespace

void find_touches(const Assembly& assembly, Situation& situation, const SiteChange& change) {
    TouchFinder(assembly, situation, change).find();
}

std::optional<Site> other_side(const Assembly& assembly, const Site& site) {
    if (!assembly.solids[site.solid].is_rod() || site.feature > 1) return std::nullopt;
    return Site{site.vertex_solid, site.vertex, site.solid, 1 - site.feature};
}

}  // namespace spinlab::mechanism
