#pragma once

// The palette, and what the clicks with one of its tools make.

#include "app/workbench/revision.hpp"

namespace spinlab::workbench {

/// What the clicks so far would make.
struct Placing : Edit {
    /// The new part, or the one that is changed. It is empty while the clicks make nothing.
    std::string name;
    /// Through the clicks, where they have snapped to.
    Polyline line;
    /// No further click is needed.
    bool is_complete = false;
    /// The last click is of no use, for this reason.
    std::string objection;
};

/// Those for tracks, and then those of the other kinds.
[[nodiscard]] std::span<const Tool> tools();

[[nodiscard]] Placing placed(const Tool& tool, const Draft& draft, std::span<const Vector2> places, const Scale& scale);

}  // namespace spinlab::workbench
