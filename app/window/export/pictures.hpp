#pragma once

#include "app/window/picture/canvas.hpp"
#include "app/window/state/playback.hpp"

namespace spinlab::window {

void export_picture(Canvas& stage, Session& session);
/// The whole run, at the playback's speed.
void export_video(Canvas& stage, Session& session, Playback& playback);

}  // namespace spinlab::window
