// What stands at the edges of the picture.
#pragma once

#include "app/figure/page/figure.hpp"
#include "app/figure/page/subject.hpp"

namespace spinlab::figure {

/// Of the board of results and the friction gauges. It is the same throughout a run, and 0 if there are none.
[[nodiscard]] Vector2 side_notes_size(const Subject& subject, const Theme& theme);
/// What does not fit into the box is left out.
void add_side_notes(const Picture& picture, const Box& box, const Theme& theme, std::vector<Item>& items);
/// Which way x and y point.
void add_compass(const Lens& lens, const Box& box, const Theme& theme, std::vector<Item>& items);
/// Where a boxed message stands at the foot of this area. It is empty if there is no message.
[[nodiscard]] Box notice_box(const std::string& notice, const Box& area, const Theme& theme);
void add_notice(const std::string& notice, const Box& area, const Theme& theme, std::vector<Item>& items);

}  // namespace spinlab::figure
