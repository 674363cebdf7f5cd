#pragma once

#include <stdexcept>

namespace spinlab {

/// The user's call, value or file is at fault. The message says what is wrong and what would be right.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace spinlab
