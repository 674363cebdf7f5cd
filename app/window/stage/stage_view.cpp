#include "app/window/stage/stage_view.hpp"

#include <QMouseEvent>

#include "app/presenter/markers.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

// In pixels.
constexpr double grab_reach = 14;
constexpr double least_drag = 4;

}  // namespace

StageView::StageView(Session& session, Playback& playback, view3d::Renderer& renderer)
    : Canvas(renderer), session_(session), playback_(playback), job_([this](const std::string& cause) {
          additions_problem_ = i18n("The strobe or the measured points could not be worked out. %1", {cause});
          redraw();
      }) {
    setObjectName("stage");
    setAccessibleName(ui("3D view"));
    setMouseTracking(true);
    connect(&session.runner, &Runner::run_changed, this, &StageView::reframe);
    connect(&session.runner, &Runner::ghost_runs_changed, this, &StageView::reframe);
    connect(&session.runner, &Runner::status_changed, this, &StageView::redraw);
    connect(&session.view, &ViewState::options_changed, this, &StageView::reframe);
    connect(&session.view, &ViewState::panel_changed, this, &StageView::reframe);
    connect(&session.document, &Document::recording_changed, this, &StageView::reframe);
    connect(&session.document, &Document::dragging_changed, this, &StageView::reframe);
    connect(&session.clock, &Clock::question_changed, this, &StageView::reframe);
    connect(&session.clock, &Clock::time_changed, this, &StageView::redraw);
    connect(&session.document, &Document::settings_changed, this, &StageView::redraw);
    connect(&session.document, &Document::opened, this, [this] { set_own_camera(std::nullopt); });
    connect(&session.document, &Document::topics_changed, this, [this] {
        forget_hidden_picture();
        layout_.reset();
    });
    reframe();
}

void StageView::reframe() {
    const std::pair subject(session_.runner.shown()->run->scene().shared(), session_.runner.shown()->outlook.viewpoint);
    if (std::exchange(framed_, subject) != subject) {
        camera_jumps_ = true;
        additions_ = {};
        laid_out_for_.reset();
    }
    const Inspection& looked_into = session_.view.inspection();
    if (laid_out_for_ && std::tie(laid_out_for_->inspection.ride, laid_out_for_->inspection.turns_with_ride) !=
                             std::tie(looked_into.ride, looked_into.turns_with_ride))
        set_own_camera(std::nullopt);
    // The camera goes back at once, so that one that is set while the run is being found is not lost when it comes.
    const auto before = std::exchange(chosen_, {session_.document.topic().shared(), session_.view.options().viewpoint});
    if (before.first == chosen_.first && before.second != chosen_.second) set_own_camera(std::nullopt);
    find_additions();
    const ViewOptions& options = session_.view.options();
    const bool is_same_view = std::exchange(laid_out_for_, options) == options && session_.results();
    follows_layout_ = is_same_view && (subject_ || follows_layout_);
    subject_.reset();
    export_layout_.reset();
    redraw();
}

void StageView::find_additions() {
    const presenter::Show show = session_.show();
    const SharedRun shown = session_.runner.shown();
    const SharedMeasured measured =
        &shown->run->scene() == &session_.document.topic() ? show.revealed(session_.document.measured()) : nullptr;
    const bool strobe = show.revealed(show.options.strobe);
    const std::string ride =
        show.options.apart ? "" : show.options.inspection.ride + (show.options.inspection.turns_with_ride ? "+" : "");
    if (std::exchange(additions_for_, {shown, measured, strobe, ride}) == std::tie(shown, measured, strobe, ride))
        return;
    additions_problem_.clear();
    if (!measured && !strobe) {
        additions_ = {};
        return job_.drop();
    }
    job_.start(
        [=](const std::stop_token& /*stop*/) {
            return presenter::Additions{measured ? markers_of(*measured, *shown) : std::vector<Vector3>(),
                                        show.flashes()};
        },
        [this](const presenter::Additions& found) {
            additions_ = found;
            subject_.reset();
            export_layout_.reset();
            redraw();
        });
    if (!job_.wait(LatestJob::moment) && !session_.document.dragging()) additions_ = {};
}

std::string StageView::status() const {
    if (!session_.runner.problem().empty()) return session_.runner.problem();
    if (!additions_problem_.empty()) return additions_problem_;
    return session_.runner.is_working() ? i18n("Working…") : "";
}

