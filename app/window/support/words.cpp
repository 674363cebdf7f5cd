#include "app/window/support/words.hpp"

#include <QRegularExpression>
#include <cmath>
#include <numbers>

namespace spinlab::window {

QString with_subscripts(std::string_view text) {
    // Only after a symbol of one letter, so that a name such as axle_torque stays whole.
    static const QRegularExpression subscript(R"((?<=\p{L})(?<!\p{L}{2})_([A-Za-z0-9]{1,3})(?![A-Za-z0-9_]))");
    return "<span>" + qt(text).toHtmlEscaped().replace(subscript, "<sub>\\1</sub>") + "</span>";
}

QString without_subscripts(std::string_view text) { return qt(text).remove('_'); }

QString literal(const QString& text) { return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>"; }

std::string shown_number(double value, std::string_view unit, int digits) {
    if (unit == "rad") return shown_number(value * 180 / std::numbers::pi, "°", digits);
    return with_unit((value < 0 ? "−" : "") + rounded(std::abs(value), digits), unit);
}

std::string shown_cell(const Column& column, const Cell& cell, int digits) {
    if (const auto* number = std::get_if<double>(&cell))
        return column.counts ? brief(*number) : shown_number(*number, column.unit, digits);
    const auto* name = std::get_if<std::string_view>(&cell);
    if (!name) return "–";
    const auto word = std::ranges::find(column.words, *name, &Word::name);
    return word == column.words.end() ? std::string(*name) : word->label;
}

std::string event_label(const Scene& scene, std::span<const Event> events) {
    const std::string_view name = events.front().name;
    // Whoever made a gate has named it for what happens there.
    if (name == "gate") return std::string(events.front().part);
    const auto kind = std::ranges::find(scene.events, name, [](const EventKind& each) { return each.word.name; });
    std::string label = kind == scene.events.end() ? std::string(name) : kind->word.label;
    std::string parts;
    std::size_t count = 0;
    for (const Word& part : scene.parts) {
        if (std::ranges::find(events, part.name, &Event::part) != events.end())
            parts += (count++ > 0 ? ", " : "") + part.label;
    }
    if (count == 0) return label;
    if (count == 1) return i18n("%1 %2", {parts, label});
    return label + ": " + (count == scene.parts.size() ? i18n("all") : parts);
}

double round_step(double at_least) {
    const double power = std::pow(10.0, std::floor(std::log10(at_least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= at_least * (1 - 1e-9)) return factor * power;
    }
    return 10 * power;
}

}  // namespace spinlab::window
