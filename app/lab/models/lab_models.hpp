#pragma once

// The scenes that describe the usual labs, and what a fit should know about each.

#include "app/lessons/recording/recording.hpp"

namespace spinlab {

struct LabModel {
    std::string_view scene;
    /// What the lab is usually done to find.
    std::vector<std::string_view> unknowns;
    /// Settings that only say how the motion starts. Unless the user sets them, a fit finds them too.
    std::vector<std::string_view> start;
    /// The columns that a sensor would measure. With none named, any may be matched.
    std::vector<std::string_view> columns;
    /// The setting that says how far the body can go, the friction that keeps it rolling, and the angle of its slope.
    /// Their defaults must not decide a result. Each is empty if there is none.
    std::string_view room;
    std::string_view grip;
    std::string_view slope;
    /// Gives the body the spin with which it rolls from the start. Null if it always does.
    void (*start_rolling)(Settings&) = nullptr;
    /// Settings that grow in step with the body's inertia, and how many times the default body's that is.
    std::vector<std::string_view> sized;
    double (*size)(const Settings&) = nullptr;
};

/// Null if the topic is none.
[[nodiscard]] const LabModel* lab_model_of(const Topic& topic);
/// How many times larger than its slider suggests this setting is likely to be, for a body of the present size.
[[nodiscard]] double likely_factor(const Settings& settings, std::string_view name);
/// Those that suit what was measured and how it moved, the likeliest first.
[[nodiscard]] std::vector<const LabModel*> models_for(const Recording& recording);

}  // namespace spinlab
