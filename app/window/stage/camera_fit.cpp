#include "app/window/stage/camera_fit.hpp"

#include "app/window/stage/heading.hpp"
#include "app/window/stage/overlay.hpp"

namespace spinlab::window {
namespace {

/// A body that is fewer pixels across cannot be seen to turn from the back of a room.
constexpr double smallest_clear_body = 24;

/// Whether some straight line has all the points on one side, and all that is above and right of `corner` on the other.
bool leaves_corner_free(const Lens& lens, std::span<const Vector3> points, QPointF corner) {
    constexpr std::array<double, 7> slants{0, 0.15, 0.3, 0.5, 0.7, 0.85, 1};
    std::array<bool, slants.size()> is_crossed{};
    for (const Vector3& point : points) {
        const QPointF past = lens.project(point) - corner;
        for (std::size_t i = 0; i < slants.size(); ++i)
            is_crossed[i] = is_crossed[i] || slants[i] * past.x() - (1 - slants[i]) * past.y() > 0;
    }
    return std::ranges::count(is_crossed, false) > 0;
}

// The notes take a corner, and not a whole column or row. The action gives way, to the left or downward, only as far
// as it must.
Camera clear_of_notes(const Lens& lens, const Stage& stage, std::span<const Vector3> points, const QMargins& margins,
                      QSize notes) {
    if (notes.isEmpty()) return lens.fitted(points, margins);
    const QPointF corner(lens.size().width() - margins.right() - notes.width(), margins.top() + notes.height());
    Camera best = lens.fitted(points, margins + QMargins(0, 0, notes.width(), 0));
    for (const QMargins& whole : {QMargins(0, 0, notes.width(), 0), QMargins(0, notes.height(), 0, 0)}) {
        for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
            Camera camera = lens.fitted(points, margins + share * whole);
            if (camera.distance > best.distance * 1.001) break;
            if (!leaves_corner_free(Lens(camera, stage, lens.size()), points, corner + QPointF(1, -1))) continue;
            if (share == 0) return camera;
            best = camera;
            break;
        }
    }
    return best;
}

}  // namespace

CameraFit fit_camera(const Session& session, const Framing& framing, QSize size, std::optional<HeadingPlace> held) {
    const Stage& stage = session.runner.shown()->stage;
    const bool oblique = stage.is_planar && session.view.is_oblique();
    const Lens lens(oblique ? Camera{-65, 18} : Camera{stage.azimuth, stage.elevation}, stage, size);
    const auto with = [&](HeadingPlace heading, bool close_up) {
        const QMargins margins = overlay_margins(session, framing.scales, size, heading);
        return CameraFit{
            clear_of_notes(lens, stage, framing.points, margins, corner_notes_size(session, size, close_up)), heading,
            close_up};
    };
    CameraFit fit = with(is_squat(size) ? HeadingPlace::left : held.value_or(HeadingPlace::top), false);
    if (!held && !is_squat(size) && size.width() > 4 * heading_room(HeadingPlace::left).left()) {
        const CameraFit other = with(HeadingPlace::left, false);
        if (1.12 * other.camera.distance < fit.camera.distance) fit = other;
    }
    return needs_close_up(*session.runner.shown(), Lens(fit.camera, stage, size)) ? with(fit.heading, true) : fit;
}

bool needs_close_up(const ShownRun& shown, const Lens& lens) {
    const auto& focus = shown.samples.front().focus;
    return focus && focus->size.x() < smallest_clear_body * lens.pixel();
}

}  // namespace spinlab::window
