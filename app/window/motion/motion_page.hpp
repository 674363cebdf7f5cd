#pragma once

#include "app/window/motion/drawer.hpp"
#include "app/window/pages/page.hpp"
#include "app/window/stage/stage_view.hpp"
#include "app/window/state/playback.hpp"

namespace spinlab::window {

/// The page of every scene: its picture, the panels under that, and the time slider.
class MotionPage final : public Page {
    Q_OBJECT
public:
    MotionPage(Session& session, Playback& playback, view3d::Renderer* renderer);

    [[nodiscard]] bool shows(const Topic& topic) const override { return as_scene(topic) != nullptr; }
    [[nodiscard]] Canvas& canvas() override { return *stage_; }
    [[nodiscard]] QWidget* bottom_bar() override { return transport_; }
    [[nodiscard]] QString manual() const override;
    void add_commands(MenuPlace place, QWidget& menu) override;
    void open_file(const QString& path) override;
    void settle() override { drawer_->settle(); }
    void load(const Lesson& lesson) override;
    void store_data(Lesson& lesson) const override;
    void store_run(Lesson& lesson) const override;

private:
    void add_view_commands(QWidget& menu);

    Session& session_;
    Playback& playback_;
    StageView* stage_;
    Drawer* drawer_;
    QWidget* transport_;
};

}  // namespace spinlab::window
