#include "app/window/stage/tracks.hpp"

#include "app/window/support/look.hpp"

namespace spinlab::window {
namespace {

enum class TrackForm : std::uint8_t { tube, ribbon, dots };

// A ribbon has an eighth of a tube's triangles. A track that crosses its own extent very many times has its points so
// far apart that lines between them would go where the body never was, and would fill the picture many times over.
TrackForm form_of(const std::vector<TrackPoint>& track, bool ghost) {
    constexpr double most_crossings_as_tube = 15;
    constexpr double most_crossings_as_line = 60;
    constexpr int most_changes_as_tube = 100;
    Eigen::AlignedBox3d extent;
    double length = 0;
    int changes = 0;
    for (std::size_t i = 0; i < track.size(); ++i) {
        extent.extend(track[i].at);
        if (i == 0) continue;
        length += (track[i].at - track[i - 1].at).norm();
        changes += track[i].regime == track[i - 1].regime ? 0 : 1;
    }
    const double across = track.empty() ? 0 : extent.diagonal().norm();
    if (length > most_crossings_as_line * across) return TrackForm::dots;
    const bool plain = length <= most_crossings_as_tube * across && changes <= most_changes_as_tube;
    return plain && !ghost ? TrackForm::tube : TrackForm::ribbon;
}

void add_stretch(MeshBuilder& mesh, std::span<const Vector3> points, Regime regime, TrackForm form,
                 std::optional<Colour> ghost) {
    const bool thin = ghost || regime == Regime::airborne || regime == Regime::free;
    Stroke stroke{.colour = ink(ghost.value_or(colour_of(regime))),
                  .width = track_width() * (thin ? 0.55 : 1),
                  .flat = form == TrackForm::ribbon};
    if (form == TrackForm::dots) return mesh.dots(points, stroke);
    if (regime != Regime::slipping) return mesh.line(points, stroke);
    // Wider, so that it still shows where a body comes back along its own track.
    stroke.width *= 1.25;
    mesh.dashed_line(points, stroke);
}

}  // namespace

double track_width() { return 6 * look().line_scale(); }

void add_tracks(MeshBuilder& mesh, const Stage& stage, std::optional<Colour> ghost) {
    for (const auto& track : stage.tracks) {
        const TrackForm form = form_of(track, ghost.has_value());
        constexpr std::size_t most_dots_of_a_ghost = 1200;
        const std::size_t stride = ghost && form == TrackForm::dots ? track.size() / most_dots_of_a_ghost + 1 : 1;
        std::vector<Vector3> stretch;
        for (std::size_t i = 0; i < track.size(); ++i) {
            if (i % stride == 0) stretch.push_back(track[i].at);
            if (i + 1 < track.size() && track[i + 1].regime == track[i].regime) continue;
            if (i + 1 < track.size() && form != TrackForm::dots) stretch.push_back(track[i + 1].at);
            add_stretch(mesh, stretch, track[i].regime, form, ghost);
            stretch.clear();
        }
    }
}

}  // namespace spinlab::window
