#include "app/lab/fit/fit_result.hpp"

#include <algorithm>

#include "app/lab/fit/acceleration.hpp"
#include "app/lab/fit/filmed_ground.hpp"
#include "app/lab/fit/fit_warnings.hpp"
#include "app/lab/fit/propagation.hpp"
#include "app/lab/models/lab_models.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/text.hpp"

namespace spinlab {
namespace {

/// What the data say nothing about goes back to the user's own value, unless that fits worse.
Eigen::VectorXd with_guesses_kept(FitProblem& problem, Eigen::VectorXd x, const FitErrors& errors) {
    for (Eigen::Index i = 0; i < x.size(); ++i) {
        if (errors.knowledge[i] != Knowledge::undetermined) continue;
        if (errors.has_effect(i) && problem.is_on_limit(x, i)) continue;
        Eigen::VectorXd kept = x;
        kept[i] = problem.guess()[i];
        kept = problem.possible(kept);
        if (problem.residuals(kept).squaredNorm() < problem.residuals(x).squaredNorm() + errors.chance) x = kept;
    }
    return x;
}

/// To whichever side is possible. Nothing if neither is.
std::optional<Settings> nudged(Settings settings, std::string_view name, double by) {
    const double value = settings[name];
    for (const double side : {1, -1}) {
        settings.set(name, value + side * by);
        if (!settings.refusal()) return settings;
    }
    return std::nullopt;
}

class Report {
public:
    Report(const Optimum& optimum, FitRequest request)
        : optimum_(optimum),
          request_(std::move(request)),
          problem_(*optimum.problem),
          errors_(optimum.errors),
          x_(with_guesses_kept(problem_, optimum.minima.front(), errors_)),
          propagation_(problem_, x_, errors_),
          estimates_(propagation_.estimates()),
          result_{problem_.settings_at(x_), optimum.task.recording} {
        result_.settings.duration = std::max(result_.settings.duration, request_.settings.duration);
        request_.settings = optimum.task.settings;
        request_.recording = optimum.task.recording;
    }

    [[nodiscard]] FitResult written() {
        const FilmedGround ground = filmed_ground_of(request_, Propagation::share);
        add_share(ground.source, ground.variants, false);
        add_measured_errors(ground.slope ? ground.slope->name : "");
        sort_estimates(ground.slope);
        list_fixed(ground.slope);
        for (std::size_t i = 0; i < problem_.matches().size(); ++i)
            result_.residuals.push_back(residual_size(problem_, x_, i));
        result_.warnings = ground.warnings;
        allow_for(ground.variants);
        add_warnings(problem_, optimum_.minima, x_, errors_, result_);
        note_defaults();
        note_raised();
        std::ranges::copy(assumptions_in(result_.recording), std::back_inserter(result_.notes));
        return std::move(result_);
    }

private:
    void add_share(const std::string& source, const Eigen::ArrayXd& sizes, bool is_systematic) {
        for (Eigen::Index i = 0; Estimate & estimate : estimates_)
            add_error(estimate, {source, sizes[i++] / Propagation::share, is_systematic});
    }

    void add_share(const std::string& source, const std::vector<Settings>& variants, bool is_systematic) {
        Eigen::ArrayXd squares = Eigen::ArrayXd::Zero(std::ssize(estimates_));
        for (const Settings& settings : variants) squares += change_for(settings).array().square();
        if (!variants.empty()) add_share(source, squares.sqrt(), is_systematic);
    }

    /// A pattern that the ground's own error explains is no fault of the model.
    void allow_for(const std::vector<Settings>& grounds) {
        const auto is_patterned = [this](const FitPoints& points) { return points.has_pattern(errors_.residuals); };
        if (grounds.empty() || std::ranges::none_of(problem_.matches(), is_patterned)) return;
        std::vector<FitTask> variants(grounds.size(), optimum_.task);
        for (std::size_t i = 0; i < grounds.size(); ++i) variants[i].settings = grounds[i];
        errors_.residuals = propagation_.unexplained_by(variants);
    }

