#include "app/presenter/controls/body_grab.hpp"

#include "app/figure/text/numbers.hpp"
#include "app/presenter/controls/slider_grab.hpp"
#include "app/presenter/controls/unprojection.hpp"
#include "app/presenter/panels/timeline.hpp"
#include "scenes/mechanisms/description/fields.hpp"
#include "scenes/mechanisms/mechanism_run.hpp"
#include "scenes/mechanisms/pushes/pushes.hpp"

namespace spinlab::presenter {
namespace {

using mechanism::PushedBlow;

Vector2 in_upright_plane(const Vector3& vector) { return {vector.x(), vector.z()}; }

/// To the roundest number that a pixel cannot tell from it.
double to_round(double value, double per_pixel) { return mechanism::to_nearest(value, figure::round_step(per_pixel)); }
Vector2 to_round(const Vector2& value, double per_pixel) {
    return {to_round(value.x(), per_pixel), to_round(value.y(), per_pixel)};
}

void take_if_possible(Handled& now, const std::function<Settings()>& make) {
    try {
        const Settings next = make();
        if (!next.refusal()) now.settings = next;
    } catch (const InputError&) {
        return;
    }
}

class BodyHolder {
public:
    BodyHolder(const Sight& sight, std::size_t body)
        : sight_(sight),
          shown_(sight.show.handled()),
          page_(sight),
          index_(body),
          body_(sight.picture.bodies.at(body)),
          is_mechanism_(dynamic_cast<const mechanism::MechanismRun*>(shown_.run.get()) != nullptr) {}

    [[nodiscard]] std::optional<Grab> move(const Vector3& offset) const {
        const PlaceOnPage place = place_of(offset);
        if (auto names = settings_that_move(shown_, sliders(), place); !names.empty())
            return slider_grab(shown_, std::move(names), place);
        if (!is_mechanism_) return std::nullopt;
        const double pixel = sight_.figure.lens.pixel();
        return Grab{
            [pixel, page = page_, first = shown_.run->settings(),
             hold = mechanism::Hold{body_.name, in_upright_plane(offset)}](const Vector2& pixels, Handled& now) {
                const Vector2 by = to_round(in_upright_plane(pixel * page.in_room(pixels)), pixel);
                take_if_possible(now, [&] { return mechanism::with_body_moved(first, hold, by); });
            }};
    }

    [[nodiscard]] std::optional<Grab> launch() const {
        const double scale = scale_of(Quantity::velocity, typical_speed());
        if (auto grab = by_sliders(&RigidBody::velocity, Quantity::velocity, scale)) return grab;
        if (!is_mechanism_) return std::nullopt;
        return Grab{
            [scale, page = page_, first = shown_.run->settings(), body = body_](const Vector2& pixels, Handled& now) {
                const Vector2 velocity =
                    to_round(in_upright_plane(body.velocity + page.in_room(pixels) / scale), 1 / scale);
                take_if_possible(now, [&] { return mechanism::with_body_launched(first, body.name, velocity); });
            },
            scale, Quantity::velocity};
    }

    [[nodiscard]] std::optional<Grab> spin() const {
        return by_sliders(&RigidBody::spin, Quantity::spin, scale_of(Quantity::spin, shown_.magnitude_of("rad/s")));
    }

    /// A second flick on the same body at the same time adds to the first.
    [[nodiscard]] std::optional<Grab> flick(const Vector3& offset) const {
        if (!is_mechanism_) return std::nullopt;
        const double pixel = sight_.figure.lens.pixel();
        PushedBlow blow{{}, {body_.name, to_round(in_upright_plane(offset), pixel)}, mechanism::tidy(sight_.t)};
        for (const PushedBlow& earlier : mechanism::pushed_blows(shown_.run->settings())) {
            if (earlier.hold.body == body_.name && earlier.time == blow.time) blow = earlier;
        }
        return steer(blow);
    }

    [[nodiscard]] Grab steer(const PushedBlow& blow) const {
        const double mass = body_.mass > 0 ? body_.mass : centre_of_all(sight_.picture).mass;
        const double scale = scale_of(Quantity::impulse, (mass > 0 ? mass : 1) * typical_speed());
        return {[blow, scale, page = page_, first = shown_.run->settings()](const Vector2& pixels, Handled& now) {
                    PushedBlow steered = blow;
                    steered.impulse =
                        to_round(Vector2(blow.impulse + in_upright_plane(page.in_room(pixels)) / scale), 1 / scale);
                    if (steered.impulse.norm() * scale < 5) steered.impulse.setZero();
                    take_if_possible(now, [&] { return mechanism::with_blow(first, steered); });
                },
                scale, Quantity::impulse};
    }

private:
    [[nodiscard]] std::vector<std::string> sliders() const {
        return is_mechanism_ ? mechanism::sliders_of_start(shown_.run->settings(), body_.name)
                             : shown_.run->scene().of_the_start;
    }

    [[nodiscard]] PlaceOnPage place_of(const Vector3& offset) const {
        return [offset, page = page_, first = sight_.picture, index = index_](const Picture& start) {
            return page.project(Stance(first, start, index).drawn_place(offset));
        };
    }

