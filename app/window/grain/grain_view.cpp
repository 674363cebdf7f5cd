#include "app/window/grain/grain_view.hpp"

#include <QMouseEvent>

#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

GrainView::GrainView(GrainState& state, view3d::Renderer& renderer) : Canvas(renderer), state_(state) {
    setObjectName("grain_view");
    setAccessibleName(
        ui("The grain and its friction map. Arrow keys turn it, and Enter puts the tracer at the middle."));
    setCursor(Qt::CrossCursor);
    connect(&state, &GrainState::changed, this, &GrainView::redraw);
    connect(&state.session().document, &Document::opened, this, [this] { set_own_camera(std::nullopt); });
}

Lens GrainView::lens_for(const Vector2& whole, const figure::Theme& theme) const {
    const figure::Box frame(figure::Point::Zero(), grain_view_size(whole, theme));
    Camera camera{-90, 15};
    if (const auto& map = state_.map()) {
        const grains::Experiment& experiment = map->prober->experiment();
        if (experiment.central.dimension == 2) camera.elevation = 90;
        const double grain = experiment.central.reach();
        const double reach = std::max(1.6 * grain, 1.1 * (grain + std::min(experiment.tracer.reach(), 8 * grain)));
        const double room = std::min(frame.max().x(), std::max(40.0, frame.max().y() - theme.em(3.6)));
        camera.distance = 2 * reach / room / Lens(camera, Quaternion::Identity(), frame).pixel();
    }
    return {own_camera().value_or(camera), Quaternion::Identity(), frame};
}

Lens GrainView::steered_lens() const { return lens_for(from_qt(size()), figure_theme()); }

figure::Figure GrainView::still(double /*t*/, const Vector2& whole, const figure::Theme& theme,
                                bool /*has_solids*/) const {
    const auto& map = state_.map();
    return grain_figure({map, map ? std::optional(state_.chosen_probe()) : std::nullopt, lens_for(whole, theme),
                         state_.session().results() != nullptr, theme,
                         map || !state_.refusal().empty() ? state_.refusal() : i18n("Working…")},
                        whole);
}

figure::Figure GrainView::present_figure(bool /*settled*/) { return still(0, from_qt(size()), figure_theme(), true); }

QPointF GrainView::place_on_map(const Vector3& point) const {
    return to_qt(steered_lens().project(point)) + QPointF(steered_lens().frame().max().x(), 0);
}

void GrainView::choose_at(QPointF pointer) {
    if (!state_.map()) return;
    const bool on_map = pointer.x() >= steered_lens().frame().max().x();
    const Lens lens =
        on_map ? steered_lens() : GrainShot{state_.map(), state_.chosen_probe(), steered_lens()}.clumps_lens();
    if (on_map) pointer.rx() -= lens.frame().max().x();
    const grains::Survey& survey = state_.map()->survey;
    const double grain = state_.map()->prober->experiment().central.reach();
    const Vector3* best = nullptr;
    double least = std::numeric_limits<double>::infinity();
    for (const auto& spot : survey.spots) {
        if (!survey.triangles.empty() && spot.direction.dot(lens.backward()) < 0) continue;
        const double distance =
            (from_qt(pointer) - lens.project((on_map ? spot.separation.value_or(grain) : grain) * spot.direction))
                .norm();
        if (distance < least) std::tie(best, least) = std::pair(&spot.direction, distance);
    }
    if (best) state_.choose(*best);
}

void GrainView::mousePressEvent(QMouseEvent* event) {
    pressed_ = event->position();
    Canvas::mousePressEvent(event);
}

void GrainView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && (event->position() - pressed_).manhattanLength() < 4)
        choose_at(event->position());
}

// Both pictures zoom about the point that is under the pointer in one.
void GrainView::wheelEvent(QWheelEvent* event) {
    const QPointF within(std::fmod(event->position().x(), steered_lens().frame().max().x()), event->position().y());
    QWheelEvent shifted(within, event->globalPosition(), event->pixelDelta(), event->angleDelta(), event->buttons(),
                        event->modifiers(), event->phase(), event->inverted());
    Canvas::wheelEvent(&shifted);
}

void GrainView::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) return Canvas::keyPressEvent(event);
    const Lens lens = steered_lens();
    state_.choose(state_.map() && state_.map()->survey.triangles.empty() ? lens.right() : lens.backward());
}

}  // namespace spinlab::window
