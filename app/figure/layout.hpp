#pragma once

#include "app/figure/apart/cells.hpp"
#include "app/figure/notes/legend.hpp"

namespace spinlab::figure {

/// The page that a front end offers.
struct Viewport {
    /// In pixels.
    Vector2 size = Vector2(1280, 720);
    Theme theme;
    /// The user's own. With none, the action is framed.
    std::optional<Camera> camera;
    /// It can draw triangles. Otherwise a spatial scene is line art too.
    bool has_solids = false;
    /// For a quantity whose arrows must end at handles: the pixels for one unit of it. With 0 they are chosen.
    double handled_scale = 0;
    Quantity handled = Quantity::force;

    bool operator==(const Viewport&) const = default;
};

/// Where everything stands all through one run: the framing, the arrows' scales, and each label beside its owner.
class Layout {
public:
    /// `before` is the layout of the same scene at a slider's last position. Its labels keep their sides where they
    /// can. While the slider is `held`, its camera and its scales stay too, so that the motion is seen to change.
    Layout(std::shared_ptr<const Subject> subject, Viewport viewport, const Layout* before = nullptr,
           bool held = false);

    /// A camera that is on its way to this layout's may be `passing`.
    [[nodiscard]] Figure figure_at(const Moment& moment, const std::optional<Camera>& passing = {}) const;

    [[nodiscard]] const std::shared_ptr<const Subject>& subject() const { return subject_; }
    [[nodiscard]] const Viewport& viewport() const { return viewport_; }
    [[nodiscard]] const ArrowPlan& arrows() const { return whole_.arrows; }
    /// It counts from the focus if the camera follows that.
    [[nodiscard]] const Lens& lens() const { return whole_.lens; }

private:
    void frame(const Box& area, const Layout* held);
    void add_close_up(const Moment& moment, Figure& figure) const;
    void add_notes(const Moment& moment, Figure& figure) const;

    std::shared_ptr<const Subject> subject_;
    Viewport viewport_;
    Pane whole_;
    std::vector<BodyCell> cells_;
    Legend legend_;
    // Those that it does not have are empty.
    Box heading_;
    Box side_notes_;
    /// It shows the focus if that is too small to be seen turning.
    Box close_up_;
    Box compass_;
    /// Where notices stand.
    Box foot_;
};

}  // namespace spinlab::figure
