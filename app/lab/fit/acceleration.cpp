#include "app/lab/fit/acceleration.hpp"

#include <algorithm>

#include "app/lab/analysis/course.hpp"
#include "app/lab/fit/trial_means.hpp"
#include "app/lessons/recording/quantities.hpp"
#include "app/lessons/recording/trials.hpp"
#include "scenes/language/text.hpp"

namespace spinlab {
namespace {

std::string label_for(bool turns, bool is_steady, const std::string& from) {
    const std::string what = turns ? i18n("angular acceleration α") : i18n("acceleration a");
    return is_steady ? i18n("%1 (from “%2”, with no model)", {what, from})
                     : i18n("%1 (from “%2”, with no model; only a mean, since it is not steady)", {what, from});
}

std::vector<Estimate> accelerations_in_trial(const Recording& recording) {
    const auto is_along_axis = [](const Match& match) { return axis_of(match.column) != 0; };
    std::vector<Estimate> found;
    // The parts of a motion in a plane or in space have no one acceleration.
    if (std::ranges::count_if(recording.matches, is_along_axis) > 1 || (recording.has_pixels() && !recording.scale))
        return found;
    for (const Match& match : recording.matches) {
        const std::string_view unit = si_unit_of(match.unit);
        if (!is_position(unit) && unit != "m/s" && unit != "rad/s") continue;
        const Series series = series_of(recording, match);
        const Signal signal{series.counted_times(), series.counted_values(), is_position(unit)};
        if (turning_times(signal).size() >= 2) continue;
        const auto steady = recording.is_by_stopwatch ? acceleration_from_rest(signal) : steady_acceleration(signal);
        if (!steady) continue;
        const bool turns = unit.starts_with("rad");
        const std::string from = name_of(*recording.table, match.data);
        const std::string name = turns ? "alpha" : "acceleration";
        Estimate& estimate = found.emplace_back(Estimate{
            std::ranges::count(found, name, &Estimate::name) == 0 ? name
                                                                  : name + "_" + std::to_string(found.size() + 1),
            label_for(turns, steady->is_steady, from), turns ? "rad/s²" : "m/s²", steady->value,
            steady->standard_error});
        if (is_in_pixels(match.unit))
            add_error(estimate, {i18n("the scale"),
                                 std::abs(steady->value) * match.scale.length_error / match.scale.length, true});
    }
    return found;
}

}  // namespace

std::vector<Estimate> accelerations_in(const Recording& recording) {
    if (recording.other_trials.empty()) return accelerations_in_trial(recording);
    std::vector<std::vector<Estimate>> trials;
    for (const Recording& trial : trials_of(recording)) trials.push_back(accelerations_in_trial(trial));
    return means_over(trials);
}

}  // namespace spinlab
