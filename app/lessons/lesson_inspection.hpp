#pragma once

// The keys of a view or a step that say what is looked into.

#include "app/lessons/view_options.hpp"

namespace spinlab {

class TomlValue;

/// The time comes first.
[[nodiscard]] std::vector<Column> numeric_columns(const Scene& scene);
[[nodiscard]] std::vector<std::string_view> with_inspection_keys(std::vector<std::string_view> keys);
[[nodiscard]] Inspection read_inspection(const TomlValue& table, const Settings& settings);
/// Only for what is not as usual.
[[nodiscard]] std::string inspection_lines(const Inspection& inspection);
/// From such lines.
[[nodiscard]] Inspection parse_inspection(std::string_view lines, const Settings& settings);

}  // namespace spinlab
