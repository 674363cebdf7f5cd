#pragma once

// What is done with a recording cannot be undone, so the user is asked before it goes.

#include <QWidget>

#include "app/lessons/lesson.hpp"
#include "app/window/state/document.hpp"

namespace spinlab::window {

/// A lesson of just this topic's settings and recording.
[[nodiscard]] Lesson lab_lesson(const Document& document, const Topic& topic);

/// Offers to save the topic's recording as a lesson, if it is unsaved. False if the user cancels, or saving fails.
[[nodiscard]] bool may_discard_recording(QWidget* parent, Document& document, const Topic& topic);
/// The same for the settings that go with the recording.
[[nodiscard]] bool may_lose_fit(QWidget* parent, Document& document, const Topic& topic);
/// Asks about the trial that is on show.
[[nodiscard]] bool may_remove_trial(QWidget* parent, const Recording& recording);

enum class Arrival : std::uint8_t { cancelled, replaces, joins };

/// Asks if the topic has a recording of another table than this one, be it saved or not.
[[nodiscard]] Arrival ask_about_arrival(QWidget* parent, Document& document, const Topic& topic, const Recording& next);

}  // namespace spinlab::window
