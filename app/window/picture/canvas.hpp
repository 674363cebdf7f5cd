#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include "app/window/picture/drawing.hpp"

namespace spinlab::window {

/// A widget that shows a figure. It draws only on demand, and smooths the edges of triangles once the picture is
/// still. The camera is the subclass's until the user takes it.
class Canvas : public QWidget {
    Q_OBJECT
public:
    explicit Canvas(view3d::Renderer& renderer);

    [[nodiscard]] const std::optional<Camera>& own_camera() const { return own_camera_; }
    /// With none, the camera frames the action again.
    void set_own_camera(const std::optional<Camera>& camera);
    /// Brings the widget up to date at once, at its best quality.
    void draw_now();
    /// Waits at most this long, or without limit if it is negative, for the work that the picture depends on.
    /// True if no work is left.
    virtual bool wait(int milliseconds) = 0;
    /// The figure at any time, for any page, with the camera where it would come to rest.
    [[nodiscard]] virtual figure::Figure still(double t, const Vector2& size, const figure::Theme& theme,
                                               bool has_solids) const = 0;
    /// The same in pixels, on light paper unless it is for print. Null if it cannot be drawn.
    [[nodiscard]] QImage image(double t, QSize pixels, const Progress& progress = {}, bool is_for_print = false);

protected:
    /// `settled` asks for the picture at the end of any animation.
    [[nodiscard]] virtual figure::Figure present_figure(bool settled) = 0;
    /// The camera that `Figure::lens` has, less any shift that follows a body.
    [[nodiscard]] virtual Lens steered_lens() const = 0;

    void redraw();
    /// A hidden canvas is not drawn again, so its last picture would keep all that it shows alive.
    void forget_hidden_picture();
    [[nodiscard]] const std::optional<Drawing>& on_screen() const { return on_screen_; }

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void draw(bool smooth, bool settled);

    view3d::Renderer& renderer_;
    std::optional<Camera> own_camera_;
    std::optional<Drawing> on_screen_;
    std::vector<RenderedView> views_;
    QTimer soon_;
    QTimer when_still_;
    QPointF pointer_;
};

}  // namespace spinlab::window
