#include "scenes/language/printable.hpp"

namespace spinlab {

std::string printable(std::string_view text) {
    std::string shown;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        // U+0080 to U+009F are control characters too.
        const bool ends_control = shown.ends_with('\xc2') && byte >= 0x80 && byte < 0xa0;
        if (ends_control) shown.pop_back();
        shown += ends_control || (byte < ' ' && letter != '\n') || byte == 0x7f ? '?' : letter;
    }
    return shown;
}

}  // namespace spinlab
