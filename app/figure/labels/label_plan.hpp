#pragma once

#include "app/figure/labels/occupancy.hpp"
#include "app/figure/labels/tag.hpp"

namespace spinlab::figure {

/// A pane at one time, as its labels see it.
struct Sheet {
    double t = 0;
    Occupancy drawn;
    std::vector<Tag> tags;
};

/// A label changes its stance at most once in a run, so it never goes back and forth.
struct Itinerary {
    Stance first;
    Stance second;
    double change = std::numeric_limits<double>::infinity();
};

/// By the tags' ids.
using LabelPlan = std::map<std::string, Itinerary>;

/// What a label in this place would cover, and how bad that is.
struct Clash {
    /// `others` are the places of the other labels. Entries with an empty box do not count.
    Clash(const Tag& tag, const Placement& placement, const Occupancy& drawn, std::span<const Placement> others);

    [[nodiscard]] double cost() const {
        return (with_arrow_or_label ? 90 : 0) + (with_ink ? 36 : 0) + (misleads ? 20 : 0) + (with_fill ? 4 : 0);
    }

    bool with_fill = false;
    /// It seems to name what another label does.
    bool misleads = false;
    bool with_ink = false;
    bool with_arrow_or_label = false;
};

/// Gives each label the stance that is clearest over all the sheets, which are in the order of time. The stances of
/// the plan `before` are kept unless others are clearly better.
[[nodiscard]] LabelPlan plan_labels(std::span<const Sheet> sheets, const Box& area, const LabelPlan* before);

}  // namespace spinlab::figure
