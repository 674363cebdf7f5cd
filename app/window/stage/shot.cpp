#include "app/window/stage/shot.hpp"

#include "app/lessons/typed/typed_settings.hpp"
#include "app/window/stage/tracks.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

QColor floor_colour() { return look().dark ? QColor(0x292e36) : QColor(0xeceef1); }

void add_lines(MeshBuilder& mesh, const std::vector<Line>& lines) {
    for (const Line& line : lines) {
        const Stroke stroke{ink(line.colour), line.width * track_width()};
        if (line.dashed)
            mesh.dashed_line(line.points, stroke);
        else
            mesh.line(line.points, stroke);
    }
}

/// Seen edge on, a floor is a line with hatching under it.
void add_ground(MeshBuilder& mesh, const Stage& stage, const Lens& lens, double spacing, const Vector3& middle,
                double reach) {
    if (!stage.ground) return;
    if (!stage.is_planar || lens.camera().elevation >= 1)
        return mesh.ground(*stage.ground, spacing, middle, reach, floor_colour());
    if (stage.ground->size) return;
    Vector3 centre = lens.camera().target - reach * lens.backward();
    centre.z() = stage.ground->origin.z();
    const Vector3 step = 12 * look().line_scale() * lens.pixel() * lens.right();
    const int count = qRound(lens.size().width() / 24.0 / look().line_scale()) + 1;
    centre -= std::fmod(centre.dot(step) / step.squaredNorm(), 1) * step;
    mesh.line(std::array<Vector3, 2>{centre - count * step, centre + count * step},
              {ink(Colour::grey), 2 * look().line_scale()});
    for (int i = -count; i <= count; ++i) {
        const Vector3 top = centre + i * step;
        mesh.line(std::array<Vector3, 2>{top, top - 0.7 * (step + step.norm() * lens.up())},
                  {solid(Colour::steel), look().line_scale(), false, true});
    }
}

void add_solids(MeshBuilder& mesh, const Shot& shot) {
    const Stage& stage = shot.shown->stage;
    for (const auto* shapes : {&stage.shapes, &shot.picture.shapes}) {
        for (const Shape& shape : *shapes) {
            mesh.shadow(shape);
            if (!shape.translucent) mesh.shape(shape);
        }
    }
    add_lines(mesh, stage.lines);
    std::vector<Line> lines = shot.picture.lines;
    // A red and blue track that a body carries would give the run away like any other.
    std::erase_if(lines, [&](const Line& line) {
        return shot.options.concealed && (line.colour == Colour::red || line.colour == Colour::blue);
    });
    add_lines(mesh, lines);
    if (!shot.options.concealed) add_tracks(mesh, stage, std::nullopt);
}

void add_translucent(MeshBuilder& mesh, const Shot& shot) {
    for (const Shape& shape : shot.shown->stage.shapes) {
        if (shape.translucent) mesh.shape(shape, 0.3);
    }
    std::vector<Shape> shapes;
    std::ranges::copy_if(shot.picture.shapes, std::back_inserter(shapes), &Shape::translucent);
    for (std::size_t i = 0; const SharedRun& ghost : shot.ghosts) {
        const Colour colour = ghost_colour(i++);
        add_tracks(mesh, ghost->stage, colour);
        const Picture picture = ghost->run->picture(shot.t, ghost->viewpoint);
        for (const Line& line : picture.lines) {
            if (line.colour == Colour::rope) mesh.line(line.points, {ink(colour), 0.5 * line.width * track_width()});
        }
        for (Shape shape : picture.shapes) {
            shape.colour = colour;
            shapes.push_back(shape);
        }
    }
    shapes.insert(shapes.end(), shot.flashes.begin(), shot.flashes.end());
    std::ranges::stable_sort(shapes, {}, [&](const Shape& shape) { return shot.lens.backward().dot(shape.centre); });
    for (Shape& shape : shapes) {
        // Where it coincides with the solid body, that one is seen.
        shape.size *= 0.985;
        mesh.shape(shape, 0.42);
    }
}

