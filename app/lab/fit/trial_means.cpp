#include "app/lab/fit/trial_means.hpp"

#include <Eigen/Core>
#include <algorithm>

#include "app/lessons/recording/trials.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

Estimate mean_of(std::span<const Estimate> trials) {
    const auto count = static_cast<double>(trials.size());
    Estimate mean{trials.front().name, trials.front().label, trials.front().unit};
    mean.is_of_the_start = trials.front().is_of_the_start;
    double own_squares = 0;
    std::map<std::string, double> shared;
    for (const Estimate& trial : trials) {
        mean.trials.push_back(trial.value);
        own_squares += std::pow(trial.standard_error.value_or(0), 2);
        for (const ErrorShare& share : trial.shares) {
            if (!share.is_systematic) continue;
            own_squares -= share.size * share.size;
            shared[share.source] += share.size / count;
        }
    }
    const Eigen::Map<const Eigen::ArrayXd> values(mean.trials.data(), std::ssize(trials));
    mean.value = values.mean();
    if (count > 1) mean.spread = std::sqrt((values - mean.value).square().sum() / (count - 1));
    mean.standard_error =
        std::max(mean.spread.value_or(0) / std::sqrt(count), std::sqrt(std::max(own_squares, 0.0)) / count);
    for (const auto& [source, size] : shared) add_error(mean, {source, size, true});
    if (!mean.shares.empty()) mean.shares.front().source = i18n("the spread of the trials");
    return mean;
}

template <typename Member>
std::vector<Member> each(std::span<const FitResult> trials, Member FitResult::*member) {
    std::vector<Member> all;
    for (const FitResult& trial : trials) all.push_back(trial.*member);
    return all;
}

}  // namespace

std::vector<Estimate> means_over(std::span<const std::vector<Estimate>> trials) {
    std::vector<Estimate> means;
    for (const Estimate& first : trials.front()) {
        std::vector<Estimate> determined;
        for (const std::vector<Estimate>& trial : trials) {
            const auto found = std::ranges::find(trial, first.name, &Estimate::name);
            if (found != trial.end() && found->standard_error) determined.push_back(*found);
        }
        means.push_back(determined.empty() ? first : mean_of(determined));
    }
    return means;
}

std::vector<std::string> sentences_over(std::span<const std::vector<std::string>> sentences,
                                        std::span<const Recording> trials) {
    std::vector<std::string> all;
    for (const std::vector<std::string>& own : sentences) {
        for (const std::string& sentence : own) {
            std::vector<std::string> names;
            for (std::size_t i = 0; i < trials.size(); ++i) {
                if (std::ranges::count(sentences[i], sentence) > 0) names.push_back(trial_name(trials[i]));
            }
            const std::string told =
                names.size() == trials.size()
                    ? sentence
                    : listed(std::vector<std::string_view>(names.begin(), names.end())) + ": " + sentence;
            if (std::ranges::count(all, told) == 0) all.push_back(told);
        }
    }
    return all;
}

FitResult result_over(std::span<const FitResult> trials, std::size_t shown) {
    const std::vector<Recording> recordings = each(trials, &FitResult::recording);
    FitResult result = trials[shown];
    result.recording = as_trials(recordings, shown);
    result.estimates = means_over(each(trials, &FitResult::estimates));
    result.further = means_over(each(trials, &FitResult::further));
    // Each trial starts in its own way.
    std::erase_if(result.further, [](const Estimate& estimate) { return estimate.is_of_the_start; });
    result.warnings = sentences_over(each(trials, &FitResult::warnings), recordings);
    result.notes = sentences_over(each(trials, &FitResult::notes), recordings);
    return result;
}

}  // namespace spinlab
