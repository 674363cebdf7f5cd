#pragma once

#include "app/window/controls/export_dialog.hpp"
#include "app/window/picture/canvas.hpp"
#include "app/window/state/playback.hpp"

namespace spinlab::window {

/// As PNG, and as SVG or PDF if the canvas `has_line_art`.
[[nodiscard]] ExportChoice picture_export(Canvas& stage, Session& session, bool has_line_art);
/// The whole run, at the playback's speed.
[[nodiscard]] ExportChoice video_export(Canvas& stage, Session& session, Playback& playback);

}  // namespace spinlab::window
