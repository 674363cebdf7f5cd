#pragma once

#include "app/window/grain/grain_shot.hpp"
#include "app/window/grain/grain_state.hpp"
#include "app/window/picture/canvas.hpp"

namespace spinlab::window {

/// The grain and its map in 3D. A click, or Enter for the middle of the view, puts the tracer there.
class GrainView final : public Canvas {
    Q_OBJECT
public:
    GrainView(GrainState& state, view3d::Renderer& renderer);

    bool wait(int milliseconds) override { return state_.wait(milliseconds); }
    /// Where a point is in the picture of the surface.
    [[nodiscard]] QPointF place_on_map(const Vector3& point) const;
    [[nodiscard]] figure::Figure still(double t, const Vector2& whole, const figure::Theme& theme,
                                       bool has_solids) const override;

protected:
    [[nodiscard]] figure::Figure present_figure(bool settled) override;
    [[nodiscard]] Lens steered_lens() const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] Lens lens_for(const Vector2& whole, const figure::Theme& theme) const;
    void choose_at(QPointF pointer);

    GrainState& state_;
    QPointF pressed_;
};

}  // namespace spinlab::window
