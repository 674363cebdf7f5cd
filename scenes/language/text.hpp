#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace spinlab {

/// How text reaches the reader's language, without Qt. Set it before the catalogue is first used.
struct Language {
    std::string (*translate)(const char* english) = nullptr;
    char decimal_mark = '.';
};
void set_language(Language language);

/// Text for people, translated, with the arguments in place of %1, %2 and so on.
[[nodiscard]] std::string i18n(const char* english, std::initializer_list<std::string_view> arguments = {});
[[nodiscard]] std::string filled_in(const std::string& pattern, std::initializer_list<std::string_view> arguments);

/// The shortest text that reads back as the same number, with a decimal point.
[[nodiscard]] std::string exact(double value);
/// For people: about this many significant digits, trailing zeros kept, and never 0 unless it is.
[[nodiscard]] std::string rounded(double value, int digits = 3);
/// As `rounded`, without trailing zeros.
[[nodiscard]] std::string brief(double value, int digits = 6);
[[nodiscard]] std::string with_unit(std::string number, std::string_view unit);

}  // namespace spinlab
