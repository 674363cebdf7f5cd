#pragma once

// Values as TOML.

#include <string>
#include <string_view>

namespace spinlab {

[[nodiscard]] std::string toml_number(double value);
[[nodiscard]] std::string toml_flag(bool value);
[[nodiscard]] std::string toml_text(std::string_view text);
[[nodiscard]] std::string toml_line(std::string_view key, std::string_view value, std::string_view remark = {});

}  // namespace spinlab
