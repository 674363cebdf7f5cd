#pragma once

// A reader may refuse its input with an InputError. Any other exception, and any broken promise, is a finding.

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "scenes/language/input_error.hpp"

/// libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size);  // NOLINT(readability-identifier-naming)

namespace spinlab::fuzz {

inline void require(bool kept, const std::string& promise) {
    if (!kept) throw std::logic_error("it is not so that " + promise);
}

template <typename Read>
void unless_refused(const Read& read) {
    try {
        read();
    } catch (const InputError& error) {
        require(*error.what() != '\0', "a refusal has a reason");
    }
}

}  // namespace spinlab::fuzz
