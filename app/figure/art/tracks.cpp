#include "app/figure/art/tracks.hpp"

#include <functional>

namespace spinlab::figure {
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

/// A piece of a track that is all of one regime.
struct TrackStretch {
    std::span<const Vector3> points;
    TrackForm form;
    Rgba colour;
    double width;
    bool is_dashed;
};

void for_each_stretch(const Theme& theme, const Stage& stage, std::optional<Colour> ghost,
                      const std::function<void(const TrackStretch&)>& draw) {
    for (const auto& track : stage.tracks) {
        const TrackForm form = form_of(track, ghost.has_value());
        constexpr std::size_t most_dots_of_a_ghost = 1200;
        const std::size_t stride = ghost && form == TrackForm::dots ? track.size() / most_dots_of_a_ghost + 1 : 1;
        std::vector<Vector3> points;
        for (std::size_t i = 0; i < track.size(); ++i) {
            if (i % stride == 0) points.push_back(track[i].at);
            const Regime regime = track[i].regime;
            if (i + 1 < track.size() && track[i + 1].regime == regime) continue;
            if (i + 1 < track.size() && form != TrackForm::dots) points.push_back(track[i + 1].at);
            const double share = ghost || regime >= Regime::airborne ? 0.55 : 1;
            draw({points, form, theme.ink(ghost.value_or(colour_of(regime))), share * theme.track_width(),
                  regime == Regime::slipping});
            points.clear();
        }
    }
}

}  // namespace

// A slipping stretch is wider, so that it still shows where a body comes back along its own track.
void add_tracks(MeshBuilder& mesh, const Theme& theme, const Stage& stage, std::optional<Colour> ghost) {
    for_each_stretch(theme, stage, ghost, [&](const TrackStretch& stretch) {
        const Stroke stroke{stretch.colour, stretch.width * (stretch.is_dashed ? 1.25 : 1), false,
                            stretch.form == TrackForm::ribbon};
        if (stretch.form == TrackForm::dots) return mesh.dots(stretch.points, stroke);
        stretch.is_dashed ? mesh.dashed_line(stretch.points, stroke) : mesh.line(stretch.points, stroke);
    });
}

// A path that touches nothing is a hair line, and in print all are grey, so that ropes and arrows stand out from them.
Item tracks_item(const Lens& lens, const Theme& theme, const Stage& stage, std::optional<Colour> ghost) {
    Item item{Item::Role::trail};
    for_each_stretch(theme, stage, ghost, [&](const TrackStretch& stretch) {
        const bool is_thin = stretch.width < theme.track_width();
        const double width = stretch.width * (is_thin ? 0.45 : 0.75) * (stretch.is_dashed ? 1.25 : 1);
        const bool is_pale = (is_thin && !ghost) || theme.paper == Theme::Paper::print;
        const Rgba colour = is_pale ? mixed(stretch.colour, theme.backdrop(), 0.35) : stretch.colour;
        const Polyline points = lens.project(stretch.points);
        if (stretch.form == TrackForm::dots)
            item.paths.push_back({points, colour, std::max(width, 2 * theme.line), Path::Style::dots});
        else if (points.size() > 1)
            item.paths.push_back(
                {simplified(points), colour, width, Path::Style::open, 0, stretch.is_dashed ? 12 * theme.line : 0});
    });
    return item;
}

}  // namespace spinlab::figure
