#pragma once

// The palette: how a few clicks become a new part.

#include "app/core/workbench/revision.hpp"

namespace spinlab::workbench {

/// A drag counts as two clicks.
struct Clicks {
    const Draft& draft;
    std::span<const Vector2> places;
    const Scale& scale;
};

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

struct Tool {
    std::string_view name;
    std::string label;
    /// What to do with it.
    std::string hint;
    Placing (*place)(const Clicks& clicks) = nullptr;
    /// It takes any number of clicks, but a first drag is all of it.
    bool draws_lines = false;
};

/// In the order of the palette.
[[nodiscard]] std::span<const Tool> tools();

}  // namespace spinlab::workbench
