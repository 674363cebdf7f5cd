#pragma once

#include "scenes/scene.hpp"

namespace spinlab::mechanism {

/// Some neighbours among `Scene::all_columns`.
struct ColumnSpan {
    std::size_t first = 0;
    std::size_t count = 0;

    [[nodiscard]] bool holds(std::size_t column) const { return column >= first && column < first + count; }
    [[nodiscard]] std::span<Cell> of(std::span<Cell> row) const { return row.subspan(first, count); }
};

}  // namespace spinlab::mechanism
