#pragma once

#include "app/window/picture/stage_view.hpp"
#include "app/window/state/playback.hpp"

namespace spinlab::window {

void export_picture(StageView& stage, Session& session);
/// The whole run, at the playback's speed.
void export_video(StageView& stage, Session& session, Playback& playback);

}  // namespace spinlab::window
