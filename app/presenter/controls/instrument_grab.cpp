#include "app/presenter/controls/instrument_grab.hpp"

#include "app/presenter/controls/unprojection.hpp"
#include "app/presenter/instruments.hpp"

namespace spinlab::presenter {
namespace {

std::vector<Pinpoint> targets_in(const Sight& sight) {
    const ShownRun& shown = sight.show.handled();
    const Picture& start = shown.samples.front();
    std::vector<Pinpoint> targets;
    for (std::size_t i = 0; i < start.bodies.size(); ++i) {
        const RigidBody& body = start.bodies[i];
        if (!shape_of(sight.picture, i) || body.name.empty()) continue;
        targets.push_back({body.name});
        const Vector3 axis = body.along ? Vector3::UnitY() : sight.figure.lens.backward();
        for (const Vector3& offset : Stance(start, start, i).outer_points(axis, Vector3::UnitZ()))
            targets.push_back({body.name, offset});
    }
    for (const RigidBody& body : start.bodies) targets.push_back({{}, body.drawn_as * body.centre});
    for (const Label& pivot : start.pivots) targets.push_back({{}, pivot.at});
    for (const Line& line : shown.stage.lines) {
        if (line.is_ground) targets.insert(targets.end(), {{{}, line.points.front()}, {{}, line.points.back()}});
    }
    return targets;
}

struct Laying {
    /// `near` tells how deep in the scene it is to lie.
    [[nodiscard]] Pinpoint point_at(const figure::Point& goal, const Vector3& near) const {
        const auto distance = [&](const Pinpoint& point) {
            return (page.project(drawn_place(point, start, picture)) - goal).norm();
        };
        const auto nearest = std::ranges::min_element(targets, {}, distance);
        if (nearest != targets.end() && distance(*nearest) <= reach) return *nearest;
        const auto body = body_named(picture, figure.part_at(goal));
        if (!body) return {{}, page.place_in_room(goal, near)};
        const Stance stance(start, picture, *body);
        return {stance.body.name, stance.offset_of(page.place_at(goal, stance.drawn_place(Vector3::Zero())))};
    }

    Unprojection page;
    Picture start;
    Picture picture;
    figure::Figure figure;
    std::vector<Pinpoint> targets;
    double reach;
};

}  // namespace

std::optional<Grab> instrument_grab(const Sight& sight, const figure::Point& pointer, double reach) {
    const Unprojection page(sight);
    const Picture& start = sight.show.handled().samples.front();
    for (const auto instrument : {&Inspection::ruler, &Inspection::protractor}) {
        const std::vector<Pinpoint>& points = sight.show.options.inspection.*instrument;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vector3 held = drawn_place(points[i], start, sight.picture);
            if ((page.project(held) - pointer).norm() > reach) continue;
            const Laying laying{page, start, sight.picture, sight.figure, targets_in(sight), reach};
            return Grab{[=](const Vector2& pixels, Handled& now) {
                if (i < (now.inspection.*instrument).size())
                    (now.inspection.*instrument)[i] = laying.point_at(page.project(held) + pixels, held);
            }};
        }
    }
    return std::nullopt;
}

}  // namespace spinlab::presenter
