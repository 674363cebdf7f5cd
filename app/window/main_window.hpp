#pragma once

#include <QMainWindow>

#include "app/window/controls/scene_list.hpp"
#include "app/window/controls/settings_panel.hpp"
#include "app/window/lesson/lesson_files.hpp"
#include "app/window/workbench/sidebar.hpp"

namespace spinlab::window {

class MainWindow final : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(const Settings& settings);
    ~MainWindow() override;

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] Playback& playback() { return playback_; }
    [[nodiscard]] Bench& bench() { return bench_; }
    [[nodiscard]] Inspector& inspector() { return sidebar_->inspector(); }
    [[nodiscard]] Pages& pages() { return pages_; }
    /// The picture of the present topic.
    [[nodiscard]] Canvas& canvas() { return pages_.present().canvas(); }
    [[nodiscard]] SceneList& scenes() { return *scenes_; }
    [[nodiscard]] SettingsPanel& settings_panel() { return *settings_; }
    [[nodiscard]] Lecture& lecture() { return lecture_; }
    [[nodiscard]] LessonFiles& files() { return files_; }
    /// Full screen, with text and lines in proportion to the screen.
    void set_projector(bool on);
    /// In projector mode and in the workbench, the list of scenes and the settings are folded away, until they are
    /// asked for.
    [[nodiscard]] bool is_folded() const { return settings_->is_folded(); }
    void set_folded(bool folded);
    /// The whole window, once all that it shows is finished.
    [[nodiscard]] QImage screenshot();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void open_when_free(const QString& path);
    void open_file(const QString& path);
    void show_surroundings();

    view3d::Renderer renderer_;
    Session session_;
    Playback playback_;
    Bench bench_;
    Pages pages_;
    SceneList* scenes_;
    Lecture lecture_;
    LessonFiles files_;
    SettingsPanel* settings_;
    QWidget* palette_;
    Sidebar* sidebar_;
    QWidget* above_page_ = new QWidget;
    QWidget* bottom_bars_ = new QWidget;
    QHBoxLayout* columns_ = new QHBoxLayout;
};

}  // namespace spinlab::window
