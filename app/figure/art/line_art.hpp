// A scene as outlines with pale fills, through any lens.
#pragma once

#include "app/figure/page/figure.hpp"
#include "app/figure/page/subject.hpp"

namespace spinlab::figure {

/// The shapes and lines of both, from back to front. The `trails` go under the bodies. If a body is `chosen`, the
/// others are faded.
[[nodiscard]] std::vector<Item> line_art(const Lens& lens, const Theme& theme, const Stage& stage,
                                         const Picture& picture, std::vector<Item> trails = {},
                                         std::optional<std::size_t> chosen = {});
/// The tracks, the ghosts and the strobe's flashes.
[[nodiscard]] std::vector<Item> trails_of(const Lens& lens, const Theme& theme, const Subject& subject,
                                          std::span<const Picture> ghosts);
/// The squares of an endless floor that is seen from above. They are this many metres wide.
[[nodiscard]] Item floor_grid(const Lens& lens, const Theme& theme, const Ground& ground, double spacing);
/// With a tick at the pivot, a right angle at the foot, and the line of action dashed.
[[nodiscard]] Item lever_arm_item(const Lens& lens, const Theme& theme, const LeverArm& arm);

}  // namespace spinlab::figure
