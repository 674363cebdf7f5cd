#include "app/workbench/tools.hpp"

#include "app/workbench/draft_clicks.hpp"
#include "app/workbench/track_shape.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::workbench {
namespace {

/// A ball rolls on a gentle slope with this, and slips on a steep one.
constexpr double first_friction = 0.3;

void place_track(DraftClicks& clicks) {
    const Polyline line = clicks.line();
    if (line.size() < 2) return;
    const Eigen::AlignedBox2d& all = clicks.assembly.bounds;
    const Vector2 inside = (all.isEmpty() ? line.front() : all.center()) + Vector2(clicks.scale.pixel, 0);
    Field keys = track_through(line, clicks.ends_on_landmark(), inside, clicks.scale);
    put(keys, "mu", number_field(first_friction));
    const Vector2 span = (line.back() - line.front()).cwiseAbs();
    const char* straight = span.y() < 1e-9 ? "floor" : span.x() < 1e-9 ? "wall" : "slope";
    clicks.add(line.size() > 2 ? "track" : straight, "track", keys);
    clicks.is_complete = false;
}

void place_curve(DraftClicks& clicks) {
    Polyline places = clicks.line_at_any_angle();
    std::ranges::stable_sort(places, {}, [](const Vector2& place) { return place.x(); });
    const auto is_above = [](const Vector2& one, const Vector2& other) { return one.x() == other.x(); };
    places.erase(std::unique(places.begin(), places.end(), is_above), places.end());
    if (places.size() < 2) return;
    clicks.add("curve", "track",
               table_field({{"through", points_field(places)}, {"mu", number_field(first_friction)}}));
    clicks.is_complete = false;
}

void place_loop(DraftClicks& clicks) {
    const Scale& scale = clicks.scale;
    Scale snapping = scale;
    snapping.snaps = true;
    const auto seat = seat_near(clicks.revision().before(), clicks.places.front(), {0, scale.body}, snapping);
    const double height = scale.round_length((clicks.places.back() - clicks.places.front()).norm(), 0.5);
    const double radius = clicks.places.size() < 2 ? 1.5 * scale.body : scale.round_length(height / 2);
    if (!seat || seat->side || !insert_loop(clicks.revision(), seat->base, seat->along, radius)) {
        clicks.objection = i18n("A loop needs a straight stretch of track. Click on one.");
        return;
    }
    clicks.reading = "r = " + with_unit(brief(radius), "m");
    clicks.complete_with(seat->base);
}

/// The tools for tracks belong to the workbench's editor of their shapes, so they use more of it than a kind may.
std::function<void(Clicks&)> on_draft(void (*place)(DraftClicks&)) {
    return [place](Clicks& clicks) { place(static_cast<DraftClicks&>(clicks)); };
}

}  // namespace

std::span<const Tool> tools() {
    static const std::vector<Tool> all = [] {
        std::vector<Tool> made{
            {"track", i18n("Track"), i18n("Drag a straight track, or click its corners and double-click the last."),
             on_draft(place_track), true},
            {"curve", i18n("Curve"), i18n("Click the points of a smooth track, and double-click the last."),
             on_draft(place_curve), true},
            {"loop", i18n("Loop"), i18n("Click on a straight stretch of track, or drag up from it to the loop's top."),
             on_draft(place_loop)}};
        for (const Kind& kind : kinds()) made.insert(made.end(), kind.tools.begin(), kind.tools.end());
        return made;
    }();
    return all;
}

Placing placed(const Tool& tool, const Draft& draft, std::span<const Vector2> places, const Scale& scale) {
    DraftClicks clicks(draft, places, scale);
    tool.place(clicks);
    return std::move(clicks).result();
}

}  // namespace spinlab::workbench
