#include "app/window/support/words.hpp"
#include "app/figure/text/markup.hpp"

namespace spinlab::window {

QString with_subscripts(std::string_view text) { return "<span>" + qt(figure::html_of(text)) + "</span>"; }

QString without_subscripts(std::string_view text) { return qt(figure::plain_text(text)); }

QString literal(const QString& text) { return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>"; }

}  // namespace spinlab::window
