#pragma once

// The places at which a selected part is sized, turned and aimed.

#include "app/workbench/revision.hpp"

namespace spinlab::workbench {

struct PartHandle {
    enum class Kind : std::uint8_t { radius, size, angle, corner, bend, end, velocity, spin, force, heading, pull };

    Kind kind = Kind::corner;
    Vector2 at;
    /// Of a corner, a bend or an end.
    std::size_t index = 0;
    /// Where its arrow starts, if it is the tip of one.
    std::optional<Vector2> tail;
    /// It stands for a velocity that is not there yet.
    bool is_idle = false;
};

[[nodiscard]] std::vector<PartHandle> handles_of(const Draft& draft, const Field& part, const Scale& scale);
[[nodiscard]] Edit dragged(const Draft& draft, std::string_view part, const PartHandle& handle, const Vector2& pointer,
                           const Scale& scale);

}  // namespace spinlab::workbench
