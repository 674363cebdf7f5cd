#pragma once

#include "app/window/stage/shot.hpp"

namespace spinlab::window {

struct CameraFit {
    Camera camera;
    HeadingPlace heading = HeadingPlace::top;
    bool close_up = false;
};

/// The nearest camera that keeps all that is framed clear of the text, in a picture of this size. The heading goes
/// where it leaves the action larger, unless it is `held` in its place.
[[nodiscard]] CameraFit fit_camera(const Session& session, const Framing& framing, QSize size,
                                   std::optional<HeadingPlace> held);
/// Whether the body in focus is too small to be seen turning.
[[nodiscard]] bool needs_close_up(const ShownRun& shown, const Lens& lens);

}  // namespace spinlab::window
