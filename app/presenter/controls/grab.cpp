#include "app/presenter/controls/grab.hpp"

#include "app/figure/text/numbers.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "app/presenter/controls/body_grab.hpp"
#include "app/presenter/controls/instrument_grab.hpp"
#include "app/presenter/controls/slider_scale.hpp"
#include "app/presenter/controls/unprojection.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"

namespace spinlab::presenter {
namespace {

/// One that a scene offers for a setting. It snaps to the setting's marks.
std::optional<Grab> handle_grab(const Sight& sight, const figure::Point& pointer, double reach) {
    const Unprojection page(sight);
    const figure::Lens& lens = sight.figure.lens;
    for (const Handle& handle : sight.picture.handles) {
        const figure::Point place = page.project(handle.at);
        const double probe = 10 * lens.pixel();
        const Vector2 per_unit = (page.project(handle.at + probe * handle.per_unit) - place) / probe;
        const double length = per_unit.norm();
        if (!((place - pointer).norm() < std::max(reach, handle.radius / lens.pixel_at(handle.at))) || !(length > 0))
            continue;
        return Grab{[=, name = handle.setting, first = sight.show.handled().run->settings()[handle.setting]](
                        const Vector2& pixels, Handled& now) {
            const Setting& setting = *now.settings.topic().find_setting(name);
            now.settings = moved_toward(
                now.settings, name,
                snapped(first + pixels.dot(per_unit) / (length * length), figure::round_step(1 / length),
                        setting.marks ? setting.marks(now.settings) : std::vector<SliderMark>(), 8 / length));
        }};
    }
    return std::nullopt;
}

std::optional<std::size_t> body_at(const Sight& sight, const figure::Point& pointer, double reach) {
    // Bodies that stand apart are only for reading.
    if (!sight.figure.lens.frame().contains(pointer)) return std::nullopt;
    if (const auto named = body_named(sight.picture, sight.figure.part_at(pointer))) return named;
    const Unprojection page(sight);
    for (const Shape& shape : sight.picture.shapes) {
        if (shape.body && (page.project(shape.centre) - pointer).norm() < reach) return shape.body;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Grab> grab_at(const Sight& sight, const figure::Point& pointer, double reach, bool launches) {
    if (auto grab = instrument_grab(sight, pointer, reach)) return grab;
    if (auto grab = handle_grab(sight, pointer, reach)) return grab;
    if (auto grab = launches ? std::nullopt : arrow_grab(sight, pointer, reach)) return grab;
    const std::optional<std::size_t> body = body_at(sight, pointer, reach);
    if (!body) return std::nullopt;
    const Stance stance(sight.show.handled().samples.front(), sight.picture, *body);
    const Unprojection page(sight);
    const Vector3 centre = stance.drawn_place(Vector3::Zero());
    const bool is_at_centre = (page.project(centre) - pointer).norm() < 0.7 * reach;
    // A body at rest has an arrow of no length.
    const bool is_by_arrow =
        is_at_centre && stance.body.velocity.isZero(0) && sight.show.options.inspection.aids.contains(Aid::velocity);
    return body_grab(sight, *body, is_at_centre ? Vector3::Zero() : stance.offset_of(page.place_at(pointer, centre)),
                     launches || is_by_arrow);
}

bool may_grab_at(const Sight& sight, const figure::Point& pointer, double reach) {
    if (instrument_grab(sight, pointer, reach) || handle_grab(sight, pointer, reach)) return true;
    const Scene& scene = sight.show.handled().run->scene();
    if (!as_mechanism(scene) && (sight.t > 0 || scene.of_the_start.empty())) return false;
    return body_at(sight, pointer, reach) || std::ranges::any_of(sight.figure.items, [&](const figure::Item& item) {
               const bool is_free =
                   item.quantity == Quantity::impulse ||
                   (sight.t == 0 && (item.quantity == Quantity::velocity || item.quantity == Quantity::spin));
               return item.role == figure::Item::Role::arrow && is_free && !item.paths.empty() &&
                      (item.paths.back().points.front() - pointer).norm() <= reach;
           });
}

void nudge(const Sight& sight, const Vector2& way, bool launches, Handled& now) {
    constexpr double stride = 12;
    const std::optional<std::size_t> chosen = sight.show.chosen_body();
    for (const bool must_move : {true, false}) {
        for (std::size_t body = 0; body < sight.picture.bodies.size(); ++body) {
            const bool moves = std::ranges::any_of(sight.show.handled().samples, [&](const Picture& each) {
                return !each.bodies[body].velocity.isZero(0);
            });
            if (chosen.value_or(body) != body || (must_move && !moves) || !shape_of(sight.picture, body)) continue;
            if (const auto grab = body_grab(sight, body, Vector3::Zero(), launches))
                return grab->follow(stride * way, now);
        }
    }
}

}  // namespace spinlab::presenter
