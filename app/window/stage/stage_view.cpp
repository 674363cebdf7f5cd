#include "app/window/stage/stage_view.hpp"

#include <QApplication>
#include <QMouseEvent>

#include "app/window/controls/slider_scale.hpp"
#include "app/window/stage/diagram.hpp"
#include "app/window/stage/heading.hpp"
#include "app/window/stage/labels.hpp"
#include "app/window/stage/markers.hpp"
#include "app/window/stage/overlay.hpp"
#include "app/window/support/words.hpp"

#include "scenes/mechanisms/mechanism_scene.hpp"

namespace spinlab::window {

StageView::StageView(Session& session, view3d::Renderer& renderer)
    : Canvas(renderer), session_(session), job_([this](const std::string& cause) {
          additions_ = {.problem = i18n("The strobe or the measured points could not be worked out. %1", {cause})};
          redraw();
      }) {
    setObjectName("stage");
    setAccessibleName(ui("3D view"));
    setMouseTracking(true);
    connect(&session.runner, &Runner::run_changed, this, &StageView::reframe);
    connect(&session.runner, &Runner::ghost_runs_changed, this, &StageView::reframe);
    connect(&session.runner, &Runner::status_changed, this, &StageView::redraw);
    connect(&session.view, &ViewState::options_changed, this, &StageView::reframe);
    connect(&session.view, &ViewState::panel_changed, this, &StageView::redraw);
    connect(&session.document, &Document::recording_changed, this, &StageView::reframe);
    connect(&session.document, &Document::dragging_changed, this, &StageView::reframe);
    connect(&session.clock, &Clock::question_changed, this, &StageView::reframe);
    connect(&session.clock, &Clock::time_changed, this, &StageView::redraw);
    connect(&session.document, &Document::settings_changed, this, &StageView::redraw);
    connect(&session.document, &Document::opened, this, [this] { set_own_camera(std::nullopt); });
    connect(&session.document, &Document::topics_changed, this, &StageView::forget_hidden_picture);
    reframe();
}

void StageView::reframe() {
    const std::pair subject(session_.runner.shown()->run->scene().shared(), session_.runner.shown()->viewpoint);
    if (std::exchange(framed_, subject) != subject) {
        camera_jumps_ = true;
        additions_ = {};
    }
    // The camera goes back at once, so that one that is set while the run is being found is not lost when it comes.
    const auto before = std::exchange(chosen_, {session_.document.topic().shared(), session_.view.options().viewpoint});
    if (before.first == chosen_.first && before.second != chosen_.second) set_own_camera(std::nullopt);
    find_additions();
    const Scales held = framing_.scales;
    framing_ = frame(session_, session_.document.dragging() ? &held : nullptr);
    if (!session_.document.dragging())
        held_heading_.reset();
    else if (known_fit_)
        held_heading_ = known_fit_->fit.heading;
    known_fit_.reset();
    redraw();
}

void StageView::find_additions() {
    const SharedRun shown = session_.runner.shown();
    const bool revealed = !session_.view.options().concealed;
    const SharedMeasured measured =
        revealed && &shown->run->scene() == &session_.document.topic() ? session_.document.measured() : nullptr;
    const bool strobe = revealed && session_.view.options().strobe;
    if (std::exchange(additions_for_, {shown, measured, strobe}) == std::tie(shown, measured, strobe)) return;
    if (!measured && !strobe) {
        additions_ = {};
        return job_.drop();
    }
    job_.start(
        [=](const std::stop_token& /*stop*/) {
            return Additions{measured ? markers_of(*measured, *shown) : std::vector<Vector3>(),
                             strobe ? flashes_of(*shown) : std::vector<Shape>()};
        },
        [this](const Additions& found) {
            additions_ = found;
            redraw();
        });
    if (!job_.wait(LatestJob::moment) && !session_.document.dragging()) additions_ = {};
}

std::string StageView::notice() const {
    if (!session_.runner.problem().empty()) return session_.runner.problem();
    if (!additions_.problem.empty()) return additions_.problem;
    if (session_.runner.is_working()) return i18n("Working…");
    if (session_.view.options().concealed) return {};
    const ShownRun& shown = *session_.runner.shown();
    const Run& run = *shown.run;
    std::vector<std::string> sentences = shown.warnings;
    const auto rope_end = std::ranges::find(run.events(), "end", &Event::name);
    if (rope_end != run.events().end() && as_mechanism(run.scene()) && session_.clock.time() >= run.end())
        sentences.push_back(i18n("The run ends here, because an end of %1 has reached a pulley.", {rope_end->part}));
    else if (!run.early_stop().empty())
        sentences.push_back(run.early_stop());
    else if (session_.view.options().free_body && !shown.remark.empty())
        sentences.push_back(shown.remark);
    std::string lines;
    for (const std::string& sentence : sentences) lines += (lines.empty() ? "" : "\n") + sentence;
    return lines;
}

CameraFit StageView::fit(QSize size) const {
    if (!known_fit_ || known_fit_->size != size || known_fit_->font != QApplication::font())
        known_fit_ = {size, QApplication::font(), fit_camera(session_, framing_, size, held_heading_)};
    if (!own_camera()) return known_fit_->fit;
    const ShownRun& shown = *session_.runner.shown();
    return {*own_camera(), known_fit_->fit.heading, needs_close_up(shown, Lens(*own_camera(), shown.stage, size))};
}

// While a control is dragged the camera stays put for as long as everything is in view, so that it is the track that
// is seen to move.
void StageView::move_camera(const Camera& goal, bool at_once) {
    const double elapsed = glide_.isValid() ? static_cast<double>(glide_.elapsed()) : 30;
    glide_.invalidate();
    const double jump = std::log(goal.distance / camera_.distance);
    const double shift = (goal.target - camera_.target).norm() / camera_.distance;
    const double turn = std::remainder(goal.azimuth - camera_.azimuth, 360);
    const double rise = goal.elevation - camera_.elevation;
    const bool arrived = std::abs(jump) + 3 * shift + (std::abs(turn) + std::abs(rise)) / 60 < 0.004;
    if (at_once || arrived || own_camera() || std::abs(jump) > 2 || shift > 2) {
        camera_ = goal;
        return;
    }
    const Lens lens = steered_lens();
    const QRectF clear = QRectF(rect()).adjusted(4, em(*this, 3), -4, -em(*this, 2));
    const auto in_view = [&](const Vector3& point) { return clear.contains(lens.project(point)); };
    if (grab_ || (session_.document.dragging() && jump > -1 && std::ranges::all_of(framing_.points, in_view))) return;

    const double share = 1 - std::exp(-elapsed / 70);
    camera_ = {camera_.azimuth + share * turn, camera_.elevation + share * rise,
               camera_.distance * std::exp(share * jump), camera_.target + share * (goal.target - camera_.target)};
    glide_.start();
    redraw();
}

Lens StageView::steered_lens() const {
    return {own_camera().value_or(camera_), session_.runner.shown()->stage, size()};
}

Drawing StageView::drawing(bool smooth, bool settled) {
    const CameraFit goal = fit(size());
    const bool resized = std::exchange(fitted_size_, size()) != size();
    move_camera(goal.camera, std::exchange(camera_jumps_, false) || settled || resized);
    if (smooth) setAccessibleDescription(spoken_summary(session_, notice()));
    return drawing_of(session_.clock.time(), {camera_, goal.heading, goal.close_up}, size(), devicePixelRatioF(),
                      smooth);
}

Shot StageView::shot_of(double t, CameraFit view, QSize size) const {
    const SharedRun& shown = session_.runner.shown();
    Picture picture = t == session_.clock.time() ? session_.clock.picture() : shown->run->picture(t, shown->viewpoint);
    if (session_.clock.is_at_question() || (session_.view.options().concealed && !session_.view.options().free_body))
        remove_forces(picture);
    const Vector3 origin = shown->stage.follows_focus && picture.focus ? picture.focus->centre : Vector3::Zero();
    view.camera.target += origin;
    // Seen from below, the ground would hide everything.
    if (shown->stage.ground)
        view.camera.elevation = std::max(view.camera.elevation, shown->stage.is_planar ? 0.0 : 1.0);
    const Diagram diagram(session_);
    std::vector<PlacedArrow> arrows = place_arrows(diagram.arrows_of(picture), framing_.scales);
    const Panel panel = session_.view.is_picture_alone() ? Panel::none : session_.view.panel();
    const Pivot pivot = pivot_of(shown->samples.front(), picture, session_.view.inspection().pivot);
    if (diagram.body && diagram.is_free_body && !picture.bodies.at(*diagram.body).loads.empty())
        picture.lever_arms = lever_arms_of(picture.bodies.at(*diagram.body), pivot, panel);
    return {shown,
            session_.runner.ghosts(),
            session_.view.options(),
            t,
            std::move(picture),
            framing_.scales,
            std::move(arrows),
            framing_.middle + origin,
            framing_.extent,
            Lens(view.camera, shown->stage, size),
            view.heading,
            view.close_up ? std::optional(close_up_area(size, view.heading)) : std::nullopt,
            notice(),
            own_camera() && size == this->size() && underMouse(),
            additions_.markers,
            additions_.flashes,
            diagram.body,
            panel == Panel::momentum ? std::optional(pivot.drawn_at) : std::nullopt};
}

Drawing StageView::drawing_of(double t, CameraFit view, QSize size, double pixel_ratio, bool smooth) const {
    const Shot shot = shot_of(t, std::move(view), size);
    std::vector<QRect> places{{{}, shot.lens.size()}};
    if (shot.close_up) places.push_back(*shot.close_up);
    view3d::DrawList frame = compose(shot, pixel_ratio, smooth);
    places.resize(frame.views.size());
    return {std::move(frame), std::move(places), shot.lens,
            [shot](QPainter& painter, const std::vector<RenderedView>& views) { paint_shot(painter, shot, views); }};
}

Drawing StageView::still(double t, QSize size, double pixel_ratio, bool smooth) const {
    return drawing_of(t, fit(size), size, pixel_ratio, smooth);
}

QPointF StageView::place_of(const Vector3& point) const {
    return (on_screen() ? on_screen()->lens : steered_lens()).project(point);
}

std::optional<Handle> StageView::handle_at(QPointF pointer) const {
    if (&session_.runner.shown()->run->scene() != &session_.document.topic()) return std::nullopt;
    for (const Handle& handle : session_.clock.picture().handles) {
        const double reach = std::max(14.0, handle.radius / steered_lens().pixel_at(handle.at));
        if (QLineF(pointer, place_of(handle.at)).length() < reach) return handle;
    }
    return std::nullopt;
}

// Where bodies overlap, the smallest is the one that could not be clicked elsewhere.
std::optional<std::size_t> StageView::body_at(QPointF pointer) const {
    const Shot seen = shot();
    const QPolygonF near(QRectF(pointer - QPointF(5, 5), QSizeF(10, 10)));
    std::optional<std::size_t> found;
    double least = std::numeric_limits<double>::infinity();
    for (const Shape& shape : seen.picture.shapes) {
        if (!shape.body || shape.size.norm() >= least) continue;
        if (silhouette(shape, on_screen() ? on_screen()->lens : seen.lens).intersects(near))
            std::tie(found, least) = std::pair(shape.body, shape.size.norm());
    }
    return found;
}

void StageView::mousePressEvent(QMouseEvent* event) {
    pressed_at_ = event->position();
    const auto handle = event->button() == Qt::LeftButton ? handle_at(event->position()) : std::nullopt;
    if (!handle) return Canvas::mousePressEvent(event);
    const double probe = 10 * steered_lens().pixel();
    grab_ = {*handle, event->position(),
             (place_of(handle->at + probe * handle->per_unit) - place_of(handle->at)) / probe,
             session_.document.settings()[handle->setting]};
    session_.document.set_dragging(true);
    setCursor(Qt::ClosedHandCursor);
}

void StageView::mouseMoveEvent(QMouseEvent* event) {
    if (!grab_) {
        if (event->buttons() == Qt::NoButton)
            setCursor(handle_at(event->position()) ? Qt::OpenHandCursor : Qt::ArrowCursor);
        return Canvas::mouseMoveEvent(event);
    }
    const QPointF way = grab_->pixels_per_unit;
    const double pixels_per_unit = std::hypot(way.x(), way.y());
    const Setting* setting = session_.document.topic().find_setting(grab_->handle.setting);
    if (!setting || !(pixels_per_unit > 0)) return;
    const double value = grab_->value + QPointF::dotProduct(event->position() - grab_->pointer, way) /
                                            (pixels_per_unit * pixels_per_unit);
    const auto marks = setting->marks ? setting->marks(session_.document.settings()) : std::vector<SliderMark>();
    session_.document.drag(
        {{setting->name, snapped(value, round_step(1 / pixels_per_unit), marks, 8 / pixels_per_unit)}});
}

void StageView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && (event->position() - pressed_at_).manhattanLength() < 4)
        session_.choose_body(body_at(event->position()));
    if (!std::exchange(grab_, std::nullopt)) return;
    session_.document.set_dragging(false);
    setCursor(Qt::OpenHandCursor);
}

}  // namespace spinlab::window
