#pragma once

// One result from several trials of an experiment.

#include "app/lab/fit/fit.hpp"

namespace spinlab {

/// For each estimate of the first trial, the mean of those with its name that are determined. Its standard error is the
/// spread over √n, or what the trials' own errors give if that is more. An error that all share is not made smaller.
[[nodiscard]] std::vector<Estimate> means_over(std::span<const std::vector<Estimate>> trials);
/// Each sentence once, with the names of its trials unless it holds for all.
[[nodiscard]] std::vector<std::string> sentences_over(std::span<const std::vector<std::string>> sentences,
                                                      std::span<const Recording> trials);
/// The result of the trial that is `shown`, with the means and the remarks of all.
[[nodiscard]] FitResult result_over(std::span<const FitResult> trials, std::size_t shown);

}  // namespace spinlab
