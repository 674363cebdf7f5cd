#pragma once

#include "scenes/language/input_error.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {

/// Refuses a flag that stands where another flag's value should, since it would be taken for the name of a file.
inline void require_value(std::string_view flag, std::string_view next_word) {
    if (!next_word.starts_with("--") && next_word != "-h") return;
    throw InputError(std::string(flag) + " needs a value, but " + in_quotes(next_word) + " is a flag. See --help");
}

}  // namespace spinlab
