#pragma once

#include <QMainWindow>

#include "app/window/picture/stage_view.hpp"
#include "app/window/state/playback.hpp"

namespace spinlab::window {

class MainWindow final : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(const Settings& settings);
    ~MainWindow() override;

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] Playback& playback() { return playback_; }
    [[nodiscard]] StageView& stage() { return *stage_; }
    /// The whole window, once all that it shows is finished.
    [[nodiscard]] QImage screenshot();

protected:
    bool event(QEvent* event) override;

private:
    void add_file_menu();
    void add_view_menu();

    std::unique_ptr<view3d::Renderer> renderer_;
    Session session_;
    Playback playback_;
    StageView* stage_;
};

}  // namespace spinlab::window
