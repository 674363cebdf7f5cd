#include "app/figure/art/solids.hpp"

#include <algorithm>
#include "app/figure/art/tracks.hpp"

namespace spinlab::figure {
namespace {

void add_tubes(MeshBuilder& mesh, const Theme& theme, const std::vector<Line>& lines) {
    for (const Line& line : lines) {
        const Stroke stroke{theme.ink(line.colour), line.width * theme.track_width()};
        line.dashed ? mesh.dashed_line(line.points, stroke) : mesh.line(line.points, stroke);
    }
}

void add_translucent(MeshBuilder& mesh, const Lens& lens, const Theme& theme, const Subject& subject,
                     const Moment& moment) {
    for (const Shape& shape : subject.stage.shapes) {
        if (shape.translucent) mesh.shape(shape, 0.3);
    }
    std::vector<Shape> shapes = subject.flashes;
    std::ranges::copy_if(moment.picture.shapes, std::back_inserter(shapes), &Shape::translucent);
    for (std::size_t i = 0; const auto& [stage, colour] : subject.ghosts) {
        add_tracks(mesh, theme, *stage, colour);
        const Picture& picture = moment.ghosts.at(i++);
        for (const Line& line : picture.lines) {
            if (line.colour == Colour::rope) add_tubes(mesh, theme, {{line.points, colour, false, line.width / 2}});
        }
        for (const Shape& shape : picture.shapes) shapes.emplace_back(shape).colour = colour;
    }
    std::ranges::stable_sort(shapes, {}, [&](const Shape& shape) { return lens.backward().dot(shape.centre); });
    for (Shape& shape : shapes) {
        // Where it coincides with the solid body, that one is seen.
        shape.size *= 0.985;
        mesh.shape(shape, 0.42);
    }
}

}  // namespace

SolidView solid_view(const Lens& lens, const Theme& theme, const Subject& subject, const Moment& moment, double spacing,
                     bool is_close_up) {
    const Stage& stage = subject.stage;
    MeshBuilder mesh(lens, theme);
    if (stage.ground)
        mesh.ground(*stage.ground, spacing, lens.camera().target, 0.5 * lens.pixel() * lens.frame().sizes().maxCoeff());
    for (const auto* shapes : {&stage.shapes, &moment.picture.shapes}) {
        for (Shape shape : *shapes) {
            mesh.shadow(shape);
            if (subject.chosen && shape.body && shape.body != subject.chosen) shape.colour = Colour::steel;
            if (!shape.translucent) mesh.shape(shape);
        }
    }
    add_tubes(mesh, theme, stage.lines);
    add_tubes(mesh, theme, moment.picture.lines);
    add_tracks(mesh, theme, stage, std::nullopt);
    if (!is_close_up) add_translucent(mesh, lens, theme, subject, moment);
    return mesh.finish();
}

}  // namespace spinlab::figure
