#pragma once

#include "app/core/lab/recording.hpp"
#include "app/core/progress.hpp"

namespace spinlab {

struct FitRequest {
    /// The first guess, and the values of all that is not free.
    Settings settings;
    Recording recording;
    std::vector<std::string> free;
    bool free_time_zero = false;
    /// Those of all matches.
    bool free_zeros = false;
};

struct Estimate {
    /// As the CLI writes it: a setting, `time_zero`, or COLUMN_zero.
    std::string name;
    /// For people; text after _ is a subscript.
    std::string label;
    std::string unit;
    double value = 0;
    /// Empty if the data do not determine it.
    std::optional<double> standard_error;
};

struct FitResult {
    Settings settings;
    /// With the fitted zeros.
    Recording recording;
    std::vector<Estimate> estimates;
    /// For each match, the root mean square of its residuals, in the scene's unit.
    std::vector<double> residuals;
    /// Whole sentences on what the student must know before she trusts the values.
    std::vector<std::string> warnings;
};

/// It tries each of the recording's interpretations, and warns if two fit. Throws an InputError if it cannot be tried.
/// `progress` is called often, and may cancel.
[[nodiscard]] FitResult fit(const FitRequest& request, const Progress& progress = {});

}  // namespace spinlab
