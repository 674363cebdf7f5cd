#include "app/workbench/following.hpp"

#include "app/workbench/faces.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/geometry/proximity.hpp"

namespace spinlab::workbench {
namespace {

/// From a unit figure to the body, so that a place on it keeps its part of the body's length and width.
Eigen::Affine2d frame_of(const Draft& draft, const Solid& solid) {
    const Polyline corners = solid.outline.is_round() ? Polyline() : corners_of(draft, solid);
    Eigen::Affine2d frame = Eigen::Affine2d::Identity();
    frame.translation() = corners.empty() ? draft.body(solid.name)->middle() : corners.front();
    if (solid.is_disc()) frame.linear() *= solid.radius();
    if (corners.empty()) return frame;
    const Vector2 side = corners[1] - corners[0];
    frame.linear() << side, corners.size() > 2 ? Vector2(corners[2] - corners[1]) : left_of(side);
    return frame;
}

/// A body that goes with another, by as much as this place on that other does.
struct Follower {
    std::string name;
    Vector2 place;
};

void add_joined(const Draft& draft, const Solid& leader, std::vector<Follower>& followers) {
    for (const Field& part : draft.parts()) {
        const Joint joint = part.find("fixed_to") ? Joint::rigid : kind_of(part).joint;
        Names pair;
        for (const Field& name : items_at(part, "joins")) pair.push_back(name.text);
        if (part.find("fixed_to")) pair = {part.key, text_at(part, "fixed_to")};
        if (pair.size() != 2 || !has_name(pair, leader.name) || joint == Joint::none) continue;
        const bool leads_as_first = same_name(pair[0], leader.name);
        const Solid* other = draft.solid(pair[leads_as_first ? 1 : 0]);
        if (!other || other->is_track()) continue;
        // A rider can be slid along its plank, and a bead along its wire.
        if (joint == Joint::slide ? leads_as_first : joint == Joint::rigid && other->reach > leader.reach) continue;
        const auto pin = joint == Joint::hinge ? draft.place_of(part) : std::nullopt;
        followers.push_back({other->name, pin.value_or(draft.body(other->name)->start)});
    }
}

void add_hanging(const Draft& draft, const Solid& leader, std::vector<Follower>& followers) {
    for (const Field& part : draft.parts()) {
        const std::vector<End> ends = is_of(part, Family::rope) ? ends_of(draft, part) : std::vector<End>();
        for (std::size_t i = 1; i < ends.size(); ++i) {
            const Tangent stretch = stretch_between(ends[i - 1], ends[i]);
            const bool falls = stretch.direction.y() < 0;
            const End& upper = ends[falls ? i - 1 : i];
            const End& lower = ends[falls ? i : i - 1];
            const bool is_plumb = std::abs(stretch.direction.x()) < 1e-9;
            if (is_plumb && upper.body == leader.name && !lower.body.empty() && !draft.hinge_of(lower.body))
                followers.push_back({lower.body, falls ? stretch.start : stretch.end});
        }
    }
}

void add_resting(const Draft& draft, const Solid& leader, std::vector<Follower>& followers) {
    const Body& base = draft.assembly().bodies[leader.body];
    for (const Body& body : std::span(draft.assembly().bodies).subspan(1)) {
        const Solid& solid = draft.assembly().solids[body.solid];
        if (body.track || body.start.y() <= base.start.y() + 1e-9 || draft.hinge_of(solid.name)) continue;
        const double gap =
            separation(leader.outline, Placement::of(base.start, 0), solid.outline, Placement::of(body.start, 0));
        if (std::abs(gap) < 1e-9) followers.push_back({solid.name, {body.start.x(), body.start.y() - solid.reach}});
    }
}

std::vector<Follower> followers_of(const Draft& draft, const Solid& leader) {
    std::vector<Follower> followers;
    add_joined(draft, leader, followers);
    add_hanging(draft, leader, followers);
    add_resting(draft, leader, followers);
    for (const Solid& track : draft.assembly().solids) {
        if (track.is_track() && same_name(*track.carrier, leader.name))
            followers.push_back({track.name, draft.body(leader.name)->start});
    }
    return followers;
}

/// A rod or a plate cannot be `on` a track, but may lie on one.
bool lies_on(const Draft& draft, const Solid& body, const Solid& track) {
    const auto touches = [&](const Vector2& corner) {
        const auto foot = foot_on(track.outline, corner);
        return foot && std::abs(foot->height) < 1e-9;
    };
    return !body.outline.is_round() && std::ranges::any_of(corners_of(draft, body), touches);
}

class Following {
public:
    Following(Revision& revision, Names settled)
        : revision_(revision), before_(revision.before()), settled_(std::move(settled)) {}