    [[nodiscard]] Eigen::VectorXd change_for(const Settings& settings) const {
        FitTask variant = optimum_.task;
        variant.settings = settings;
        return propagation_.change_for(variant);
    }

    /// `taken` is a setting that the recording has supplied.
    void add_measured_errors(std::string_view taken) {
        for (const auto& [name, error] : request_.recording.errors) {
            const Setting* setting = request_.settings.topic().find_setting(name);
            if (!setting || is_fitted(name) || name == taken) continue;
            if (const auto variant = nudged(request_.settings, name, Propagation::share * error))
                add_share(estimate_of(*setting, 0).called(request_.wording), std::vector{*variant}, true);
        }
        const std::optional<PixelScale> scale = request_.recording.scale;
        if (!scale || scale->length_error == 0 || !request_.recording.has_pixels()) return;
        FitRequest scaled = request_;
        scaled.recording.choose_scale({scale->pixels, scale->length + Propagation::share * scale->length_error});
        FitTask variant = optimum_.task;
        variant.settings = on_filmed_ground(scaled);
        variant.recording = scaled.recording;
        add_share(i18n("the scale"), propagation_.change_for(variant).array().abs(), true);
    }

    [[nodiscard]] bool is_fitted(std::string_view name) const {
        return std::ranges::count(estimates_, name, &Estimate::name) > 0;
    }

    [[nodiscard]] bool is_asked(const Unknown& unknown) const {
        if (unknown.setting) return !unknown.is_of_the_start;
        return unknown.match ? request_.free_zeros : request_.free_time_zero;
    }

    /// A zero is moved in the recording, and is given as the file would give it.
    void move_zero(const Unknown& unknown, Estimate& estimate) {
        Recording& recording = result_.recording;
        Match* match = unknown.match ? &recording.matches[*unknown.match] : nullptr;
        const double size = match ? match->unit_size() : size_of_unit(recording.time_unit);
        if (!match && is_in_frames(estimate.unit)) estimate.unit = "× " + estimate.unit;
        estimate.value = (match ? match->zero : recording.time_zero) +=
            (match && match->reversed ? -1 : 1) * estimate.value / size;
        if (estimate.standard_error) *estimate.standard_error /= size;
        for (ErrorShare& share : estimate.shares) share.size /= size;
    }

    void sort_estimates(const std::optional<Estimate>& slope) {
        std::vector<Estimate> start;
        for (std::size_t i = 0; const Unknown& unknown : problem_.unknowns()) {
            Estimate estimate = estimates_[i++];
            if (!unknown.setting) move_zero(unknown, estimate);
            estimate.is_of_the_start = !is_asked(unknown);
            if (is_asked(unknown))
                result_.estimates.push_back(std::move(estimate));
            else if (estimate.standard_error)
                start.push_back(std::move(estimate));
        }
        std::vector<Estimate>& further = result_.further;
        further.assign(estimates_.begin() + x_.size(), estimates_.end());
        std::ranges::copy(accelerations_in(result_.recording), std::back_inserter(further));
        if (slope) further.push_back(*slope);
        further.insert(further.end(), start.begin(), start.end());
    }

    void list_fixed(const std::optional<Estimate>& slope) {
        for (const Setting& setting : result_.settings.topic().settings) {
            if (is_fitted(setting.name) || (slope && slope->name == setting.name)) continue;
            const double value = result_.settings[setting.name];
            FixedSetting& fixed = result_.fixed.emplace_back(FixedSetting{estimate_of(setting, value)});
            const std::map<std::string, double>& errors = request_.recording.errors;
            if (const auto error = errors.find(setting.name); error != errors.end())
                fixed.estimate.standard_error = error->second;
            if (!setting.choices.empty()) fixed.choice = shown_value(setting, value);
            fixed.is_unset = std::ranges::count(request_.unset, setting.name) > 0 && !fixed.estimate.standard_error;
        }
    }

