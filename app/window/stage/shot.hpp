#pragma once

#include <QImage>
#include <QPainter>

#include "app/window/picture/camera.hpp"
#include "app/window/stage/framing.hpp"
#include "app/window/support/look.hpp"
#include "app/window/view3d/draw_list.hpp"

namespace spinlab::window {

/// Where the time and the read-outs stand.
enum class HeadingPlace : std::uint8_t { top, left };

/// All that one picture shows. It stands alone, so that text drawn over a finished image belongs to that image.
struct Shot {
    SharedRun shown;
    std::vector<SharedRun> ghosts;
    ViewOptions options;
    double t = 0;
    Picture picture;
    Scales scales;
    std::vector<PlacedArrow> arrows;
    /// The middle and the extent are those of what is framed.
    Vector3 middle;
    double extent = 1;
    Lens lens;
    HeadingPlace heading = HeadingPlace::top;
    /// Where the focus is shown close up, if it is too small to be seen turning.
    std::optional<QRect> close_up;
    /// Shown in a box, if there is any.
    std::string notice;
    /// Says how to get the automatic camera back.
    bool camera_hint = false;
    /// These are the measured positions.
    std::vector<Vector3> markers;
    /// The bodies at the strobe's times.
    std::vector<Shape> flashes;
    std::optional<std::size_t> chosen_body;
    /// The point about which angular momentum is being shown.
    std::optional<Vector3> pivot;
};

[[nodiscard]] QColor backdrop();
[[nodiscard]] Colour ghost_colour(std::size_t index);
/// The settings in which a ghost differs.
[[nodiscard]] std::string ghost_label(const Settings& ghost, const Settings& present);
[[nodiscard]] double strobe_interval(const Run& run);
[[nodiscard]] std::vector<Shape> flashes_of(const ShownRun& shown);

[[nodiscard]] view3d::DrawList compose(const Shot& shot, double pixel_ratio, bool smooth);

}  // namespace spinlab::window
