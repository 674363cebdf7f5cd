#include "app/window/grain/grain_shot.hpp"

#include <QApplication>

#include "app/window/picture/lettering.hpp"
#include "app/window/picture/mesh_builder.hpp"
#include "app/window/stage/overlay.hpp"
#include "app/window/stage/shot.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

int text_line() { return QFontMetrics(QApplication::font()).height(); }

struct ForceArrow {
    Vector3 from;
    Vector3 to;
    Colour colour;
    std::string label;
};

bool shows_tracer(const GrainShot& shot) { return shot.probe && shot.probe->separation; }

/// The force at each contact, and their sum with its components along and across the push.
std::vector<ForceArrow> force_arrows(const GrainShot& shot) {
    if (!shows_tracer(shot) || shot.concealed) return {};
    const auto contacts = shot.map->prober->contacts(*shot.probe);
    Vector3 total = Vector3::Zero();
    Vector3 middle = Vector3::Zero();
    double weight = 0;
    for (const grains::Contact& contact : contacts) {
        total += contact.force;
        middle += contact.force.norm() * contact.at;
        weight += contact.force.norm();
    }
    if (!(total.norm() > 0)) return {};
    middle /= weight;
    const double scale = 0.3 * shot.lens.size().width() * shot.lens.pixel() / total.norm();
    std::vector<ForceArrow> arrows;
    for (const grains::Contact& contact :
         std::span(contacts).first(contacts.size() > 1 ? std::min<std::size_t>(contacts.size(), 100) : 0)) {
        arrows.push_back({contact.at, contact.at + scale * contact.force, Colour::grey});
    }
    const Vector3 corner = middle + scale * total.dot(shot.probe->direction) * shot.probe->direction;
    arrows.push_back({middle, corner, Colour::purple, i18n("along")});
    if (shot.probe->mu > 1e-6) {
        arrows.push_back({corner, middle + scale * total, Colour::red, i18n("sideways")});
        arrows.push_back({middle, middle + scale * total, Colour::black, "F"});
    }
    return arrows;
}

void add_clumps(MeshBuilder& mesh, const GrainShot& shot) {
    const grains::Experiment& experiment = shot.map->prober->experiment();
    const auto core = experiment.central.core();
    const bool flat = experiment.central.dimension == 2;
    for (std::size_t i = 0; const grains::Sphere& sphere : experiment.central.spheres) {
        // Discs are seen from above, where a core that is drawn as a sphere would hide its bumps' roots.
        const Vector3 sunk = flat && core == i ? Vector3(0, 0, -0.02 * sphere.radius) : Vector3::Zero();
        mesh.dome(sphere.centre + sunk, sphere.radius, solid(core == i++ ? Colour::steel : Colour::wood), flat);
    }
    if (!shows_tracer(shot)) return;
    const Vector3 origin = *shot.probe->separation * shot.probe->direction;
    std::vector<grains::Sphere> spheres = experiment.tracer.spheres;
    for (grains::Sphere& sphere : spheres) sphere.centre = origin + shot.probe->rotation * sphere.centre;
    std::ranges::stable_sort(spheres, {}, [&](const auto& sphere) { return shot.lens.backward().dot(sphere.centre); });
    QColor colour = ink(Colour::teal);
    colour.setAlphaF(0.4F);
    for (const grains::Sphere& sphere : spheres) mesh.dome(sphere.centre, sphere.radius, colour, flat);
    mesh.dashed_line(std::array<Vector3, 2>{Vector3::Zero(), origin},
                     {ink(Colour::grey), 2 * look().line_scale(), true});
    for (const ForceArrow& arrow : force_arrows(shot)) {
        mesh.arrow({arrow.from, arrow.to},
                   {ink(arrow.colour), (arrow.label.empty() ? 2.5 : 4) * look().line_scale(), true});
    }
}

void add_surface(MeshBuilder& mesh, const GrainShot& shot) {
    const auto& [summary, spots, triangles, outline, sample] = shot.map->survey;
    std::vector<Vector3> places;
    std::vector<QColor> colours;
    for (const auto& spot : spots) {
        places.emplace_back(spot.separation.value_or(0) * spot.direction);
        colours.push_back(shot.concealed ? solid(Colour::steel) : shot.map->scale.colour(spot.mu));
    }
    std::vector<std::array<std::uint32_t, 3>> whole = triangles;
    const auto missed = [&spots = spots](std::uint32_t i) { return !spots[i].separation; };
    std::erase_if(whole, [&](const auto& corners) { return std::ranges::any_of(corners, missed); });
    // In two dimensions it is a band just inside the outline.
    const auto count = static_cast<std::uint32_t>(spots.size());
    for (std::uint32_t i = 0; i < outline.size(); ++i) {
        places.emplace_back(places[i] * 0.84);
        colours.push_back(colours[i]);
        const std::uint32_t here = outline[i];
        const std::uint32_t next = outline[(i + 1) % outline.size()];
        if (!missed(here) && !missed(next))
            whole.insert(whole.end(), {{here, next, count + next}, {here, count + next, count + here}});
    }
    mesh.surface(places, colours, whole);
}

