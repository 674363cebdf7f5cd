// The time, the contact's state and the read-outs.
#pragma once

#include "app/figure/page/figure.hpp"
#include "app/figure/page/subject.hpp"

namespace spinlab::figure {

/// The band along the top, or the column down the left, that it takes of this area.
[[nodiscard]] Box heading_box(const Box& area, bool is_at_left, const Theme& theme);
/// Read-outs that do not fit are left out.
void add_heading(const Moment& moment, const Box& box, const Theme& theme, std::vector<Item>& items);

}  // namespace spinlab::figure
