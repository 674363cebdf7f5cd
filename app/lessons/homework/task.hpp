#pragma once

#include "app/lessons/typed/sweep_axis.hpp"

namespace spinlab {

class TomlValue;

inline constexpr std::size_t most_choices = 12;

/// A setting, or the duration, that differs from student to student.
struct Variation {
    std::string name;
    /// FROM:TO:COUNT, as it was typed.
    std::string values;

    bool operator==(const Variation&) const = default;
};

/// What makes a step a problem for homework.
struct Task {
    std::vector<Variation> vary;
    /// The Quotation that is to be found, or nothing.
    std::string asks;
    std::vector<std::string> choices;
    /// Which of the choices, from 1. It is 0 if that is not told.
    std::size_t right = 0;

    bool operator==(const Task&) const = default;
};

/// Throws an InputError if the topic cannot be varied so.
[[nodiscard]] std::vector<SweepAxis> axes_of(std::span<const Variation> vary, const Topic& topic);

/// From the table of a step.
[[nodiscard]] Task read_task(const TomlValue& table, const Topic& topic);
[[nodiscard]] std::string task_lines(const Task& task);

/// After an edit of the mechanism. Names follow what has been renamed, and a task loses those that are gone.
[[nodiscard]] Task carried_over(Task task, const Scene& before, const Scene& after);
[[nodiscard]] std::string with_quotations_carried_over(std::string_view text, const Scene& before, const Scene& after);

}  // namespace spinlab
