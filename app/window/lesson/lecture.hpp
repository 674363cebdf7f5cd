#pragma once

#include "app/lessons/lesson.hpp"
#include "app/presenter/steps.hpp"
#include "app/window/pages/pages.hpp"
#include "app/window/state/playback.hpp"

namespace spinlab::window {

/// The open lesson, the step that is showing, and the lesson's file.
class Lecture final : public QObject {
    Q_OBJECT
public:
    Lecture(Session& session, Playback& playback, const Pages& pages);

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] Playback& playback() { return playback_; }
    [[nodiscard]] Canvas& canvas() const { return pages_.present().canvas(); }
    /// As it was opened, saved or edited last.
    [[nodiscard]] const std::optional<Lesson>& lesson() const { return lesson_; }
    [[nodiscard]] const std::vector<Step>& steps() const;
    [[nodiscard]] std::size_t index() const { return index_; }
    /// Nothing if there are no steps, or while another scene is shown.
    [[nodiscard]] const Step* step() const;
    [[nodiscard]] std::string title() const { return lesson_ ? lesson_->title : std::string(); }
    [[nodiscard]] const QString& path() const { return path_; }
    /// The title, or else the file's name.
    [[nodiscard]] QString name() const;
    /// Steps, drawings and the lesson's recording count. Moving a slider changes no lesson.
    [[nodiscard]] bool modified() const { return modified_ || has_unsaved_recording(); }
    /// The topics with an unsaved recording that saving the lesson would not keep, since it holds only its own topic's.
    [[nodiscard]] std::vector<SharedTopic> loose_recordings() const;
    /// The lesson with its unsaved work. Unlike `as_lesson`, it leaves the window as it is.
    [[nodiscard]] std::optional<Lesson> work_so_far() const;
    /// Whether `reload` would keep all unsaved work.
    [[nodiscard]] bool survives_reload(const Lesson& lesson, const Lesson& before) const;
    [[nodiscard]] bool is_of_another_scene() const { return lesson_ && &topic() != &session_.document.topic(); }
    /// Whether the lesson, or any of its steps, is of this topic.
    [[nodiscard]] bool has_topic(const Topic& sought) const;
    [[nodiscard]] presenter::Progression progression() const;
    /// Whether the settings have been changed since a step set them.
    [[nodiscard]] bool departs_from_step() const;
    /// Whether the lesson's recording has been worked on with settings that no step has, and that saving would lose.
    [[nodiscard]] bool has_homeless_fit() const;

    /// `path` is empty for a lesson that comes with the program. The window starts with what `shown` holds, which is
    /// the lesson itself unless flags have changed that. No earlier data stay on any scene.
    void open(const Lesson& lesson, const QString& path, const Lesson& shown);
    /// Opens what the lesson's file holds now in place of what it held before, and stays at the step that is showing.
    void reload(const Lesson& lesson, const Lesson& before);
    /// The lesson's recording goes with it.
    void close();
    /// Makes a new mechanism the thing that is saved. In a lesson with steps it becomes a step after the present one.
    /// Any other lesson is closed.
    void take_up(const Settings& mechanism);
    /// The lesson with all that the user has changed, which leaves out what its own steps have changed. It goes back to
    /// the scene of the present step.
    [[nodiscard]] Lesson as_lesson();
    void note_saved(const Lesson& lesson, const QString& path);
    void note_unsaved();

    /// To the next phase, and from the last one to the next question.
    void advance() { make(progression().forward()); }
    void go_back() { make(progression().back()); }
    void explain();
    /// A step with the present settings and view, and no text.
    [[nodiscard]] Step present_as_step() const;
    /// Takes the steps as they are after an edit, and which of them is the present one.
    void edit(std::string title, std::vector<Step> steps, std::size_t index);
    void show_step(std::size_t index, bool concealed);

signals:
    void changed();
    /// Another lesson is on show.
    void opened();
    /// There is new work that is not saved.
    void edited();

private:
    struct View {
        ViewOptions options;
        Panel panel;
        std::optional<Camera> camera;
    };

    /// What an edit of a mechanism can take from the rest of the lesson, so that undoing the edit can give it back.
    struct BeforeEdit {
        Lesson lesson;
        std::optional<View> set_view;
    };

    /// That of the present step, or of a lesson without steps.
    [[nodiscard]] const Topic& topic() const {
        return (steps().empty() ? lesson_->settings : steps()[index_].settings).topic();
    }
    /// The lesson's view, ghosts and data belong to its own topic, and to no other that a step has.
    [[nodiscard]] bool shows_own_topic() const {
        return !lesson_ || &lesson_->settings.topic() == &session_.document.topic();
    }
    [[nodiscard]] View present_view() const { return {session_.view.options(), panel(), canvas().own_camera()}; }
    [[nodiscard]] bool has_unsaved_recording() const {
        return lesson_ && session_.document.has_unsaved_recording(lesson_->settings.topic());
    }
    [[nodiscard]] std::optional<Recording> own_recording() const;
    [[nodiscard]] std::optional<Recording> recording_for(const Lesson& lesson) const;
    [[nodiscard]] bool has_same_data(const Lesson& lesson, const Lesson& before) const;
    void drop_own_recording();
    void begin(const Lesson& lesson, const QString& path, const Lesson& shown);
    void make(presenter::Progression::Move move);
    void forget_lesson();
    void follow_revision(const Scene& before);
    void take_view_and_data(Lesson& lesson) const;
    void take_run(Lesson& lesson) const;
    /// A panel has nothing to show during a question, so it opens with the answer.
    void open_panel(Panel panel);
    [[nodiscard]] Panel panel() const { return waiting_panel_.value_or(session_.view.panel()); }

    Session& session_;
    Playback& playback_;
    const Pages& pages_;
    std::optional<Lesson> lesson_;
    /// As the lesson or its step has set it. What differs from this is the user's doing.
    std::optional<View> set_view_;
    std::map<SharedTopic, BeforeEdit> before_edits_;
    /// Whether the settings on show have come from a step, and not from the lesson's own.
    bool shows_step_ = false;
    std::size_t index_ = 0;
    bool explained_ = false;
    std::optional<Panel> waiting_panel_;
    QString path_;
    bool modified_ = false;
};

}  // namespace spinlab::window
