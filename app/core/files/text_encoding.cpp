#include "app/core/files/text_encoding.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <iterator>

namespace spinlab {
namespace {

namespace utf = boost::locale::utf;

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";
/// Windows-1252 is Latin-1, but for these at 0x80 to 0x9f.
constexpr std::u16string_view windows_letters = u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
static_assert(windows_letters.size() == 32);

bool is_letter(utf::code_point code) { return code != utf::illegal && code != utf::incomplete; }

bool is_utf8(std::string_view bytes) {
    for (auto next = bytes.begin(); next != bytes.end();) {  // NOLINT(*-qualified-auto): not a pointer everywhere.
        if (!is_letter(utf::utf_traits<char>::decode(next, bytes.end()))) return false;
    }
    return true;
}

std::optional<std::string> from_utf16(std::string_view bytes, bool big_endian) {
    if (bytes.size() % 2 != 0) return std::nullopt;
    std::u16string units(bytes.size() / 2, 0);
    for (std::size_t i = 0; i < units.size(); ++i) {
        const auto first = static_cast<unsigned char>(bytes[2 * i]);
        const auto second = static_cast<unsigned char>(bytes[2 * i + 1]);
        units[i] = static_cast<char16_t>(big_endian ? first << 8 | second : second << 8 | first);
    }
    std::string text;
    for (auto next = units.begin(); next != units.end();) {
        const utf::code_point code = utf::utf_traits<char16_t>::decode(next, units.end());
        if (!is_letter(code)) return std::nullopt;
        utf::utf_traits<char>::encode(code, std::back_inserter(text));
    }
    return text;
}

std::string from_windows_1252(std::string_view bytes) {
    std::string text;
    for (const unsigned char byte : bytes) {
        const utf::code_point code = byte >= 0x80 && byte < 0xa0 ? windows_letters[byte - 0x80] : byte;
        utf::utf_traits<char>::encode(code, std::back_inserter(text));
    }
    return text;
}

std::optional<std::string> in_utf8(std::string_view bytes) {
    // Without a mark, UTF-16 shows in the zero half of its first letter.
    if (bytes.starts_with("\xff\xfe") || (bytes.size() > 1 && bytes[1] == 0)) return from_utf16(bytes, false);
    if (bytes.starts_with("\xfe\xff") || bytes.starts_with('\0')) return from_utf16(bytes, true);
    if (bytes.starts_with(utf8_mark)) bytes.remove_prefix(utf8_mark.size());
    return is_utf8(bytes) ? std::string(bytes) : from_windows_1252(bytes);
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
    if (text->starts_with(utf8_mark)) text->erase(0, utf8_mark.size());
    if (text->ends_with('\x1a')) text->pop_back();  // The end-of-file mark of DOS, which `copy` still appends.
    unify_line_ends(*text);
    return text;
}

}  // namespace spinlab
