#pragma once

#include <array>
#include <map>
#include "app/figure/page/figure.hpp"

namespace spinlab::figure {

inline constexpr std::size_t quantity_count = 7;

enum class ArrowStyle : std::uint8_t {
    to_scale,
    /// It is far longer than it is drawn, so its shaft has a break.
    broken,
    /// It is shorter than it is drawn, so it is hollow.
    lengthened,
    /// It points out of the page or into it, and is drawn as ⊙ or ⊗.
    toward,
    away
};

/// How one quantity is drawn. Lengths are in pixels.
struct ArrowScale {
    /// 0 if the run has no arrow of it.
    double per_unit = 0;
    double least = 0;
    double most = 0;
    /// A smaller value is only rounding.
    double zero = 0;
};

/// What the arrows of one pane have in common all through a run.
struct ArrowPlan {
    std::array<ArrowScale, quantity_count> scales;
    /// How far some are drawn to the side of their line, which another has taken. It goes by `id_of`.
    std::map<std::string, double> shifts;
};

struct PlacedArrow {
    const Arrow* arrow = nullptr;
    /// From its tail to its tip.
    Polyline spine;
    ArrowStyle style = ArrowStyle::to_scale;
};

/// The arrows of each of a run's `count` samples, in one pane or in several.
using ArrowSamples = std::vector<std::span<const Arrow>>;

[[nodiscard]] std::string id_of(const Arrow& arrow);
/// Each scale shows as many of its arrows true as it can, with the longest of those about `length` long. `held` scales
/// are kept while they will do, so that an arrow is seen to grow under a slider.
[[nodiscard]] ArrowPlan plan_scales(const ArrowSamples& samples, double count, double length, const Theme& theme,
                                    const ArrowPlan* held);
/// Finds the `shifts`. `placed` holds the arrows of some samples, as they lie without any.
void set_apart(ArrowPlan& plan, std::span<const std::vector<PlacedArrow>> placed, const Theme& theme);
/// Without those that are zero. The result points at the arrows.
[[nodiscard]] std::vector<PlacedArrow> place_arrows(std::span<const Arrow> arrows, const Lens& lens,
                                                    const ArrowPlan& plan);
[[nodiscard]] Item arrow_item(const Polyline& spine, ArrowStyle style, Rgba colour, double width, const Theme& theme);
[[nodiscard]] Item arrow_item(const PlacedArrow& placed, const Theme& theme);

}  // namespace spinlab::figure
