#pragma once

#include "app/figure/labels/label_plan.hpp"
#include "app/figure/page/subject.hpp"

namespace spinlab::figure {

/// A part of the page that shows a subject: the whole scene, or one body apart.
struct Pane {
    /// Finds the arrows' shifts and the labels' stances, once all else is set.
    void plan(const Subject& subject, const Theme& theme, const LabelPlan* before);
    /// Adds what it shows at this time, through a lens that may be another than its own. The `notices` are boxes
    /// that labels keep off for now. Over solids, the line art is there to be pointed at, but has no paint.
    void draw(const Subject& subject, const Moment& moment, const Lens& now, const Theme& theme,
              std::span<const Box> notices, bool is_over_solids, std::vector<Item>& items) const;

    Box area;
    /// It counts from the focus if the camera follows that.
    Lens lens;
    double label_size = 0;
    ArrowPlan arrows;
    /// What notes take of the area.
    std::vector<Box> reserved;
    LabelPlan labels;
};

}  // namespace spinlab::figure
