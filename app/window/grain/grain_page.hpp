#pragma once

#include <QMenu>

#include "app/window/grain/grain_view.hpp"

namespace spinlab::window {

/// Takes the place of the picture and its panels in a scene where nothing moves.
class GrainPage final : public QWidget {
    Q_OBJECT
public:
    GrainPage(Session& session, view3d::Renderer* renderer);

    [[nodiscard]] GrainState& state() { return state_; }
    [[nodiscard]] GrainView& view() { return *view_; }
    /// Opens a clump file, and tells the user if it cannot.
    void open_clump(const QString& path, bool as_tracer);
    void add_exports(QMenu& menu);

private:
    [[nodiscard]] QLayout* summary();
    [[nodiscard]] QLayout* buttons();
    void take_mean_to_motion();

    GrainState state_;
    GrainView* view_;
};

}  // namespace spinlab::window
