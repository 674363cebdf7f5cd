#include "app/lab/fit/filmed_ground.hpp"

#include <algorithm>

#include "app/lab/models/filmed_track.hpp"
#include "app/lab/models/lab_models.hpp"
#include "app/lessons/recording/readings.hpp"
#include "app/lessons/recording/straight_line.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "engine/numerics/trigonometry.hpp"
#include "scenes/kit/kit.hpp"
#include "scenes/language/text.hpp"

namespace spinlab {
namespace {

std::optional<StraightLine> filmed_line(const Recording& recording) {
    for (const Match& match : recording.matches) {
        if (match.data.with) return line_through(counted_points(recording, match.data));
    }
    return std::nullopt;
}

/// Nothing if the scene has none to set, or the video's x axis was laid along the ramp.
std::optional<Estimate> filmed_slope(const FitRequest& request) {
    const LabModel* model = lab_model_of(request.settings.topic());
    const auto line = model && !model->slope.empty() ? filmed_line(request.recording) : std::nullopt;
    if (!line || std::ranges::count(request.free, model->slope) > 0) return std::nullopt;
    Estimate slope = estimate_of(*request.settings.topic().find_setting(model->slope),
                                 kit::degrees(arctangent(std::abs(line->along.y()), line->along.x())));
    const double error = kit::degrees(line->angle_error);
    slope.standard_error = error;
    // A hand lays an axis along a ramp to within about a degree.
    return slope.value > 1 + 3 * error ? std::optional(slope) : std::nullopt;
}

bool is_unset(const FitRequest& request, const Estimate& slope) {
    return std::ranges::count(request.unset, slope.name) > 0;
}

}  // namespace

Settings on_filmed_ground(const FitRequest& request) {
    if (shapes_track(request.recording, request.settings.topic()))
        return with_filmed_track(request.settings, request.recording);
    const std::optional<Estimate> slope = filmed_slope(request);
    return slope && is_unset(request, *slope) ? moved_toward(request.settings, slope->name, slope->value)
                                              : request.settings;
}

FilmedGround filmed_ground_of(const FitRequest& request, double share) {
    const Settings& settings = request.settings;
    if (shapes_track(request.recording, settings.topic()))
        return {.source = i18n("the track's shape"), .variants = with_bent_tracks(settings, request.recording, share)};
    FilmedGround ground;
    if (const auto line = filmed_line(request.recording); line && line->is_curved()) {
        ground.warnings.push_back(i18n("The track is not straight: the points stray from a line by %1 % of its length.",
                                       {rounded(100 * line->bend / line->length, 2)}));
    }
    const std::optional<Estimate> slope = filmed_slope(request);
    if (!slope) return ground;
    const double error = slope->standard_error.value_or(0);
    if (is_unset(request, *slope)) {
        ground.slope = slope;
        ground.slope->label = i18n("%1 (from x and y)", {slope->label});
        ground.source = i18n("the slope");
        ground.variants = {moved_toward(settings, slope->name, slope->value - share * error)};
    } else if (std::abs(slope->value - settings[slope->name]) > 1 + 3 * error) {
        ground.warnings.push_back(i18n(
            "The points lie on a slope of %1°, but the model has %2°. Check the slope, and that the camera was level.",
            {rounded(slope->value), brief(settings[slope->name], 4)}));
    }
    return ground;
}

}  // namespace spinlab
