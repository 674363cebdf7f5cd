#include "app/presenter/concealment.hpp"

#include <algorithm>
#include "app/figure/art/forms.hpp"
#include "app/lessons/gallery/gallery.hpp"

namespace spinlab::presenter {
namespace {

bool is_of_a_regime(Colour colour) {
    return colour == colour_of(Regime::slipping) || colour == colour_of(Regime::rolling);
}

}  // namespace

void conceal(Stage& stage) { stage.tracks.clear(); }

void conceal(Picture& picture) {
    std::erase_if(picture.shapes, std::mem_fn(&Shape::tells_outcome));
    std::erase_if(picture.lines, std::mem_fn(&Line::tells_outcome));
    std::erase_if(picture.labels, std::mem_fn(&Label::tells_outcome));
    for (Line& line : picture.lines) {
        if (is_of_a_regime(line.colour)) std::tie(line.colour, line.dashed) = std::pair(Colour::rope, false);
    }
    for (Shape& shape : picture.shapes) {
        if (is_of_a_regime(shape.colour)) shape.colour = Colour::steel;
    }
    for (Label& label : picture.labels) {
        if (is_of_a_regime(label.colour)) label.colour = Colour::black;
    }
    picture.gauges.clear();
    picture.board.clear();
}

void remove_forces(Picture& picture) {
    std::erase_if(picture.arrows, std::mem_fn(&Arrow::is_load));
    for (RigidBody& body : picture.bodies) body.loads.clear();
}

void frame_start_alone(Stage& stage, const Picture& first, const Scene& scene) {
    if (is_builtin(scene)) {
        // A view that is centred on the start does not tell which way the track goes.
        if (!first.focus || stage.follows_focus || !stage.shapes.empty() || stage.is_planar) return;
        const Vector3 reach = 3.5 * first.focus->size.x() * Vector3(1, 1, 0);
        stage.landmarks = {first.focus->centre - reach, first.focus->centre + reach};
        return;
    }
    // A mechanism's landmarks are the corners of all that its run reaches, so its ropes and springs take their place.
    stage.landmarks.clear();
    std::vector<Line> lines = first.lines;
    // The gallery's tracks are cut to what is needed, and a question about a loop must show the loop.
    if (is_in_gallery(scene)) lines.insert(lines.end(), stage.lines.begin(), stage.lines.end());
    for (const Line& line : lines)
        stage.landmarks.insert(stage.landmarks.end(), line.points.begin(), line.points.end());
    for (const Shape& shape : first.shapes) figure::add_outline(shape, stage.landmarks);
}

}  // namespace spinlab::presenter
