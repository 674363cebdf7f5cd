#pragma once

#include "app/core/lesson.hpp"
#include "app/window/picture/canvas.hpp"
#include "app/window/state/playback.hpp"

namespace spinlab::window {

/// The open lesson: its steps, the one that is showing, and its file. All else that a lesson holds is in the session.
class Lecture final : public QObject {
    Q_OBJECT
public:
    Lecture(Session& session, Playback& playback, std::function<Canvas&()> canvas);

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
    [[nodiscard]] std::size_t index() const { return index_; }
    /// Nothing if there are no steps, or while another scene is shown.
    [[nodiscard]] const Step* step() const;
    [[nodiscard]] const std::string& title() const { return title_; }
    [[nodiscard]] const QString& path() const { return path_; }
    /// The title, or else the file's name.
    [[nodiscard]] QString name() const;
    /// Only typed work counts: moving a slider changes no lesson.
    [[nodiscard]] bool modified() const { return modified_; }
    [[nodiscard]] bool is_of_another_scene() const { return scene_ && scene_ != &session_.scene(); }

    /// `path` is empty for a lesson that is part of the program.
    void open(const Lesson& lesson, const QString& path);
    void close();
    /// All that the window shows, in the lesson's own scene.
    [[nodiscard]] Lesson as_lesson();
    void mark_saved(const QString& path);

    /// From a question to its answer, and from there to the next question.
    void advance();
    void go_back();

    /// A step with the present settings and view, and no text.
    [[nodiscard]] Step present_as_step() const;
    /// Takes the steps as they are after an edit, and which of them is the present one.
    void edit(std::string title, std::vector<Step> steps, std::size_t index);
    void show_step(std::size_t index, bool concealed);

signals:
    void changed();

private:
    void set_concealed(bool concealed);
    /// A panel has nothing to show during a question, so it opens with the answer.
    void open_panel(Panel panel);
    [[nodiscard]] Panel panel() const { return waiting_panel_.value_or(session_.panel()); }

    Session& session_;
    Playback& playback_;
    /// The one that shows the present scene.
    std::function<Canvas&()> canvas_;
    const Scene* scene_ = nullptr;
    std::string title_;
    std::vector<Step> steps_;
    std::size_t index_ = 0;
    std::optional<Panel> waiting_panel_;
    QString path_;
    bool modified_ = false;
};

}  // namespace spinlab::window