    void run() {
        std::ranges::copy(keep_faces_on_sides(before_, revision_.design()), std::back_inserter(faces_));
        for (bool has_moved = true; has_moved;) {
            const Draft now(revision_.design());
            has_moved = keep_on_tracks(now);
            for (const Field& part : before_.parts()) has_moved = has_moved || keep_parallel(now, part);
            if (has_moved) continue;
            for (const Solid& solid : before_.assembly().solids) has_moved = lead(now, solid) || has_moved;
        }
    }

private:
    /// A body stays on a track that has become shorter.
    bool keep_on_tracks(const Draft& now) {
        bool has_moved = false;
        for (const Field& part : before_.parts()) {
            const Solid* track = now.solid(text_at(part, "on"));
            if (!track || !track->is_track() || now.body(part.key) || has_name(clamped_, part.key) ||
                has_name(settled_, part.key))
                continue;
            clamped_.push_back(part.key);
            Field* along = entry_of(revision_.part(part.key), "along");
            if (now.number(along).value_or(0) <= track->outline.length()) continue;
            revision_.set_number(*along, std::floor(100 * track->outline.length()) / 100);
            has_moved = true;
        }
        return has_moved;
    }

    /// From the places on a body as it was to those as it is, if they differ.
    [[nodiscard]] std::optional<Eigen::Affine2d> motion_of(const Draft& now, std::string_view name) const {
        if (!before_.body(name) || !now.body(name)) return std::nullopt;
        const Eigen::Affine2d motion =
            frame_of(now, *now.solid(name)) * frame_of(before_, *before_.solid(name)).inverse();
        return (motion.matrix() - Eigen::Matrix3d::Identity()).norm() < 1e-10 ? std::nullopt : std::optional(motion);
    }

    bool shift(const Draft& now, const std::string& name, const Vector2& by) {
        if (has_name(settled_, name) || has_name(faces_, name) || motion_of(now, name) || !(by.norm() > 1e-10))
            return false;
        settled_.push_back(name);
        revision_.shift(name, by);
        return true;
    }

    bool lead(const Draft& now, const Solid& leader) {
        const auto motion = has_name(led_, leader.name) ? std::nullopt : motion_of(now, leader.name);
        if (!motion) return false;
        led_.push_back(leader.name);
        for (const Field& part : before_.parts()) carry_places(part, leader.name, *motion);
        bool has_moved = false;
        for (const auto& [name, place] : followers_of(before_, leader))
            has_moved = keep_resting(now, leader, name) || shift(now, name, *motion * place - place) || has_moved;
        return has_moved;
    }

    /// A disc or a block that lies on a side of its leader keeps its share of the way along it, and turns with it.
    bool keep_resting(const Draft& now, const Solid& leader, const std::string& name) {
        const Body* body = before_.body(name);
        const Field& part = *before_.part(name);
        if (!body || !part.find("at") || part.find("fixed_to") || leader.outline.is_round() ||
            has_name(settled_, name) || motion_of(now, name) ||
            now.solid(leader.name)->outline.features.size() != leader.outline.features.size())
            return false;
        const double height = before_.point(part.find(key_with(part, Meaning::sides)))
                                  .value_or(Vector2(0, 2 * before_.solid(name)->radius()))
                                  .y() /
                              2;
        for (std::size_t side = 0; side < leader.outline.features.size() / 2 && height > 0; ++side) {
            const Outline old = line_of_side(before_, leader, side);
            const auto foot = foot_on(old, body->middle());
            if (!foot || std::abs(foot->height - height) > 1e-9 || old.place_at(0).tangent.x() < 0.1) continue;
            const Outline line = line_of_side(now, *now.solid(leader.name), side);
            settled_.push_back(name);
            revision_.rest(name, line.place_at(foot->along / old.length() * line.length()));
            return true;
        }
        return false;
    }

