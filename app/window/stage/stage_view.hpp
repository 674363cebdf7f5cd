#pragma once

#include "app/window/picture/canvas.hpp"
#include "app/window/stage/camera_fit.hpp"
#include "app/window/stage/shot.hpp"

namespace spinlab::window {

/// The session's run in 3D.
class StageView final : public Canvas {
    Q_OBJECT
public:
    StageView(Session& session, view3d::Renderer& renderer);

    bool wait(int milliseconds) override { return session_.runner.wait(milliseconds) && job_.wait(milliseconds); }
    /// Where a point of the scene is on the screen.
    [[nodiscard]] QPointF place_of(const Vector3& point) const;

    /// What it shows at present, once the camera has come to rest.
    [[nodiscard]] Shot shot() const { return shot_of(session_.clock.time(), fit(size()), size()); }

protected:
    [[nodiscard]] Drawing drawing(bool smooth, bool settled) override;
    [[nodiscard]] Drawing still(double t, QSize size, double pixel_ratio, bool smooth) const override;
    [[nodiscard]] Lens steered_lens() const override;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Grab {
        Handle handle;
        QPointF pointer;
        QPointF pixels_per_unit;
        double value = 0;
    };

    /// What is added to the picture and takes readings from all over the run, so that it is found in the background.
    struct Additions {
        std::vector<Vector3> markers;
        std::vector<Shape> flashes;
        std::string problem;
    };

    void reframe();
    void find_additions();
    [[nodiscard]] std::string notice() const;
    [[nodiscard]] CameraFit fit(QSize size) const;
    void move_camera(const Camera& goal, bool at_once);
    [[nodiscard]] Shot shot_of(double t, CameraFit view, QSize size) const;
    [[nodiscard]] Drawing drawing_of(double t, CameraFit view, QSize size, double pixel_ratio, bool smooth) const;
    [[nodiscard]] std::optional<Handle> handle_at(QPointF pointer) const;
    [[nodiscard]] std::optional<std::size_t> body_at(QPointF pointer) const;

    Session& session_;
    Framing framing_;
    Additions additions_;
    /// The run, the recording and the strobe's switch.
    std::tuple<SharedRun, SharedMeasured, bool> additions_for_;
    /// The scene and the viewpoint that are on show, and those that are chosen, whose run may be yet to come.
    std::pair<SharedTopic, int> framed_;
    std::pair<SharedTopic, int> chosen_;
    Camera camera_;
    bool camera_jumps_ = true;
    QSize fitted_size_;
    /// It holds while the run plays. The font stands for the sizes of all text.
    struct KnownFit {
        QSize size;
        QFont font;
        CameraFit fit;
    };
    mutable std::optional<KnownFit> known_fit_;
    /// The heading does not jump about while a control is dragged.
    std::optional<HeadingPlace> held_heading_;
    QElapsedTimer glide_;
    std::optional<Grab> grab_;
    QPointF pressed_at_;
    LatestJob job_;
};

}  // namespace spinlab::window
