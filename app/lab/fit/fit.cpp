#include "app/lab/fit/fit.hpp"

#include <algorithm>

#include <set>
#include "app/lab/fit/candidates.hpp"
#include "app/lab/fit/fit_result.hpp"
#include "app/lab/fit/interpretations.hpp"
#include "app/lab/fit/trial_means.hpp"
#include "app/lab/models/lab_models.hpp"
#include "app/lessons/recording/trials.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"

namespace spinlab {
namespace {

void require_sound(const FitRequest& request) {
    require_possible(request.settings);
    const Recording& recording = request.recording;
    if (request.free.empty() && !request.free_time_zero && !request.free_zeros)
        throw InputError(i18n("nothing is free. Choose at least one setting to fit"));
    if (recording.has_pixels() && !recording.scale)
        throw InputError(
            i18n("the data are in pixels, which need a scale. Give one known length, in pixels and in metres"));
    const LabModel* model = lab_model_of(request.settings.topic());
    if (recording.is_by_stopwatch && model && std::ranges::count(model->start, "theta") > 0)
        throw InputError(i18n("a swing needs a recording of its motion, and not a table of stopwatch times"));
    for (const Match& match : recording.matches) {
        if (match.data.index != recording.time && match.data.with != recording.time) continue;
        throw InputError(i18n("%1 is the time, so it cannot also be what was measured",
                              {in_quotes(recording.table->columns[recording.time].name)}));
    }
}

/// The settings in which a rival differs from the result beyond doubt, such as "m1 = 2.571 kg". Nearly any data fit in
/// some other unit with absurd settings, so such a rival counts only within the sliders' ranges.
std::string rival_values(const Optimum& chosen, const Optimum& rival) {
    std::vector<std::string> values;
    for (const std::string& name : chosen.task.free) {
        const Estimate& own = *std::ranges::find(chosen.estimates, name, &Estimate::name);
        const Estimate& other = *std::ranges::find(rival.estimates, name, &Estimate::name);
        const Range slider = setting_named(chosen.task.settings.topic(), name).slider;
        if (!own.standard_error) continue;
        const double sized = other.value / likely_factor(chosen.task.settings, name);
        const bool is_usual = sized >= slider.low && sized <= slider.high;
        if (!is_usual && !has_same_units(chosen.task.recording, rival.task.recording)) return {};
        if (std::abs(other.value - own.value) > 3 * *own.standard_error + 1e-6 * std::abs(own.value))
            values.push_back(own.called(chosen.task.wording) + " = " + with_unit(brief(other.value, 4), other.unit));
    }
    return listed(std::vector<std::string_view>(values.begin(), values.end()));
}

/// With each free setting once, spelt as the scene spells it, and with a first guess that suits the body's size.
FitRequest tidied(FitRequest request) {
    for (const std::string& typed : std::exchange(request.free, {})) {
        const std::string& name = setting_named(request.settings.topic(), typed).name;
        if (std::ranges::count(request.free, name) == 0) request.free.push_back(name);
    }
    const LabModel* model = lab_model_of(request.settings.topic());
    for (const std::string& name : request.unset) {
        const bool is_fitted =
            std::ranges::count(request.free, name) > 0 || (model && std::ranges::count(model->start, name) > 0);
        const double factor = likely_factor(request.settings, name);
        if (is_fitted && factor != 1)
            request.settings.set(name, factor * setting_named(request.settings.topic(), name).initial);
    }
    return request;
}

FitResult fit_one_trial(const FitRequest& request, const Progress& progress) {
    const FitRequest tidy = tidied(request);
    require_sound(tidy);
    const std::vector<Optimum> optima = credible_solutions(tidy, progress);
    const Optimum& chosen = most_credible(optima, request.recording);
    FitResult result = result_of(chosen, tidy);
    std::vector<std::string> doubts;
    if (!has_same_units(result.recording, request.recording)) {
        doubts.push_back(
            i18n("The file does not name every unit. The data were taken with %1, which is far more likely.",
                 {difference_between(request.recording, result.recording)}));
    }
    constexpr std::size_t most_doubts = 3;
    std::set<std::string> named_rivals;
    for (const Optimum& rival : optima) {
        if (doubts.size() == most_doubts || rival.misfit > chosen.misfit + chosen.errors.chance) continue;
        const std::string values = rival_values(chosen, rival);
        if (values.empty() || !named_rivals.insert(values).second) continue;
        doubts.push_back(
            i18n("Both readings of the data fit: with %1, they give %2 just as well. Choose the direction "
                 "and the unit in which you measured.",
                 {difference_between(result.recording, rival.task.recording), values}));
    }
    result.warnings.insert(result.warnings.begin(), doubts.begin(), doubts.end());
    return result;
}

}  // namespace

FitResult fit(const FitRequest& request, const Progress& progress) {
    if (request.recording.other_trials.empty()) return fit_one_trial(request, progress);
    const std::vector<Recording> trials = trials_of(request.recording);
    std::vector<FitResult> results;
    const auto tell = [&](double done) {
        if (progress) progress((static_cast<double>(results.size()) + done) / static_cast<double>(trials.size()));
    };
    for (const Recording& trial : trials) {
        FitRequest own = request;
        own.recording = trial;
        own.recording.time_zero_is_guessed = request.recording.time_zero_is_guessed;
        try {
            results.push_back(fit_one_trial(own, tell));
        } catch (const InputError& error) {
            throw InputError(trial_name(trial) + ": " + error.what());
        }
        std::erase(results.back().notes, chosen_run(trial));
    }
    return result_over(results, request.recording.trial);
}

std::vector<std::string> settings_at_default(const Settings& settings) {
    std::vector<std::string> names;
    if (as_own_mechanism(settings.topic()) && !lab_model_of(settings.topic())) return names;
    for (const Setting& setting : settings.topic().settings) {
        if (settings.is_following(setting.name) || settings[setting.name] == setting.initial)
            names.push_back(setting.name);
    }
    return names;
}

void add_error(Estimate& estimate, ErrorShare share) {
    if (!estimate.standard_error || !(share.size > *estimate.standard_error / 1000)) return;
    if (estimate.shares.empty())
        estimate.shares.push_back({i18n("the scatter of the points"), *estimate.standard_error});
    estimate.standard_error = std::hypot(*estimate.standard_error, share.size);
    estimate.shares.push_back(std::move(share));
}

Estimate estimate_of(const Setting& setting, double value) {
    const std::string space = setting.symbol.empty() || setting.label.empty() ? "" : " ";
    return {setting.name, setting.label + space + setting.symbol, setting.unit, value};
}

}  // namespace spinlab
