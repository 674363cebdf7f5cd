#include "app/figure/svg.hpp"

#include <fmt/format.h>
#include <cctype>
#include "app/figure/text/font.hpp"

namespace spinlab::figure {
namespace {

constexpr std::array<std::string_view, 7> role_names{"backdrop", "ink", "ink", "arrow", "label", "note"};
constexpr std::array<std::string_view, 7> quantity_names{
    "force", "torque", "velocity", "spin", "angular_momentum", "impulse", "acceleration"};

std::string paint(std::string_view attribute, Rgba colour) {
    if (colour == 0) return fmt::format(R"( {}="none")", attribute);
    const std::string own = fmt::format(R"( {}="#{:06x}")", attribute, colour & 0xffffff);
    return colour >> 24 == 0xff ? own : own + fmt::format(R"( {}-opacity="{:.2f}")", attribute, (colour >> 24) / 255.0);
}

/// Two ids that differ stay different.
std::string xml_name(std::string_view id) {
    std::string name = "label-";
    for (const unsigned char byte : id) {
        const bool is_plain = (byte < 0x80 && std::isalnum(byte) != 0) || byte == '_' || byte == '.';
        name += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("-{:02x}", byte);
    }
    return name;
}

std::string course_of(const Path& path) {
    std::string course;
    for (const Point& point : path.points) {
        const bool is_dot = path.style == Path::Style::dots;
        fmt::format_to(std::back_inserter(course), "{}{:.2f} {:.2f}", course.empty() || is_dot ? "M" : " L", point.x(),
                       point.y());
        if (is_dot) fmt::format_to(std::back_inserter(course), " L{:.2f} {:.2f} ", point.x() + 0.01, point.y());
    }
    return path.style == Path::Style::closed ? course + " Z" : course;
}

std::string path_element(const Path& path, std::string_view attributes, Rgba stroke, Rgba fill) {
    std::string element =
        fmt::format(R"(<path{} d="{}"{}{})", attributes, course_of(path), paint("fill", fill), paint("stroke", stroke));
    if (stroke != 0) element += fmt::format(R"( stroke-width="{:.2f}")", path.width);
    if (stroke != 0 && path.dash > 0)
        element += fmt::format(R"( stroke-dasharray="{:.1f} {:.1f}")", path.dash, path.dash / 2);
    if (path.style == Path::Style::dots) element += R"( stroke-linecap="round")";
    return element + "/>\n";
}

std::string text_element(const Text& text, std::string_view attributes) {
    std::string element =
        fmt::format(R"(<text{} x="{:.2f}" y="{:.2f}" font-size="{}"{}>)", attributes, text.box.min().x(),
                    text.box.min().y() + text_ascent * text.size, text.size, paint("fill", text.colour));
    double dropped = 0;
    for (const Span& span : spans_of(text.markup)) {
        std::string style = span.is_italic ? R"( font-style="italic")" : "";
        const double drop = drop_of(span, text.size);
        if (drop != 0) style += fmt::format(R"( font-size="{}")", size_of(span, text.size));
        if (drop != dropped) style += fmt::format(R"( dy="{:.2f}")", drop - dropped);
        dropped = drop;
        element += style.empty() ? escaped(span.text) : fmt::format("<tspan{}>{}</tspan>", style, escaped(span.text));
    }
    return element + "</text>\n";
}

// An outline is apart from its fill, since a label may stand on the one and not on the other.
std::string elements_of(const Item& item) {
    const auto class_of = [&](std::string_view name) {
        return fmt::format(R"( class="{}")", name) +
               (item.part.empty() ? "" : fmt::format(R"( data-part="{}")", escaped(item.part)));
    };
    const std::string_view role = role_names.at(static_cast<std::size_t>(item.role));
    std::string elements;
    for (const Path& path : item.paths) {
        if (path.points.empty()) continue;
        if (item.role == Item::Role::arrow) {
            elements += path_element(path, "", path.stroke, path.fill);
            continue;
        }
        if (path.fill != 0) elements += path_element(path, class_of("fill"), 0, path.fill);
        const std::string_view name = item.role == Item::Role::label ? "leader" : role;
        if (path.stroke != 0) elements += path_element(path, class_of(name), path.stroke, 0);
    }
    if (item.role == Item::Role::arrow) {
        return fmt::format("<g class=\"arrow\" data-quantity=\"{}\" data-symbol=\"{}\" data-part=\"{}\">\n{}</g>\n",
                           quantity_names.at(static_cast<std::size_t>(item.quantity)), escaped(item.symbol),
                           escaped(item.part), elements);
    }
    if (item.text)
        elements += text_element(
            *item.text, class_of(role) + (item.id.empty() ? "" : fmt::format(R"( id="{}")", xml_name(item.id))));
    return elements;
}

}  // namespace

std::string svg_of(const Figure& figure, std::string_view title) {
    std::string svg = fmt::format(
        R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="{2}, serif" stroke-linejoin="round" style="font-kerning:none;font-variant-ligatures:none" xml:space="preserve">
<title>{3}</title>
<rect width="{0}" height="{1}"{4}/>
)",
        figure.size.x(), figure.size.y(), font_family, escaped(title), paint("fill", figure.theme.backdrop()));
    for (const Item& item : figure.items) svg += elements_of(item);
    return svg + "</svg>\n";
}

}  // namespace spinlab::figure
