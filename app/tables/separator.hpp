#pragma once

#include "app/tables/records.hpp"

namespace spinlab::tables {

/// The one under which the first lines fall apart into numbers. Throws an AmbiguousTable if two do equally well.
[[nodiscard]] Separator find_separator(const Source& source, std::optional<DecimalSign> decimal);

}  // namespace spinlab::tables