/// With a tick at the pivot, a right angle at the foot, and the line of action dashed.
void add_lever_arm(MeshBuilder& mesh, const LeverArm& arm, const Lens& lens) {
    const Stroke stroke{ink(arm.colour), 1.8 * look().line_scale(), true};
    const double mark = 6 * look().line_scale() * lens.pixel();
    const Vector3 inward = (arm.pivot - arm.foot).normalized();
    const Vector3 across = lens.backward().cross(inward).normalized();
    const Vector3 side = std::copysign(mark, across.dot(arm.force_at - arm.foot)) * across;
    mesh.line(std::array{arm.pivot, arm.foot}, stroke);
    mesh.line(std::array<Vector3, 2>{arm.pivot - 0.6 * side, arm.pivot + 0.6 * side}, stroke);
    mesh.dashed_line(std::array{arm.foot, arm.force_at}, stroke);
    if ((arm.pivot - arm.foot).norm() < 3 * mark) return;
    mesh.line(std::array<Vector3, 3>{arm.foot + side, arm.foot + side + mark * inward, arm.foot + mark * inward},
              {stroke.colour, 0.6 * stroke.width, true});
}

view3d::View close_up_view(const Shot& shot, double pixel_ratio) {
    const Shape& focus = *shot.picture.focus;
    const Stage& stage = shot.shown->stage;
    Camera camera = shot.lens.camera();
    camera.target = focus.centre;
    camera.distance = 5.5 * focus.size.x();
    const Lens lens(camera, stage, shot.close_up->size());
    MeshBuilder mesh(lens);
    add_ground(mesh, stage, lens, round_step(focus.size.x() / 2), focus.centre, 4 * focus.size.x());
    add_solids(mesh, shot);
    return mesh.finish(pixel_ratio);
}

}  // namespace

QColor backdrop() { return look().dark ? QColor(0x181b20) : QColor(Qt::white); }

Colour ghost_colour(std::size_t index) {
    constexpr std::array colours{Colour::purple, Colour::green, Colour::orange, Colour::grey};
    return colours.at(index % colours.size());
}

std::string ghost_label(const Settings& ghost, const Settings& present) {
    std::vector<std::string> differences;
    for (const Setting& setting : ghost.scene().settings) {
        const bool both_follow = ghost.is_following(setting.name) && present.is_following(setting.name);
        if (both_follow || ghost[setting.name] == present[setting.name]) continue;
        const std::string value = shown_value(setting, ghost[setting.name]);
        const std::string& name = setting.symbol.empty() ? setting.label : setting.symbol;
        differences.push_back(setting.symbol.empty() && !setting.choices.empty() ? value : name + " = " + value);
    }
    if (differences.empty()) return i18n("the same settings");
    constexpr std::size_t most = 3;
    std::string label = differences.front();
    for (std::size_t i = 1; i < std::min(most, differences.size()); ++i) label += "; " + differences[i];
    return differences.size() > most ? label + "; …" : label;
}

double strobe_interval(const Run& run) { return round_step(std::max(run.end(), 1e-9) / 16); }

std::vector<Shape> flashes_of(const ShownRun& shown) {
    const double interval = strobe_interval(*shown.run);
    std::vector<Shape> shapes;
    for (int i = 0; i * interval <= shown.run->end(); ++i) {
        const Picture flash = shown.run->picture(i * interval, shown.viewpoint);
        shapes.insert(shapes.end(), flash.shapes.begin(), flash.shapes.end());
    }
    return shapes;
}

view3d::DrawList compose(const Shot& shot, double pixel_ratio, bool smooth) {
    const Stage& stage = shot.shown->stage;
    MeshBuilder mesh(shot.lens);
    add_ground(mesh, stage, shot.lens, shot.scales.ruler, shot.middle, 0.62 * shot.extent);
    add_solids(mesh, shot);
    add_translucent(mesh, shot);
    for (const LeverArm& arm : shot.picture.lever_arms) add_lever_arm(mesh, arm, shot.lens);
    for (const auto& [arrow, points] : shot.arrows) {
        mesh.arrow(points, {ink(arrow.colour), (arrow.is_component ? 1.8 : 4.5) * look().line_scale(), true},
                   arrow.lies_on_track ? 0.4 : 1);
    }
    view3d::DrawList frame{{}, backdrop(), static_cast<float>(pixel_ratio * look().line_scale()), smooth};
    frame.views.push_back(mesh.finish(pixel_ratio));
    if (shot.close_up && shot.picture.focus) frame.views.push_back(close_up_view(shot, pixel_ratio));
    return frame;
}

}  // namespace spinlab::window
