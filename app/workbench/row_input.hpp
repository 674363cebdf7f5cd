#pragma once

// What a row of the inspector does to the design when it is typed in or made a slider.

#include "app/workbench/rows.hpp"

namespace spinlab::workbench {

/// What is attached follows. No text takes the value away. Throws an InputError for text that the key cannot take.
[[nodiscard]] Design with_typed(const Draft& draft, const Row& row, const Address& address, std::string_view text);
/// Puts a new slider in the place of a number.
[[nodiscard]] Design with_slider_for(const Draft& draft, const Row& row, const Address& address, const Scale& scale);

}  // namespace spinlab::workbench
