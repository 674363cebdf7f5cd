#pragma once

#include <map>

#include "app/lessons/lesson.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"

namespace spinlab::workbench {

/// All that an edit can change, as a plain value.
struct Design {
    Mechanism mechanism{.sliders = {"sliders"},
                        .values = {"values"},
                        .measures = {"measures"},
                        .parts = {"parts"},
                        .theory = {"theory"}};
    /// The sliders that do not stand at their first value.
    std::map<std::string, double> moved;
    double duration = 3;

    bool operator==(const Design&) const = default;
};

/// The settings must be those of a mechanism.
[[nodiscard]] Design design_of(const Settings& settings);
/// Of a scene that is made for it, which is a draft if it cannot run. Throws an InputError for what not even a draft
/// may have, such as a bad name or too many parts.
[[nodiscard]] Settings settings_for(const Design& design);
/// The same, but always of a draft, which is quicker.
[[nodiscard]] Settings draft_settings_for(const Design& design);

/// The lesson, with an edited mechanism wherever it had the one before.
[[nodiscard]] Lesson carried_over(Lesson lesson, const Scene& before, const Scene& after);

/// Whether a mechanism can stand for this topic.
[[nodiscard]] bool can_be_edited(const Topic& topic);
/// A mechanism of the user's own that does what these settings do. `can_be_edited` must hold.
[[nodiscard]] Settings editable_copy(const Settings& settings);

}  // namespace spinlab::workbench
