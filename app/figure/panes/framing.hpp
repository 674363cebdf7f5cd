#pragma once

#include "app/figure/art/arrows.hpp"
#include "app/figure/page/subject.hpp"

namespace spinlab::figure {

/// What has to be in view throughout a run: points of the scene, and round some of them so many pixels for an arrow or
/// a label. It counts from the focus if the camera follows that.
class Framing {
public:
    /// The `lens` gives the direction, and `label_size` is that of the labels' text.
    Framing(const Subject& subject, const Lens& lens, const Box& room, const ArrowPlan& arrows, double label_size);

    /// The nearest lens that shows it all within the room. The room's upper right corner, of this size, stays free.
    [[nodiscard]] Lens fitted(const Box& room, const Vector2& corner = Vector2::Zero()) const;
    [[nodiscard]] bool is_within(const Lens& lens, const Box& area) const;

private:
    struct Reach {
        Vector3 at;
        Vector2 pixels = Vector2::Zero();
    };

    void add_room_for_labels(const Subject& subject, const Sample& sample, const ArrowPlan& arrows, double label_size,
                             const Eigen::AlignedBox3d& action);
    void keep_outermost();
    [[nodiscard]] Lens fitted_whole(const Box& room) const;
    [[nodiscard]] bool leaves_free(const Lens& lens, const Point& corner) const;

    Lens lens_;
    std::vector<Reach> reaches_;
};

/// Where the camera counts from at this time.
[[nodiscard]] Vector3 origin_of(const Stage& stage, const Picture& picture);
/// Adds what a camera must show of the stage, and of one picture on it.
void add_extent(const Stage& stage, std::vector<Vector3>& points);
void add_extent(const Stage& stage, const Picture& picture, std::vector<Vector3>& points);

}  // namespace spinlab::figure
