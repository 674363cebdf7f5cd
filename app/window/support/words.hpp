#pragma once

#include <QString>
#include <string_view>

#include "scenes/language/text.hpp"
#include "scenes/run.hpp"

namespace spinlab::window {

[[nodiscard]] inline QString qt(std::string_view text) { return QString::fromUtf8(text.data(), std::ssize(text)); }

/// `i18n` for widgets.
[[nodiscard]] inline QString ui(const char* english, std::initializer_list<std::string_view> arguments = {}) {
    return qt(i18n(english, arguments));
}

/// Rich text in which what follows _ is a subscript, and all else is shown as it is.
[[nodiscard]] QString with_subscripts(std::string_view text);
/// The same for places that cannot show subscripts.
[[nodiscard]] QString without_subscripts(std::string_view text);
/// Rich text that shows the user's text as it is, for places that would guess at markup, such as tool tips.
[[nodiscard]] QString literal(const QString& text);

/// With its unit and a true minus sign. Radians become degrees.
[[nodiscard]] std::string shown_number(double value, std::string_view unit, int digits = 3);
[[nodiscard]] std::string shown_cell(const Column& column, const Cell& cell, int digits = 3);
/// For events of one kind that happen together.
[[nodiscard]] std::string event_label(const Scene& scene, std::span<const Event> events);

/// The smallest of 1, 2 and 5 times a power of ten that is at least this.
[[nodiscard]] double round_step(double at_least);

}  // namespace spinlab::window
