#pragma once

// Laying a recording over a model. These throw an InputError, and leave the recording as it was, if it does not go.

#include "app/lab/models/lab_models.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// A filmed track follows the change.
void change_recording(Session& session, const Recording& recording);
/// With the choices that are proposed for the present scene. It also makes the run long enough, and shows the data.
void start_recording(Session& session, const Recording& recording);
/// The same beside the recording that the topic has, as a further trial.
void add_trial(Session& session, const Topic& topic, const Recording& recording);
/// The topic on which `take_model` lays a recording.
[[nodiscard]] SharedTopic topic_for(const Document& document, const LabModel& model);
/// As `start_recording`, on another scene.
void take_model(Session& session, const LabModel& model, const Recording& recording);
/// They are of the present topic, or of a mechanism that has been made from it by shaping its track.
void take_settings(Session& session, const Settings& settings);

}  // namespace spinlab::window
