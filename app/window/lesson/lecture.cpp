#include "app/window/lesson/lecture.hpp"

#include <QFileInfo>

#include "app/window/support/words.hpp"
#include "app/workbench/design.hpp"
#include "scenes/language/input_error.hpp"

namespace spinlab::window {

Lecture::Lecture(Session& session, Playback& playback, const Pages& pages)
    : session_(session), playback_(playback), pages_(pages) {
    connect(&session.view, &ViewState::options_changed, this, [this] {
        if (step() && session_.view.options().concealed) explained_ = false;
        emit changed();
    });
    // Another scene, preset or viewpoint resets the camera, which is no wish to take it out of the lesson.
    const auto note_reset = [this] {
        if (set_view_ && !canvas().own_camera()) set_view_->camera.reset();
    };
    connect(&session.document, &Document::opened, this, note_reset);
    connect(&session.runner, &Runner::run_changed, this, note_reset);
    connect(&session.document, &Document::revised, this, &Lecture::follow_revision);
    connect(&session.document, &Document::recording_changed, this, &Lecture::changed);
}

const std::vector<Step>& Lecture::steps() const {
    static const std::vector<Step> none;
    return lesson_ ? lesson_->steps : none;
}

const Step* Lecture::step() const { return steps().empty() || is_of_another_scene() ? nullptr : &steps()[index_]; }

QString Lecture::name() const {
    return title().empty() ? QFileInfo(path_).fileName() : qt(title()).simplified().left(100);
}

bool Lecture::has_topic(const Topic& sought) const {
    const auto has_it = [&](const Step& each) { return &each.settings.topic() == &sought; };
    return lesson_ && (&lesson_->settings.topic() == &sought || std::ranges::any_of(steps(), has_it));
}

presenter::Progression Lecture::progression() const {
    // A run that could not be found never leaves its start, and must not hold up the lecture.
    const bool has_failed = session_.document.scene() && !session_.runner.is_current() && !session_.runner.is_working();
    return {.steps = step() ? std::span(steps()) : std::span<const Step>(),
            .index = index_,
            .is_concealed = session_.view.options().concealed,
            .is_explained = explained_,
            .has_begun = playback_.playing() || !session_.clock.is_at_question() || has_failed,
            .can_play = session_.document.scene() != nullptr};
}

bool Lecture::departs_from_step() const {
    return shows_step_ && step() && step()->settings != session_.document.settings();
}

bool Lecture::has_homeless_fit() const {
    // A step of the recording's own scene can take them.
    if (!shows_step_ || !has_unsaved_recording() || &topic() == &lesson_->settings.topic()) return false;
    const std::optional<Settings> fitted = session_.document.settings_on(lesson_->settings.topic());
    return fitted && fitted != lesson_->settings && std::ranges::count(steps(), *fitted, &Step::settings) == 0;
}

void Lecture::open(const Lesson& lesson, const QString& path, const Lesson& shown) {
    for (Page* page : pages_.all()) page->drop_data();
    begin(lesson, path, shown);
}

void Lecture::begin(const Lesson& lesson, const QString& path, const Lesson& shown) {
    forget_lesson();
    if (!path.isEmpty() || !lesson.steps.empty()) lesson_ = lesson;
    index_ = shown.step.value_or(0);
    shows_step_ = !lesson.steps.empty() && !lesson.step;
    path_ = path;
    // Flags may show a step of another scene. The lesson's own scene must still get its view and its data.
    if (&shown.settings.topic() != &lesson.settings.topic()) {
        session_.document.open(lesson.settings);
        session_.view.set_options(lesson.view);
        pages_.present().load(lesson);
    }
    session_.document.open(shown.settings);
    session_.document.drop_brought_topics({&shown.settings.topic(), &lesson.settings.topic()});
    session_.view.set_options(shown.view);
    explained_ = shown.step && !shown.view.concealed;
    open_panel(shown.panel);
    pages_.present().load(shown);
    if (shown.view.concealed) session_.clock.set_time(0);
    if (!steps().empty() && (!shown.step || is_of_another_scene())) show_step(index_, !explained_);
    if (shows_own_topic()) canvas().set_own_camera(shown.camera);
    if (lesson_) set_view_ = present_view();
    emit changed();
    emit opened();
}

// A lesson's own scene is made anew each time that its file is read, so only its name can be compared.
bool Lecture::has_same_data(const Lesson& lesson, const Lesson& before) const {
    return lesson_ && lesson.settings.topic().name == lesson_->settings.topic().name &&
           lesson.recording == before.recording;
}

bool Lecture::survives_reload(const Lesson& lesson, const Lesson& before) const {
    return !modified() || (!modified_ && has_same_data(lesson, before) && recording_for(lesson) == own_recording());
}

void Lecture::reload(const Lesson& lesson, const Lesson& before) {
    const bool same_scene = lesson.settings.topic().name == lesson_->settings.topic().name;
    const bool stays = same_scene && shows_step_ && !lesson.steps.empty();
    const std::size_t index = index_;
    const bool concealed = !explained_;
    // What the user has done with a recording cannot be undone, so it stays unless the file's own data have changed.
    const bool same_data = has_same_data(lesson, before);
    const bool keeps_unsaved_work = same_data && has_unsaved_recording();
    Lesson shown = lesson;
    if (same_data && is_builtin(lesson.settings.topic())) {
        shown.recording.reset();
    } else {
        // A scene that is made anew has no recording, so the user's is handed on while it still fits the columns.
        if (same_data) shown.recording = recording_for(lesson);
        drop_own_recording();
    }
    begin(lesson, QString(path_), shown);
    session_.document.mark_recording(lesson.settings.topic(), keeps_unsaved_work);
    if (stays) show_step(std::min(index, lesson.steps.size() - 1), concealed);
}

std::optional<Recording> Lecture::own_recording() const {
    const SharedMeasured measured = lesson_ ? session_.document.measured_on(lesson_->settings.topic()) : nullptr;
    return measured ? std::optional(measured->recording) : std::nullopt;
}

std::optional<Recording> Lecture::recording_for(const Lesson& lesson) const {
    std::optional<Recording> recording = own_recording();
    try {
        if (recording) std::ignore = series_of(*recording, lesson.settings.scene());
        return recording;
    } catch (const InputError&) {
        return lesson.recording;
    }
}

void Lecture::drop_own_recording() {
    if (lesson_) session_.document.drop_recording(lesson_->settings.topic());
}

std::vector<SharedTopic> Lecture::loose_recordings() const {
    const Document& document = session_.document;
    std::vector<SharedTopic> topics = document.topics();
    std::erase_if(topics, [&](const SharedTopic& each) {
        return !document.has_unsaved_recording(*each) || !document.measured_on(*each) ||
               (lesson_ && each.get() == &lesson_->settings.topic());
    });
    return topics;
}

std::optional<Lesson> Lecture::work_so_far() const {
    std::optional<Lesson> lesson = lesson_;
    if (!lesson || !has_unsaved_recording()) return lesson;
    lesson->recording = own_recording();
    // They hold what a fit has found.
    if (!shows_step_)
        lesson->settings = session_.document.settings_on(lesson->settings.topic()).value_or(lesson->settings);
    return lesson;
}

void Lecture::close() {
    drop_own_recording();
    forget_lesson();
    session_.document.drop_brought_topics();
}

void Lecture::take_up(const Settings& mechanism) {
    if (steps().empty() || steps().size() == most_steps) {
        const Lesson lesson(mechanism);
        drop_own_recording();
        begin(lesson, {}, lesson);
        lesson_ = lesson;
        set_view_ = present_view();
        return emit changed();
    }
    std::vector<Step> more = steps();
    more.insert(more.begin() + static_cast<long>(index_) + 1,
                Step{.question = i18n("What happens now?"), .settings = mechanism});
    edit(title(), std::move(more), index_ + 1);
    show_step(index_, false);
}

void Lecture::follow_revision(const Scene& before) {
    const Settings& now = session_.document.settings();
    if (!has_topic(before)) return;
    Lesson& lesson = *lesson_;
    // The recording may be large, and the document looks after it.
    std::optional<Recording> recording = std::exchange(lesson.recording, std::nullopt);
    std::erase_if(before_edits_, [&](const auto& entry) { return !session_.document.remembers(*entry.first); });
    before_edits_.insert_or_assign(before.shared(), BeforeEdit{lesson, set_view_});
    if (const auto known = before_edits_.find(now.topic().shared()); known != before_edits_.end()) {
        std::tie(lesson, set_view_) = std::tie(known->second.lesson, known->second.set_view);
    } else {
        lesson = workbench::carried_over(std::move(lesson), before, now.scene());
        if (set_view_) set_view_->options = carried_over(set_view_->options, before, now.scene());
    }
    if (shows_own_topic())
        pages_.present().store_data(lesson);
    else
        lesson.recording = std::move(recording);
    if (shows_own_topic() && !shows_step_) lesson.settings = now;
    modified_ = true;
    // The other parts of the window have yet to hear of the new mechanism.
    QMetaObject::invokeMethod(
        this,
        [this] {
            emit changed();
            if (modified_) emit edited();
        },
        Qt::QueuedConnection);
}

void Lecture::forget_lesson() {
    before_edits_.clear();
    lesson_.reset();
    set_view_.reset();
    shows_step_ = false;
    index_ = 0;
    path_.clear();
    modified_ = false;
    session_.view.reveal_every_topic();
    open_panel(panel());
    emit changed();
}

Lesson Lecture::as_lesson() {
    if (is_of_another_scene()) {
        session_.document.choose_topic(topic());
        if (!session_.view.options().concealed) session_.clock.set_time(lesson_->time);
    }
    Lesson lesson = work_so_far().value_or(Lesson(session_.document.settings()));
    take_view_and_data(lesson);
    if (!shows_step_ && shows_own_topic()) take_run(lesson);
    return lesson;
}

void Lecture::take_view_and_data(Lesson& lesson) const {
    if (!shows_own_topic() || is_of_another_scene()) return;
    const View now = present_view();
    const View set = set_view_.value_or(View{lesson.view, lesson.panel, lesson.camera});
    const auto take = [&](auto ViewOptions::*option) {
        if (now.options.*option != set.options.*option) lesson.view.*option = now.options.*option;
    };
    take(&ViewOptions::viewpoint);
    take(&ViewOptions::free_body);
    take(&ViewOptions::apart);
    take(&ViewOptions::strobe);
    take(&ViewOptions::plotted);
    take(&ViewOptions::map);
    if (now.panel != set.panel) lesson.panel = now.panel;
    if (now.camera != set.camera) lesson.camera = now.camera;
    pages_.present().store_data(lesson);
}

void Lecture::take_run(Lesson& lesson) const {
    lesson.settings = session_.document.settings();
    lesson.view.concealed = session_.view.options().concealed;
    lesson.view.inspection = session_.view.inspection();
    pages_.present().store_run(lesson);
}

void Lecture::note_saved(const Lesson& lesson, const QString& path) {
    before_edits_.clear();
    lesson_ = lesson;
    set_view_ = present_view();
    path_ = path;
    modified_ = false;
    session_.document.mark_recording(lesson.settings.topic(), false);
    emit changed();
}

void Lecture::note_unsaved() {
    modified_ = true;
    // Work that never had a file or a step is a lesson from now on.
    if (!lesson_) {
        lesson_ = as_lesson();
        set_view_ = present_view();
    }
    if (lesson_->recording) session_.document.mark_recording(lesson_->settings.topic(), true);
    emit changed();
}

void Lecture::make(presenter::Progression::Move move) {
    using enum presenter::Progression::Move;
    if (!steps().empty() && is_of_another_scene()) return session_.document.choose_topic(topic());
    if (move == play) playback_.toggle();
    if (move == explain) this->explain();
    if (move == ask_next) show_step(index_ + 1, true);
    if (move == ask_again) show_step(index_, true);
    if (move == answer_before) show_step(index_ - 1, false);
}

void Lecture::explain() {
    if (session_.view.options().concealed) playback_.finish();
    explained_ = true;
    // A panel that the user has opened meanwhile stays.
    open_panel(session_.view.panel() == Panel::none ? panel() : session_.view.panel());
    emit changed();
}

Step Lecture::present_as_step() const {
    Step step{.settings = session_.document.settings(),
              .panel = panel(),
              .free_body = session_.view.options().free_body,
              .apart = session_.view.options().apart,
              .inspection = session_.view.inspection()};
    if (!session_.document.topic().viewpoints.empty()) step.viewpoint = session_.view.options().viewpoint;
    return step;
}

void Lecture::edit(std::string title, std::vector<Step> steps, std::size_t index) {
    if (!lesson_) lesson_.emplace(session_.document.settings());
    before_edits_.clear();
    Lesson& lesson = *lesson_;
    take_view_and_data(lesson);
    set_view_ = present_view();
    // A lesson that has been worked on opens at its first question.
    lesson.step.reset();
    lesson.title = std::move(title);
    lesson.steps = std::move(steps);
    index_ = lesson.steps.empty() ? 0 : std::min(index, lesson.steps.size() - 1);
    shows_step_ = !lesson.steps.empty();
    modified_ = true;
    if (lesson.steps.empty()) {
        session_.view.reveal_every_topic();
        open_panel(panel());
    }
    emit changed();
    emit edited();
}

void Lecture::show_step(std::size_t index, bool concealed) {
    if (set_view_) take_view_and_data(*lesson_);
    index_ = index;
    shows_step_ = true;
    const Step& step = steps().at(index);
    std::optional<Camera> camera = canvas().own_camera();
    if (is_of_another_scene()) {
        session_.document.open(step.settings);
        camera = shows_own_topic() ? lesson_->camera : std::nullopt;
    }
    session_.document.drop_brought_topics({&topic(), &lesson_->settings.topic()});
    ViewOptions options = step.applied_to(session_.view.options());
    options.concealed = concealed;
    const bool same_viewpoint = options.viewpoint == session_.view.options().viewpoint;
    session_.view.set_options(options);
    explained_ = !concealed;
    session_.document.open(step.settings);
    if (!concealed) playback_.finish();
    open_panel(step.panel.value_or(panel()));
    session_.document.set_ghosts(presenter::ghosts_at_step(steps(), index));
    if (same_viewpoint) canvas().set_own_camera(camera);
    set_view_ = present_view();
    emit changed();
}

void Lecture::open_panel(Panel panel) {
    const bool waits = step() && !explained_;
    waiting_panel_ = waits ? std::optional(panel) : std::nullopt;
    session_.view.set_panel(waits ? Panel::none : panel);
}

}  // namespace spinlab::window
