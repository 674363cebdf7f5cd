#pragma once

#include <QString>
#include <string_view>

#include "app/presenter/controls/slider_scale.hpp"
#include "app/presenter/wording.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::window {

[[nodiscard]] inline QString qt(std::string_view text) { return QString::fromUtf8(text.data(), std::ssize(text)); }

/// `i18n` for widgets.
[[nodiscard]] inline QString ui(const char* english, std::initializer_list<std::string_view> arguments = {}) {
    return qt(i18n(english, arguments));
}

/// Rich text from the markup of labels.
[[nodiscard]] QString with_subscripts(std::string_view text);
/// The same for places that cannot show subscripts.
[[nodiscard]] QString without_subscripts(std::string_view text);
/// Rich text that shows the user's text as it is, for places that would guess at markup, such as tool tips.
[[nodiscard]] QString literal(const QString& text);

using figure::round_step;
using figure::shown_number;
using presenter::event_label;
using presenter::share_of;
using presenter::shown_cell;
using presenter::snapped;
using presenter::step_of;
using presenter::value_at;

}  // namespace spinlab::window
