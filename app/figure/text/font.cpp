#include "app/figure/text/font.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>
#include "app/files/embedded_file.hpp"

namespace spinlab::figure {
namespace {

constexpr double font_units = 2048;

/// Each line of the file has a character's number and its advance in the upright and in the italic font. Any other
/// character counts as a square, which few exceed.
double advance_of(char32_t character, bool is_italic) {
    static const auto advances = [] {
        constexpr std::array files = std::to_array<EmbeddedFile>({
#include "advances.inc"
        });
        std::vector<std::array<float, 2>> table(0x2300, {font_units, font_units});
        std::istringstream lines{std::string(files.front().text)};
        for (int number = 0, upright = 0, italic = 0; lines >> number >> upright >> italic;)
            table.at(number) = {static_cast<float>(upright), static_cast<float>(italic)};
        return table;
    }();
    return character < advances.size() ? advances[character][is_italic ? 1 : 0] / font_units : 1;
}

}  // namespace

double size_of(const Span& span, double text_size) {
    return std::max(1.0, std::round(span.level == Span::Level::base ? text_size : 0.72 * text_size));
}

double drop_of(const Span& span, double text_size) {
    if (span.level == Span::Level::base) return 0;
    return (span.level == Span::Level::lowered ? 0.2 : -0.26) * text_size;
}

double width_of(const Span& span, double text_size) {
    double width = 0;
    for (const char32_t character : characters_of(span.text)) width += advance_of(character, span.is_italic);
    return width * size_of(span, text_size);
}

double width_of(std::string_view markup, double text_size) {
    double width = 0;
    for (const Span& span : spans_of(markup)) width += width_of(span, text_size);
    return width;
}

double size_to_fit(std::string_view markup, double wanted, double room) {
    const double size = std::round(wanted);
    const double width = width_of(markup, size);
    return width <= room ? size : std::max(1.0, std::floor(size * room / width));
}

std::vector<std::string> wrapped(std::string_view markup, double text_size, double room) {
    std::vector<std::string> lines;
    std::istringstream paragraphs{std::string(markup)};
    for (std::string paragraph; std::getline(paragraphs, paragraph);) {
        std::istringstream words(paragraph);
        double left = -1;
        for (std::string word; words >> word;) {
            const double width = width_of(" " + word, text_size);
            if (width > left) {
                lines.push_back(word);
                left = room;
            } else {
                lines.back() += " " + word;
            }
            left -= width;
        }
    }
    return lines;
}

}  // namespace spinlab::figure
