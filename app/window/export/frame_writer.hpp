#pragma once

#include <QImage>
#include <memory>

#include "app/window/export/stepwise_task.hpp"

namespace spinlab::window {

/// Takes the frames of a film. Nothing is at the path until `finish`. A failure throws std::runtime_error.
class FrameWriter {
public:
    virtual ~FrameWriter() = default;
    virtual void add(const QImage& frame) = 0;
    virtual void finish() = 0;
};

[[nodiscard]] bool has_ffmpeg();

/// NAME.png gives a new folder NAME of numbered pictures, and NAME.gif an animation. Any other ending is encoded by
/// ffmpeg. The writer breathes for as long as it waits for an encoder.
[[nodiscard]] std::unique_ptr<FrameWriter> frame_writer(const QString& path, QSize size, int frames_a_second,
                                                        Breathe breathe);

}  // namespace spinlab::window