    void note_raised() {
        if (optimum_.passes_gates)
            result_.notes.push_back(i18n("A gate would have ended the run within the data, so it goes on past that."));
        if (optimum_.task.start_rolling && result_.settings["spin"] != 0)
            result_.notes.push_back(
                i18n("The body is taken to roll from the start, so its spin follows from its velocity."));
        for (const std::string_view name : optimum_.raised) {
            const Setting& setting = setting_named(result_.settings.topic(), name);
            const std::string called = estimate_of(setting, 0).called(request_.wording);
            const std::string usual = shown_value(setting, setting.initial);
            const std::string taken = shown_value(setting, result_.settings[name]);
            result_.notes.push_back(
                name == lab_model_of(result_.settings.topic())->grip
                    ? i18n("The body is taken to roll. The default %1 of %2 would have let it slip, so %3 was used.",
                           {called, usual, taken})
                    : i18n("With the default %1 of %2 the motion would have ended within the data, so %3 was used.",
                           {called, usual, taken}));
        }
    }

    /// For each estimate, the settings that change it and that nobody has set. A default is no measurement, except for
    /// g and for what is 0 because it is absent.
    [[nodiscard]] std::vector<std::vector<const Estimate*>> defaults_behind() const {
        std::vector<std::vector<const Estimate*>> defaults(estimates_.size());
        for (const FixedSetting& fixed : result_.fixed) {
            const Estimate& own = fixed.estimate;
            if (!fixed.is_unset || !fixed.choice.empty() || own.name == "g" || own.value == 0 ||
                result_.settings.is_following(own.name))
                continue;
            const auto variant = nudged(request_.settings, own.name, own.value / 1000);
            if (!variant) continue;
            const Eigen::VectorXd change = change_for(*variant);
            for (Eigen::Index i = 0; i < change.size(); ++i) {
                if (std::abs(change[i]) >
                    1e-5 * std::max(std::abs(estimates_[i].value), 10 * estimates_[i].standard_error.value_or(0)))
                    defaults[i].push_back(&own);
            }
        }
        return defaults;
    }

    [[nodiscard]] std::string list_of(const std::vector<const Estimate*>& all, bool with_values) const {
        std::string text;
        for (const Estimate* each : all) {
            text += (text.empty() ? "" : ", ") + each->called(request_.wording);
            if (with_values) text += " = " + with_unit(brief(each->value, 4), each->unit);
        }
        return text;
    }

    void note_defaults() {
        std::map<std::string, std::vector<const Estimate*>> resting_on;
        for (std::size_t i = 0; const std::vector<const Estimate*>& defaults : defaults_behind()) {
            const Estimate& estimate = estimates_[i];
            const bool is_inertia = i++ >= problem_.unknowns().size();
            const auto is_size = [](const Estimate* each) { return each->unit == "kg" || each->unit == "m"; };
            if (is_inertia && std::ranges::any_of(defaults, is_size)) {
                std::erase_if(result_.further, [&](const Estimate& each) { return each.name == estimate.name; });
                result_.notes.push_back(
                    i18n("For the moment of inertia in kg m², set these too: %1.", {list_of(defaults, false)}));
            } else if (!defaults.empty() && estimate.standard_error &&
                       (is_inertia || std::ranges::count(request_.free, estimate.name) > 0)) {
                resting_on[list_of(defaults, true)].push_back(&estimate);
            }
        }
        for (const auto& [defaults, values] : resting_on)
            result_.notes.push_back(i18n("The result for %1 rests on values that you have not set: %2.",
                                         {list_of(values, false), defaults}));
    }

    const Optimum& optimum_;
    FitRequest request_;
    FitProblem& problem_;
    FitErrors errors_;
    Eigen::VectorXd x_;
    Propagation propagation_;
    /// Those of the propagation, with the errors that are added to them.
    std::vector<Estimate> estimates_;
    FitResult result_;
};

}  // namespace

FitResult result_of(const Optimum& optimum, const FitRequest& request) { return Report(optimum, request).written(); }

}  // namespace spinlab