    /// Those sliders that also move the body are left alone, and for a spin those that change its velocity.
    [[nodiscard]] std::optional<Grab> by_sliders(Vector3 RigidBody::*rate, Quantity quantity, double scale) const {
        const auto tip_of = [&](Vector3 RigidBody::*own, double per_unit) -> PlaceOnPage {
            return [own, per_unit, page = page_, index = index_](const Picture& start) -> Vector2 {
                return per_unit * page.on_page(start.bodies[index].*own);
            };
        };
        std::vector<std::string> names = settings_that_move(shown_, sliders(), tip_of(rate, scale));
        const PlaceOnPage other = quantity == Quantity::spin
                                      ? tip_of(&RigidBody::velocity, scale_of(Quantity::velocity, typical_speed()))
                                      : place_of(Vector3::Zero());
        for (const std::string& name : settings_that_move(shown_, names, other)) std::erase(names, name);
        if (names.empty()) return std::nullopt;
        return Grab{slider_grab(shown_, std::move(names), tip_of(rate, scale)).follow, scale, quantity};
    }

    /// A mechanism at rest has none, so the speed of a fall through its picture sets bounds.
    [[nodiscard]] double typical_speed() const {
        double fastest = 0;
        for (const Picture& picture : shown_.samples) {
            for (const RigidBody& body : picture.bodies) fastest = std::max(fastest, body.velocity.norm());
        }
        const double of_fall = std::sqrt(10 * sight_.figure.lens.pixel() * sight_.figure.lens.frame().sizes().y());
        return std::clamp(fastest, of_fall / 8, of_fall);
    }

    /// That of the arrows on show, if there are any.
    [[nodiscard]] double scale_of(Quantity quantity, double typical) const {
        const double shown = sight_.arrows.scales.at(static_cast<std::size_t>(quantity)).per_unit;
        return shown > 0 ? shown : 0.25 * sight_.figure.lens.frame().sizes().minCoeff() / typical;
    }

    const Sight& sight_;
    const ShownRun& shown_;
    Unprojection page_;
    std::size_t index_;
    const RigidBody& body_;
    bool is_mechanism_;
};

/// If the arrow is a body's velocity or its spin.
std::optional<Grab> rate_grab(const Sight& sight, const Arrow& arrow) {
    for (std::size_t i = 0; i < sight.picture.bodies.size(); ++i) {
        const RigidBody& body = sight.picture.bodies[i];
        if (!arrow.part.empty() && arrow.part != body.name) continue;
        if (arrow.quantity == Quantity::velocity && arrow.value.isApprox(body.velocity, 1e-6))
            return BodyHolder(sight, i).launch();
        if (arrow.quantity == Quantity::spin && arrow.value.isApprox(body.spin, 1e-6))
            return BodyHolder(sight, i).spin();
    }
    return std::nullopt;
}

}  // namespace

std::optional<Grab> body_grab(const Sight& sight, std::size_t body, const Vector3& offset, bool launches) {
    const BodyHolder holder(sight, body);
    if (sight.t > 0) return holder.flick(offset);
    if (auto grab = launches ? std::nullopt : holder.move(offset)) return grab;
    return holder.launch();
}

std::optional<Grab> arrow_grab(const Sight& sight, const figure::Point& pointer, double reach) {
    const Picture seen = sight.show.presented(sight.picture);
    const std::vector<PushedBlow> blows = mechanism::pushed_blows(sight.show.handled().run->settings());
    const Eigen::Matrix3d turned_back = sight.show.ride_in(sight.picture).to_seen().linear().transpose();
    for (const figure::PlacedArrow& placed : place_arrows(seen.arrows, sight.figure.lens, sight.arrows)) {
        const Arrow& arrow = *placed.arrow;
        if (arrow.is_component || arrow.curl > 0 || (placed.spine.back() - pointer).norm() > reach) continue;
        const auto blow = std::ranges::find_if(blows, [&](const PushedBlow& each) {
            return each.impulse.isApprox(in_upright_plane(turned_back * arrow.value));
        });
        if (arrow.quantity == Quantity::impulse && blow != blows.end())
            return BodyHolder(sight, body_named(seen, blow->hold.body).value()).steer(*blow);
        if (auto grab = sight.t == 0 ? rate_grab(sight, arrow) : std::nullopt) return grab;
    }
    return std::nullopt;
}

std::optional<Grab> timeline_grab(const Show& show, const Vector2& size, const figure::Theme& theme,
                                  const figure::Point& pointer, double reach) {
    const figure::Box band = timeline_band(size, theme);
    const Settings& first = show.handled().run->settings();
    const double per_pixel = show.time_span() / band.sizes().x();
    for (const PushedBlow& blow : mechanism::pushed_blows(first)) {
        const double shown_time = std::min(blow.time, show.time_span());
        if (pointer.y() > band.min().y() + theme.em(0.1) ||
            std::abs(band.min().x() + shown_time / per_pixel - pointer.x()) > reach)
            continue;
        return Grab{[=](const Vector2& pixels, Handled& now) {
            PushedBlow moved = blow;
            moved.time = std::clamp(to_round(shown_time + pixels.x() * per_pixel, per_pixel), 0.0, first.duration);
            if (std::abs(pixels.y()) > 1.5 * size.y()) moved.impulse.setZero();
            take_if_possible(now, [&] { return mechanism::with_blow(first, moved); });
        }};
    }
    return std::nullopt;
}

}  // namespace spinlab::presenter
