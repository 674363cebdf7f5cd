#pragma once

#include "app/window/motion/drawer.hpp"
#include "app/window/pages/page.hpp"
#include "app/window/stage/stage_view.hpp"
#include "app/window/state/playback.hpp"
#include "app/window/workbench/bench_view.hpp"

namespace spinlab::window {

/// The page of every scene: its picture or the workbench's, the panels under that, and the time slider.
class MotionPage final : public Page {
    Q_OBJECT
public:
    MotionPage(Session& session, Playback& playback, Bench& bench, view3d::Renderer& renderer);

    [[nodiscard]] bool shows(const Topic& topic) const override { return as_scene(topic) != nullptr; }
    [[nodiscard]] Canvas& canvas() override { return *stage_; }
    [[nodiscard]] QWidget* bottom_bar() override { return transport_; }
    [[nodiscard]] QString manual() const override;
    void add_commands(MenuPlace place, QWidget& menu) override;
    [[nodiscard]] std::vector<ExportChoice> exports() override;
    void open_file(const QString& path) override;
    void settle() override;
    void load(const Lesson& lesson) override;
    void drop_data() override;
    void store_data(Lesson& lesson) const override;
    void store_run(Lesson& lesson) const override;

    /// Adds a button for an action to the row under the picture.
    void add_tool(QAction* action) { drawer_->add_tool(action); }

private:
    void add_view_commands(QWidget& menu);

    Session& session_;
    Playback& playback_;
    Bench& bench_;
    StageView* stage_;
    BenchView* bench_view_;
    Drawer* drawer_;
    QWidget* transport_;
};

}  // namespace spinlab::window