    /// Those places of a part that are given in numbers, but lie on this body.
    void carry_places(const Field& part, const std::string& body, const Eigen::Affine2d& motion) {
        const auto carry = [&](const Field* old, Field* field) {
            if (const auto place = before_.point(old); place && field) revision_.set_point(*field, motion * *place);
        };
        Field& revised = revision_.part(part.key);
        const Field* centre = part.key == body ? part.find("centre") : nullptr;
        if (centre && revised.find("centre") && *revised.find("centre") == *centre)
            carry(centre, entry_of(revised, "centre"));
        if (has_name(settled_, part.key)) return;
        if (is_of(part, Joint::hinge) && has_name(before_.named_by(part), body) && before_.point(part.find("at"))) {
            settled_.push_back(part.key);
            return carry(part.find("at"), entry_of(revised, "at"));
        }
        for (const std::string_view key : {key_with(part, Meaning::end), key_with(part, Meaning::ends)}) {
            const std::span<Field> ends = items_at(revised, key);
            for (std::size_t i = 0; const Field& end : items_at(part, key)) {
                if (same_name(text_at(end, "body"), body) && i < ends.size())
                    carry(end.find("at"), entry_of(ends[i], "at"));
                ++i;
            }
        }
    }

    /// A rope that ran parallel to the slope of its body stays so, by moving its pulley. That keeps its place beside
    /// the track's nearer end.
    bool keep_parallel(const Draft& now, const Field& rope) {
        if (!is_of(rope, Family::rope)) return false;
        const std::vector<End> old = ends_of(before_, rope);
        const std::vector<End> ends = ends_of(now, *now.part(rope.key));
        if (old.size() < 2 || ends.size() != old.size()) return false;
        bool has_moved = false;
        for (const auto& [tied, pulley] :
             {std::pair<std::size_t, std::size_t>(0, 1), {old.size() - 1, old.size() - 2}}) {
            const Body* was = before_.body(old[tied].body);
            const Body* is = now.body(old[tied].body);
            if (!was || !is || !was->track || !is->track || old[pulley].radius == 0) continue;
            const Outline& old_track = before_.assembly().solids[*was->track].outline;
            const Outline& track = now.assembly().solids[*is->track].outline;
            const Vector2 old_tangent = old_track.place_at(was->along).tangent;
            const Vector2 tangent = track.place_at(is->along).tangent;
            const Vector2 arm = old[pulley].place - old[tied].place;
            if (std::abs(std::abs(cross(old_tangent, arm)) - std::abs(old[pulley].radius)) > 1e-9) continue;
            const auto end_of = [&](const Outline& line) {
                return line.place_at(arm.dot(old_tangent) > 0 ? line.length() : 0).at;
            };
            const double beyond = (old[pulley].place - end_of(old_track)).dot(old_tangent);
            const Vector2 place = ends[tied].place +
                                  ((end_of(track) - ends[tied].place).dot(tangent) + beyond) * tangent +
                                  std::copysign(ends[pulley].radius, cross(old_tangent, arm)) * left_of(tangent);
            // A pulley that the user has moved stays where she has put it.
            if (ends[pulley].place != old[pulley].place || has_name(aligned_, old[pulley].body) ||
                (place - ends[pulley].place).norm() < 1e-10)
                continue;
            aligned_.push_back(old[pulley].body);
            revision_.shift(old[pulley].body, place - ends[pulley].place);
            has_moved = true;
        }
        return has_moved;
    }

    Revision& revision_;
    const Draft& before_;
    Names settled_;
    /// The bodies whose attachments have followed, those that have been kept on their tracks, and the pulleys that have
    /// been lined up.
    Names led_;
    Names clamped_;
    Names aligned_;
    /// Those that have gone with their plates already.
    Names faces_;
};

}  // namespace

Names with_followers(const Draft& draft, Names names) {
    const auto add = [&](const std::string& name) {
        if (!has_name(names, name)) names.push_back(name);
    };
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Solid* leader = draft.solid(names[i]);
        if (!leader) continue;
        for (const Follower& follower : leader->is_track() ? std::vector<Follower>() : followers_of(draft, *leader))
            add(follower.name);
        for (const Body& body : std::span(draft.assembly().bodies).subspan(1)) {
            const Solid& solid = draft.assembly().solids[body.solid];
            const bool is_on = body.track && &draft.assembly().solids[*body.track] == leader;
            if (is_on || (leader->is_track() && !body.track && lies_on(draft, solid, *leader))) add(solid.name);
        }
    }
    return names;
}

void let_attachments_follow(Revision& revision, Names settled) { Following(revision, std::move(settled)).run(); }

}  // namespace spinlab::workbench
