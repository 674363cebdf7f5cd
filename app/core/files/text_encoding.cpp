#include "app/core/files/text_encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <system_error>

namespace spinlab {
namespace {

constexpr std::string_view utf8_bom = "\xef\xbb\xbf";

bool is_utf8(std::string_view bytes) {
    namespace utf = boost::locale::utf;
    for (auto next = bytes.begin(); next != bytes.end();) {  // NOLINT(*-qualified-auto): not a pointer everywhere.
        if (!utf::is_valid_codepoint(utf::utf_traits<char>::decode(next, bytes.end()))) return false;
    }
    return true;
}

/// A byte that the encoding does not define becomes `stand_in`. Without a stand-in, such bytes are no text.
std::optional<std::string> converted(std::string_view bytes, const char* encoding, std::string_view stand_in = {}) {
    iconv_t opened = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(opened) == -1)
        throw std::system_error(errno, std::generic_category(), encoding);
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(opened, iconv_close);
    std::string text;
    std::array<char, 4096> buffer{};
    char* next = const_cast<char*>(bytes.data());  // NOLINT(*-const-cast): iconv only reads it.
    for (std::size_t left = bytes.size(); left > 0;) {
        char* end = buffer.data();
        std::size_t room = buffer.size();
        const bool undefined = iconv(converter.get(), &next, &left, &end, &room) == SIZE_MAX && errno != E2BIG;
        text.append(buffer.data(), end);
        if (!undefined) continue;
        if (stand_in.empty()) return std::nullopt;
        text += stand_in;
        ++next;
        --left;
    }
    return text;
}

std::optional<std::string> in_utf8(std::string_view bytes) {
    // Without a byte-order mark, UTF-16 shows in the zero half of its first letter.
    if (bytes.starts_with("\xff\xfe") || (bytes.size() > 1 && bytes[1] == 0)) return converted(bytes, "UTF-16LE");
    if (bytes.starts_with("\xfe\xff") || bytes.starts_with('\0')) return converted(bytes, "UTF-16BE");
    if (bytes.starts_with(utf8_bom)) bytes.remove_prefix(utf8_bom.size());
    return is_utf8(bytes) ? std::string(bytes) : converted(bytes, "CP1252", "\ufffd");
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
