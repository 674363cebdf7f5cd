#pragma once

#include <string>
#include <string_view>

namespace spinlab::workbench {

/// What people see for a key of a part. One that has no word here is shown by its name.
[[nodiscard]] std::string label_of_key(std::string_view key);
[[nodiscard]] std::string label_of_kind(std::string_view kind);

}  // namespace spinlab::workbench
