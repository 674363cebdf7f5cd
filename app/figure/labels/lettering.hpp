#pragma once

#include "app/figure/labels/label_plan.hpp"

namespace spinlab::figure {

/// Adds the sheet's labels to the items that it was made from, where the plan has them. One that would touch something
/// there steps a little aside. If that does not help, lines leave a gap for it. Only arrows and other labels can make
/// it take another stance.
void write_labels(const Sheet& sheet, const LabelPlan& plan, const Box& area, const Theme& theme,
                  std::vector<Item>& items);

}  // namespace spinlab::figure
