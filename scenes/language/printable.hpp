#pragma once

#include <string>
#include <string_view>

namespace spinlab {

/// With ? for each control character but the end of a line, so that a file's text cannot steer the terminal.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace spinlab