// The camera stays put while a handle is held, or the handle would run away from the pointer.
const figure::Layout& StageView::layout() const {
    const figure::Viewport viewport{from_qt(size()),
                                    figure_theme(),
                                    grab_ ? camera_ : own_camera(),
                                    true,
                                    grab_ ? grab_->scale : 0,
                                    grab_ ? grab_->quantity : Quantity::force};
    if (subject_ && layout_ && layout_->subject() == subject_ && layout_->viewport() == viewport) return *layout_;
    if (!subject_) subject_ = std::make_shared<const figure::Subject>(session_.show().subject(additions_));
    const bool follows =
        layout_ && (follows_layout_ || layout_->subject() == subject_) && layout_->viewport().size == viewport.size;
    return *(layout_ = figure::Layout(subject_, viewport, follows ? &*layout_ : nullptr, session_.document.dragging()));
}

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
    const double share = 1 - std::exp(-elapsed / 70);
    camera_ = {camera_.azimuth + share * turn, camera_.elevation + share * rise,
               camera_.distance * std::exp(share * jump), camera_.target + share * (goal.target - camera_.target)};
    glide_.start();
    redraw();
}

Lens StageView::steered_lens() const {
    return {own_camera().value_or(camera_), session_.runner.shown()->stage, layout().lens().frame()};
}

figure::Figure StageView::present_figure(bool settled) {
    const figure::Layout& laid_out = layout();
    const bool resized = fitted_frame_ != to_qt(laid_out.lens().frame());
    fitted_frame_ = to_qt(laid_out.lens().frame());
    move_camera(laid_out.lens().camera(), std::exchange(camera_jumps_, false) || settled || resized);
    figure::Moment now = session_.show().moment(session_.clock.time(), session_.clock.picture());
    if (std::string said = status(); !said.empty()) now.notice = std::move(said);
    if (own_camera() && underMouse()) now.hint = i18n("F frames the action again");
    setAccessibleDescription(qt(presenter::spoken_summary(session_.runner.shown()->run->scene().title, now)));
    return laid_out.figure_at(now, camera_);
}

figure::Figure StageView::still(double t, const Vector2& size, const figure::Theme& theme, bool has_solids) const {
    presenter::Show show = session_.show();
    if (theme.paper == figure::Theme::Paper::print) show.use = presenter::Show::Use::exam;
    const figure::Viewport viewport{size, theme, own_camera(), has_solids};
    if (!export_layout_ || export_layout_->viewport() != viewport)
        export_layout_.emplace(std::make_shared<const figure::Subject>(show.subject(additions_)), viewport);
    return export_layout_->figure_at(show.moment(t));
}

QPointF StageView::place_of(const Vector3& point) const {
    return to_qt((on_screen() ? on_screen()->figure.lens : steered_lens()).project(point));
}

void StageView::with_sight(const std::function<void(const presenter::Sight&)>& use) const {
    if (!session_.runner.is_current() || !on_screen()) return;
    use({session_.show(), session_.clock.time(), session_.clock.picture(), on_screen()->figure, layout().arrows()});
}

void StageView::mousePressEvent(QMouseEvent* event) {
    pressed_at_ = event->position();
    may_grab_ = event->button() == Qt::LeftButton;
    // A body that is to be flicked must wait for the hand.
    with_sight([&](const presenter::Sight& sight) {
        if (may_grab_ && may_grab_at(sight, from_qt(pressed_at_), grab_reach)) playback_.pause();
    });
    Canvas::mousePressEvent(event);
}

void StageView::take_hold(const QMouseEvent& event) {
    with_sight([&](const presenter::Sight& sight) {
        grab_ = grab_at(sight, from_qt(pressed_at_), grab_reach, event.modifiers().testFlag(Qt::ShiftModifier));
    });
    if (!grab_) return;
    session_.document.set_dragging(true);
    setCursor(Qt::ClosedHandCursor);
}

void StageView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF shift = event->position() - pressed_at_;
    if (event->buttons() == Qt::NoButton) {
        with_sight([&](const presenter::Sight& sight) {
            setCursor(may_grab_at(sight, from_qt(event->position()), grab_reach) ? Qt::OpenHandCursor
                                                                                 : Qt::ArrowCursor);
        });
    } else if (may_grab_) {
        if (shift.manhattanLength() < least_drag) return;
        may_grab_ = false;
        take_hold(*event);
    }
    if (!grab_) return Canvas::mouseMoveEvent(event);
    session_.handle([&](presenter::Handled& now) { grab_->follow(from_qt(shift), now); });
}

void StageView::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(may_grab_, false) && on_screen())
        session_.view.inspect(&Inspection::body, on_screen()->figure.part_at(from_qt(event->position())));
    if (!std::exchange(grab_, std::nullopt)) return;
    session_.document.set_dragging(false);
    setCursor(Qt::OpenHandCursor);
}

void StageView::keyPressEvent(QKeyEvent* event) {
    const std::map<int, Vector2> ways{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const auto way = ways.find(event->key());
    if (way == ways.end() || !event->modifiers().testFlag(Qt::AltModifier)) return Canvas::keyPressEvent(event);
    playback_.pause();
    session_.handle([&](presenter::Handled& now) {
        with_sight([&](const presenter::Sight& sight) {
            nudge(sight, way->second, event->modifiers().testFlag(Qt::ShiftModifier), now);
        });
    });
}

}  // namespace spinlab::window
