#pragma once

#include "app/window/grain/grain_view.hpp"
#include "app/window/pages/page.hpp"

namespace spinlab::window {

/// The page of the rough grain: its picture, its friction map, and what that map comes to.
class GrainPage final : public Page {
    Q_OBJECT
public:
    GrainPage(Session& session, view3d::Renderer& renderer);

    [[nodiscard]] GrainState& state() { return state_; }

    [[nodiscard]] bool shows(const Topic& topic) const override { return is_grain(topic); }
    [[nodiscard]] GrainView& canvas() override { return *view_; }
    [[nodiscard]] QString manual() const override { return "docs/probe.md"; }
    [[nodiscard]] std::vector<ExportChoice> exports() override;
    void open_file(const QString& path) override { open_clump(path, false); }
    void settle() override { state_.settle(); }
    void load(const Lesson& lesson) override { state_.set_clumps(lesson.clumps); }
    void drop_data() override { state_.set_clumps({}); }
    void store_data(Lesson& lesson) const override { lesson.clumps = state_.clumps(); }

private:
    [[nodiscard]] QLayout* summary();
    [[nodiscard]] QLayout* buttons();
    void open_clump(const QString& path, bool as_tracer);
    void take_mean_to_motion();

    GrainState state_;
    GrainView* view_;
};

}  // namespace spinlab::window