std::vector<QRectF> paint_grain_labels(QPainter& painter, QSize whole, const GrainShot& shot) {
    const int half = shot.lens.size().width();
    const QFont bold = scaled(QApplication::font(), 1.1, true);
    std::vector<QRectF> boxes;
    const auto centred = [&](const std::string& text, double x, double y, const QFont& font) {
        const Lettering lettering(text, font);
        boxes.emplace_back(QPointF(std::max(4.0, x - lettering.width() / 2), y), lettering.size());
        lettering.draw(painter, boxes.back().topLeft(), ink(Colour::black), backdrop());
    };
    centred(i18n("The grain and the tracer"), half / 2.0, 0.3 * text_line(), bold);
    centred(i18n("Where the tracer's centre can go"), 1.5 * half, 0.3 * text_line(), bold);
    if (shot.concealed || !shot.probe) return boxes;
    const double bottom = whole.height() - 1.6 * text_line();
    centred(shows_tracer(shot)
                ? i18n("μ = sideways / along the centres = %1", {rounded(shot.probe->mu < 1e-12 ? 0 : shot.probe->mu)})
                : i18n("Here the tracer misses."),
            half / 2.0, bottom, bold);
    const grains::Sampling& sampling = shot.map->prober->experiment().sampling;
    if (sampling.orientations * sampling.rolls > 1)
        centred(i18n("mean over the tracer's turns"), 1.5 * half, bottom, QApplication::font());

    LabelPlacer placer(QRectF(2, 1.6 * text_line(), half + 2 * text_line(), bottom - 1.6 * text_line()));
    const auto arrows = force_arrows(shot);
    const Lens lens = shot.clumps_lens();
    for (const ForceArrow& arrow : arrows) placer.avoid({lens.project(arrow.from), lens.project(arrow.to)});
    // Each name goes on the outer side of the triangle that the last three arrows make.
    Vector3 inside = Vector3::Zero();
    for (const ForceArrow& arrow : arrows)
        inside += arrow.label.empty() ? Vector3::Zero() : Vector3((arrow.from + arrow.to) / 6);
    for (const ForceArrow& arrow : arrows) {
        if (arrow.label.empty()) continue;
        const QPointF at = lens.project((arrow.from + arrow.to) / 2);
        const QPointF along = lens.project(arrow.to) - at;
        const QPointF side(-along.y(), along.x());
        const QPointF outward = QPointF::dotProduct(side, at - lens.project(inside)) < 0 ? -side : side;
        const Lettering lettering(arrow.label, bold);
        boxes.push_back(placer.place(at, outward, lettering.size(), Hold::steadfast));
        lettering.draw(painter, boxes.back().topLeft(), ink(arrow.colour), backdrop());
    }
    if (shows_tracer(shot) &&
        (shot.lens.backward().dot(shot.probe->direction) > -0.15 || shot.map->survey.triangles.empty())) {
        painter.setBrush(Qt::NoBrush);
        for (const auto& [colour, width] : {std::pair(Qt::white, 5), {Qt::black, 2}}) {
            painter.setPen(QPen(colour, width * look().line_scale()));
            painter.drawEllipse(shot.lens.project(*shot.probe->separation * shot.probe->direction) + QPointF(half, 0),
                                9, 9);
        }
    }
    painter.setFont(QApplication::font());
    Lettering("μ", bold).draw(painter, {2.0 * half + 2, 0.18 * whole.height() - 1.9 * text_line()}, ink(Colour::black));
    paint_scale_bar(painter, {2.0 * half, 0.18 * whole.height(), whole.width() - 2.0 * half, 0.68 * whole.height()},
                    shot.map->scale, ink(Colour::black));
    return boxes;
}

}  // namespace

Lens GrainShot::clumps_lens() const {
    Camera camera = lens.camera();
    if (shows_tracer(*this))
        camera.target +=
            std::max(0.4 * map->prober->experiment().central.reach(), map->prober->experiment().tracer.reach()) *
            probe->direction;
    // A spot that faces the camera would show its forces end on, so it is looked at from aside.
    if (shows_tracer(*this) && lens.backward().dot(probe->direction) > 0.9) {
        if (std::abs(camera.elevation) > 45)
            camera.elevation -= std::copysign(60, camera.elevation);
        else
            camera.azimuth += lens.right().dot(probe->direction) > 0 ? -60 : 60;
    }
    return {camera, Quaternion::Identity(), lens.size()};
}

QSize grain_view_size(QSize whole) { return {(whole.width() - qRound(3.8 * text_line())) / 2, whole.height()}; }

view3d::DrawList compose(const GrainShot& shot, double pixel_ratio, bool smooth) {
    view3d::DrawList frame{{}, backdrop(), 1, smooth};
    for (const auto add : {add_clumps, add_surface}) {
        MeshBuilder mesh(add == add_clumps ? shot.clumps_lens() : shot.lens);
        if (shot.map) add(mesh, shot);
        frame.views.push_back(mesh.finish(pixel_ratio));
    }
    return frame;
}

std::vector<QRectF> paint_grain_shot(QPainter& painter, QSize whole, const GrainShot& shot,
                                     const std::vector<RenderedView>& views) {
    painter.fillRect(QRect({}, whole), backdrop());
    for (const RenderedView& view : views) view.paint(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    std::vector<QRectF> labels = views.empty() ? std::vector<QRectF>() : paint_grain_labels(painter, whole, shot);
    paint_notice(painter, QRectF(0, 0, whole.width(), 0.6 * whole.height()), qt(shot.notice), !views.empty());
    return labels;
}

}  // namespace spinlab::window
