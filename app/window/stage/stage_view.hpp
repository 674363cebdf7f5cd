#pragma once

#include "app/figure/layout.hpp"
#include "app/presenter/controls/grab.hpp"
#include "app/window/picture/canvas.hpp"
#include "app/window/state/playback.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// The figure of the session's run.
class StageView final : public Canvas {
    Q_OBJECT
public:
    StageView(Session& session, Playback& playback, view3d::Renderer& renderer);

    bool wait(int milliseconds) override { return session_.runner.wait(milliseconds) && job_.wait(milliseconds); }
    /// Where a point of the scene is on the screen.
    [[nodiscard]] QPointF place_of(const Vector3& point) const;

    [[nodiscard]] figure::Figure still(double t, const Vector2& size, const figure::Theme& theme,
                                       bool has_solids) const override;

protected:
    [[nodiscard]] figure::Figure present_figure(bool settled) override;
    [[nodiscard]] Lens steered_lens() const override;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void reframe();
    void find_additions();
    /// Why the figure on show may not be the right one, or nothing.
    [[nodiscard]] std::string status() const;
    [[nodiscard]] const figure::Layout& layout() const;
    void move_camera(const Camera& goal, bool at_once);
    /// Calls `use` with the figure on show, if that is of the present settings.
    void with_sight(const std::function<void(const presenter::Sight&)>& use) const;
    void take_hold(const QMouseEvent& event);

    Session& session_;
    Playback& playback_;
    /// They take readings from all over the run, so they are found in the background.
    presenter::Additions additions_;
    std::string additions_problem_;
    /// The run, the recording, the strobe's switch and the ride.
    std::tuple<SharedRun, SharedMeasured, bool, std::string> additions_for_;
    /// The scene and the viewpoint that are on show, and those that are chosen, whose run may be yet to come.
    std::pair<SharedTopic, int> framed_;
    std::pair<SharedTopic, int> chosen_;
    Camera camera_;
    bool camera_jumps_ = true;
    QRectF fitted_frame_;
    /// Null once what is on show has changed.
    mutable std::shared_ptr<const figure::Subject> subject_;
    mutable std::optional<figure::Layout> layout_;
    /// The next layout is of the same scene in the same view, so it starts from this one.
    mutable bool follows_layout_ = false;
    std::optional<ViewOptions> laid_out_for_;
    /// The frames of a film share one.
    mutable std::optional<figure::Layout> export_layout_;
    QElapsedTimer glide_;
    std::optional<presenter::Grab> grab_;
    QPointF pressed_at_;
    /// The left button is down, and has not moved yet.
    bool may_grab_ = false;
    LatestJob job_;
};

}  // namespace spinlab::window
