#include "app/lab/models/filmed_track.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/lab/models/filmed_path.hpp"
#include "engine/numerics/trigonometry.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"

namespace spinlab {
namespace {

std::vector<Vector2> filmed_points(const Recording& recording) {
    const auto series = [&](std::string_view column) {
        return series_of(recording, *std::ranges::find(recording.matches, column, &Match::column));
    };
    const Series x = series(filmed_x);
    const Series y = series(filmed_y);
    std::vector<Vector2> points;
    for (std::size_t i = x.begin; i < x.end; ++i) {
        const auto same = std::ranges::lower_bound(y.rows, x.rows[i]);
        if (same != y.rows.end() && *same == x.rows[i])
            points.emplace_back(x.values[i], y.values[same - y.rows.begin()]);
    }
    return points;
}

Field with_radius(double number, double factor, std::string_view rest = {}) {
    return {.type = Field::Type::text,
            .text = fmt::format("{:.10g} {} {:.8f} * r{}", number, factor < 0 ? '-' : '+', std::abs(factor), rest)};
}

/// The first of `replaced` is the value's key.
void set_key(Mechanism& mechanism, std::string_view part, std::initializer_list<std::string_view> replaced,
             Field value) {
    const auto is_part = [&](const Field& each) { return same_name(each.key, part); };
    std::vector<Field>& keys = std::ranges::find_if(mechanism.parts.items, is_part)->items;
    std::erase_if(keys, [&](const Field& each) { return std::ranges::count(replaced, lower_case(each.key)) > 0; });
    value.key = *replaced.begin();
    keys.push_back(std::move(value));
}

// The path is that of the ball's centre, and the track lies one radius r under it. Where the path has turned left by
// an angle, the track is longer than it by r times that angle.
Settings with_track_under(const FilmedPath& path, double first_x, const Settings& settings) {
    // The track goes on for some steps past the points, since a spline's ends are forced to be straight.
    constexpr int margin = 3;
    const int steps = std::max(16, 3 * path.pieces());
    const double step = (path.ends().high - path.ends().low) / steps;
    const double left = path.ends().low - margin * step;
    Field places{.type = Field::Type::list};
    for (int i = 0; i <= steps + 2 * margin; ++i) {
        const double x = left + i * step;
        const Vector2 along = Vector2(1, path.slope(x)).normalized();
        places.items.push_back(
            {.type = Field::Type::list, .items = {with_radius(x, along.y()), with_radius(path.height(x), -along.x())}});
    }
    constexpr int slices = 400;
    const double slice = (first_x - left) / slices;
    double length = 0;
    for (int i = 0; i < slices; ++i) length += slice * Vector2(1, path.slope(left + (i + 0.5) * slice)).norm();
    const double turned = arctangent(path.slope(first_x), 1) - arctangent(path.slope(left), 1);

    Mechanism mechanism = as_mechanism(settings.topic())->mechanism();
    set_key(mechanism, "filmed", {"through", "from", "to", "heading", "path"}, std::move(places));
    set_key(mechanism, "ball", {"along"}, with_radius(length, turned, " + start"));
    // Its formulas were for another shape.
    mechanism.theory.items.clear();
    Settings traced = settings.carried_over(*MechanismScene::make(std::move(mechanism)));
    if (traced.refusal()) traced.set(filmed_start, 0);
    // A ball's size changes nothing but its moment of inertia, so one that nobody has set may shrink to fit.
    if (traced.refusal() && traced["r"] == traced.topic().find_setting("r")->initial) traced.set("r", step / 20);
    if (const auto refusal = traced.refusal())
        throw InputError(
            i18n("the ball does not fit the filmed track. Check its radius and the unit (%1)", {refusal->reason}));
    return traced;
}

}  // namespace

bool has_filmed_track(const Topic& topic) {
    const MechanismScene* scene = as_mechanism(topic);
    if (!scene || !topic.find_setting("r") || !topic.find_setting(filmed_start)) return false;
    const Field* track = scene->mechanism().parts.find("filmed");
    const Field* ball = scene->mechanism().parts.find("ball");
    return track && ball && ball->key == "ball" && ball->find("on");
}

bool shapes_track(const Recording& recording, const Topic& topic) {
    const auto is_matched = [&](std::string_view column) {
        return std::ranges::count(recording.matches, column, &Match::column) > 0;
    };
    return has_filmed_track(topic) && is_matched(filmed_x) && is_matched(filmed_y);
}

Settings with_filmed_track(const Settings& settings, const Recording& recording) {
    const std::vector<Vector2> points = filmed_points(recording);
    const FilmedPath path(points);
    return with_track_under(path, points.front().x(), settings);
}

std::vector<Settings> with_bent_tracks(const Settings& settings, const Recording& recording, double share) {
    const std::vector<Vector2> points = filmed_points(recording);
    std::vector<Settings> all;
    for (const FilmedPath& bent : FilmedPath(points).bent_by(share))
        all.push_back(with_track_under(bent, points.front().x(), settings));
    return all;
}

}  // namespace spinlab
