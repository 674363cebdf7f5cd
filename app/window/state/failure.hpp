#pragma once

#include <exception>
#include <string>

namespace spinlab::window {

/// What was thrown, in words for the user.
[[nodiscard]] std::string cause_of(const std::exception_ptr& failure);

}  // namespace spinlab::window
