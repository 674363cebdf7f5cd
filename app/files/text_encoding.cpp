#include "app/files/text_encoding.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>

#include "app/files/system.hpp"

namespace spinlab {
namespace {

bool is_utf8(std::string_view bytes) {
    namespace utf = boost::locale::utf;
    for (auto next = bytes.begin(); next != bytes.end();) {  // NOLINT(*-qualified-auto): not a pointer everywhere.
        if (!utf::is_valid_codepoint(utf::utf_traits<char>::decode(next, bytes.end()))) return false;
    }
    return true;
}

std::optional<std::string> in_utf8(std::string_view bytes) {
    using enum system::Encoding;
    // Without a byte-order mark, UTF-16 shows in the zero half of its first letter.
    if (bytes.starts_with("\xff\xfe") || (bytes.size() > 1 && bytes[1] == 0))
        return system::to_utf8(bytes, utf16_little_endian);
    if (bytes.starts_with("\xfe\xff") || bytes.starts_with('\0')) return system::to_utf8(bytes, utf16_big_endian);
    if (bytes.starts_with(utf8_bom)) bytes.remove_prefix(utf8_bom.size());
    return is_utf8(bytes) ? std::string(bytes) : system::to_utf8(bytes, windows_1252);
}

void unify_line_ends(std::string& text) {
    if (text.find('\r') == std::string::npos) return;
    std::size_t length = 0;
    bool after_return = false;
    for (const char letter : text) {
        if (letter != '\n' || !after_return) text[length++] = letter == '\r' ? '\n' : letter;
        after_return = letter == '\r';
    }
    text.resize(length);
}

}  // namespace

std::optional<std::string> decoded_text(std::string_view bytes) {
    std::optional<std::string> text = in_utf8(bytes);
    if (!text || std::ranges::any_of(*text, [](unsigned char letter) { return letter < '\a'; })) return std::nullopt;
    if (text->starts_with(utf8_bom)) text->erase(0, utf8_bom.size());
    if (text->ends_with('\x1a')) text->pop_back();  // The `copy` of Windows still appends DOS's end-of-file byte.
    unify_line_ends(*text);
    return text;
}

}  // namespace spinlab
