#pragma once

#include "app/files/progress.hpp"
#include "app/lessons/recording/recording.hpp"
#include "app/lessons/typed/typed_settings.hpp"

namespace spinlab {

struct FitRequest {
    /// The first guess, and the values of all that is not free.
    Settings settings;
    Recording recording;
    std::vector<std::string> free;
    bool free_time_zero = false;
    /// Those of all matches.
    bool free_zeros = false;
    /// Settings that the user has not chosen. The recording replaces those of them that it can.
    std::vector<std::string> unset;
    Wording wording = Wording::names;
};

/// What one source adds to a standard error. The shares add in squares.
struct ErrorShare {
    std::string source;
    double size = 0;
    /// It is the same in every trial.
    bool is_systematic = false;
};

struct Estimate {
    /// As the CLI writes it, such as a setting's name, `time_zero`, or COLUMN_zero.
    std::string name;
    /// For people; text after _ is a subscript.
    std::string label;
    std::string unit;
    double value = 0;
    /// Empty if the data do not determine it.
    std::optional<double> standard_error;
    /// None if the scatter of the points is the only source.
    std::vector<ErrorShare> shares;
    /// It only says when or how the motion began.
    bool is_of_the_start = false;
    /// If it is a mean: the value in each trial, and their standard deviation.
    std::vector<double> trials;
    std::optional<double> spread;

    [[nodiscard]] const std::string& called(Wording wording) const { return wording == Wording::names ? name : label; }
};

struct FixedSetting {
    /// With the error that the user gave, if any.
    Estimate estimate;
    /// The word of a setting that is a choice.
    std::string choice;
    bool is_unset = false;
};

struct FitResult {
    /// They are of a new mechanism if its track was shaped from the recording.
    Settings settings;
    /// With the fitted zeros.
    Recording recording;
    /// One for each value that was asked for.
    std::vector<Estimate> estimates;
    /// What else has been found: moments of inertia, the acceleration with no model, the slope and the start.
    std::vector<Estimate> further;
    std::vector<FixedSetting> fixed;
    /// For each match, the root mean square of its residuals, in the scene's unit.
    std::vector<double> residuals;
    /// Rows of the table that lie far from the model, while their neighbours do not. They still count.
    std::vector<std::size_t> outliers;
    /// Whole sentences on what the student must know before she trusts the values.
    std::vector<std::string> warnings;
    /// Whole sentences on what had to be assumed.
    std::vector<std::string> notes;
};

/// It tries each of the recording's interpretations, and warns if two fit. Trials are fitted one by one, and give
/// their means. Throws an InputError if it cannot be tried.
/// `progress` is called often, by one other thread at a time, and may cancel.
[[nodiscard]] FitResult fit(const FitRequest& request, const Progress& progress = {});

/// Those that still have their default. A user's own mechanism has none, since she chose its first values.
[[nodiscard]] std::vector<std::string> settings_at_default(const Settings& settings);
/// Does nothing to an estimate that is not determined, or for a share that is lost in rounding.
void add_error(Estimate& estimate, ErrorShare share);
/// With its value, and with no error.
[[nodiscard]] Estimate estimate_of(const Setting& setting, double value);

}  // namespace spinlab
