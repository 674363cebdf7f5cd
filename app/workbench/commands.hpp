#pragma once

// Changes to whole parts and sliders. A name that will not do throws an InputError.

#include "app/workbench/draft.hpp"

namespace spinlab::workbench {

/// What cannot be without them goes too. A body whose track goes stays where it is.
[[nodiscard]] Design without_parts(const Draft& draft, Names names);

/// Copies these parts and the links between them, and puts the copies beside them. `names` become the copies'.
[[nodiscard]] Design with_copies(const Draft& draft, Names& names, const Scale& scale);

[[nodiscard]] Design cured(Design design, const MechanismError& fault);

/// All that names the part or its columns follows.
[[nodiscard]] Design with_part_renamed(const Draft& draft, std::string_view name, std::string_view new_name);
[[nodiscard]] Design with_slider_renamed(Design design, std::string_view name, std::string_view new_name);
/// Formulas get its present value in place of its name.
[[nodiscard]] Design without_slider(const Draft& draft, std::string_view name);

}  // namespace spinlab::workbench
