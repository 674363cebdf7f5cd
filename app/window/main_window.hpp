#pragma once

#include <QMainWindow>

#include "app/window/controls/scene_list.hpp"
#include "app/window/grain/grain_page.hpp"
#include "app/window/lesson/lesson_files.hpp"
#include "app/window/panels/drawer.hpp"
#include "app/window/picture/stage_view.hpp"

namespace spinlab::window {

class MainWindow final : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(const Settings& settings);
    ~MainWindow() override;

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] Playback& playback() { return playback_; }
    [[nodiscard]] StageView& stage() { return *stage_; }
    [[nodiscard]] GrainPage& grain() { return *grain_; }
    /// The picture of the present scene.
    [[nodiscard]] Canvas& canvas();
    [[nodiscard]] Drawer& drawer() { return *drawer_; }
    [[nodiscard]] SceneList& scenes() { return *scenes_; }
    [[nodiscard]] Lecture& lecture() { return lecture_; }
    [[nodiscard]] LessonFiles& files() { return files_; }
    /// Full screen, with text and lines in proportion to the screen.
    void set_projector(bool on);
    /// The whole window, once all that it shows is finished.
    [[nodiscard]] QImage screenshot();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void open_file(const QString& path);

    std::unique_ptr<view3d::Renderer> renderer_;
    Session session_;
    Playback playback_;
    StageView* stage_;
    Drawer* drawer_;
    GrainPage* grain_;
    SceneList* scenes_;
    Lecture lecture_;
    LessonFiles files_;
};

}  // namespace spinlab::window
