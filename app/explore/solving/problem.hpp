#pragma once

// "Solve for": which value of a setting gives an outcome the wanted value?

#include <stop_token>

#include "app/explore/solving/search.hpp"
#include "app/files/progress.hpp"
#include "scenes/scene.hpp"

namespace spinlab::solving {

/// Choices and whole numbers have no values in between, and so no boundary.
[[nodiscard]] bool can_be_free(const Setting& setting);

/// A number in the outcome's unit, an angle in degrees, or a word's number. Bad text throws an InputError.
[[nodiscard]] double wanted_value(const Column& outcome, std::string_view text);

struct Problem {
    /// From NAME[=FROM:TO] and OUTCOME=VALUE, or an InputError.
    [[nodiscard]] static Problem typed(const Settings& held, std::string_view free, std::string_view want);

    [[nodiscard]] const Column& outcome() const { return held.scene().outcomes.at(outcome_index); }
    [[nodiscard]] double present() const;
    [[nodiscard]] Settings settings_at(double value) const;
    /// The given range, or else the slider's, widened to hold the present value. It lies within the limits.
    [[nodiscard]] Range first_range() const;

    Settings held;
    /// One of the scene's settings, or the duration.
    const Setting* free = nullptr;
    /// Without one, the search goes on beyond the slider's range while it finds nothing.
    std::optional<Range> range;
    std::size_t outcome_index = 0;
    double wanted = 0;
};

/// Throws an InputError if no value of the free setting is possible, and `Cancelled` once a stop is requested.
[[nodiscard]] Findings solve(const Problem& problem, const Progress& progress = {}, const std::stop_token& stop = {});

}  // namespace spinlab::solving
