#include "app/window/lesson/lecture.hpp"

#include <QFileInfo>

#include "app/window/support/words.hpp"

namespace spinlab::window {

Lecture::Lecture(Session& session, Playback& playback, std::function<Canvas&()> canvas)
    : session_(session), playback_(playback), canvas_(std::move(canvas)) {
    connect(&session, &Session::view_changed, this, [this] {
        if (waiting_panel_ && !session_.options().concealed) open_panel(*waiting_panel_);
        emit changed();
    });
}

const Step* Lecture::step() const { return steps_.empty() || is_of_another_scene() ? nullptr : &steps_[index_]; }

QString Lecture::name() const {
    return title_.empty() ? QFileInfo(path_).fileName() : qt(title_).simplified().left(100);
}

void Lecture::open(const Lesson& lesson, const QString& path) {
    close();
    if (!path.isEmpty() || !lesson.steps.empty()) scene_ = &lesson.settings.scene();
    title_ = lesson.title;
    steps_ = lesson.steps;
    index_ = lesson.step.value_or(0);
    path_ = path;
    session_.open(lesson.settings);
    session_.set_options(lesson.view);
    open_panel(lesson.panel);
    session_.set_ghosts(lesson.ghosts);
    if (!session_.scene().moves()) session_.set_clumps(lesson.clumps);
    // A lesson with no data of its own leaves the user's recording where it is.
    if (lesson.recording) session_.set_recording(lesson.recording);
    session_.set_time(lesson.time);
    if (!steps_.empty() && !lesson.step) show_step(0, true);
    canvas_().set_own_camera(lesson.camera);
    emit changed();
}

void Lecture::close() {
    scene_ = nullptr;
    title_.clear();
    steps_.clear();
    index_ = 0;
    path_.clear();
    modified_ = false;
    session_.reveal_every_scene();
    emit changed();
}

Lesson Lecture::as_lesson() {
    if (scene_) session_.choose_scene(*scene_);
    session_.settle();
    Lesson lesson(session_.settings());
    lesson.title = title_;
    lesson.view = session_.options();
    lesson.panel = panel();
    lesson.time = session_.time();
    lesson.camera = canvas_().own_camera();
    if (session_.scene().moves()) {
        for (const SharedRun& ghost : session_.ghosts()) lesson.ghosts.push_back(ghost->run->settings());
    } else {
        lesson.clumps = session_.clumps();
    }
    if (session_.measured()) lesson.recording = session_.measured()->recording;
    lesson.steps = steps_;
    if (!steps_.empty()) lesson.step = index_;
    return lesson;
}

void Lecture::mark_saved(const QString& path) {
    scene_ = &session_.scene();
    path_ = path;
    modified_ = false;
    emit changed();
}

void Lecture::advance() {
    if (!steps_.empty() && is_of_another_scene()) return session_.choose_scene(*scene_);
    if (session_.options().concealed) {
        playback_.pause();
        playback_.toggle();
    } else if (index_ + 1 < steps_.size()) {
        show_step(index_ + 1, true);
    }
}

void Lecture::go_back() {
    if (steps_.empty()) return;
    if (is_of_another_scene()) return session_.choose_scene(*scene_);
    if (!session_.options().concealed)
        show_step(index_, true);
    else if (index_ > 0)
        show_step(index_ - 1, false);
}

Step Lecture::present_as_step() const {
    Step step{.settings = session_.settings(), .panel = panel(), .free_body = session_.options().free_body};
    if (!session_.scene().viewpoints.empty()) step.viewpoint = session_.options().viewpoint;
    return step;
}

void Lecture::edit(std::string title, std::vector<Step> steps, std::size_t index) {
    scene_ = &session_.scene();
    title_ = std::move(title);
    steps_ = std::move(steps);
    index_ = steps_.empty() ? 0 : std::min(index, steps_.size() - 1);
    modified_ = true;
    set_concealed(false);
    emit changed();
}

void Lecture::show_step(std::size_t index, bool concealed) {
    index_ = index;
    const Step& step = steps_.at(index);
    const std::optional<Camera> camera = canvas_().own_camera();
    ViewOptions options = session_.options();
    options.concealed = concealed;
    options.viewpoint = step.viewpoint.value_or(options.viewpoint);
    options.free_body = step.free_body.value_or(options.free_body);
    const bool same_viewpoint = options.viewpoint == session_.options().viewpoint;
    session_.set_options(options);
    session_.open(step.settings);
    open_panel(step.panel.value_or(panel()));
    session_.set_ghosts(step.compare && index > 0 && session_.scene().moves() ? std::vector{steps_[index - 1].settings}
                                                                              : std::vector<Settings>());
    if (same_viewpoint) canvas_().set_own_camera(camera);
    emit changed();
}

void Lecture::open_panel(Panel panel) {
    const bool waits = step() && session_.options().concealed;
    waiting_panel_ = waits ? std::optional(panel) : std::nullopt;
    session_.set_panel(waits ? Panel::none : panel);
}

void Lecture::set_concealed(bool concealed) {
    ViewOptions options = session_.options();
    options.concealed = concealed;
    session_.set_options(options);
}

}  // namespace spinlab::window
