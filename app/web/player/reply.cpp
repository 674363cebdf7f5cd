#include "app/web/player/reply.hpp"

#include <fmt/format.h>
#include <bit>
#include "app/figure/text/font.hpp"

namespace spinlab::web {
namespace {

void add_path(const figure::Path& path, Json& marks, Bulk& bulk) {
    constexpr std::array styles{"open", "closed", "dots"};
    if (path.points.empty()) return;
    std::vector<float> numbers;
    numbers.reserve(2 * path.points.size());
    for (const figure::Point& point : path.points)
        numbers.insert(numbers.end(), {static_cast<float>(point.x()), static_cast<float>(point.y())});
    marks.push_back(Json::array({styles.at(static_cast<std::size_t>(path.style)), bulk.add<float>(numbers),
                                 css(path.fill), css(path.stroke), static_cast<float>(path.width), path.dash}));
}

void add_text(const figure::Text& text, Json& marks) {
    double x = text.box.min().x();
    for (const figure::Span& span : figure::spans_of(text.markup)) {
        const double y = text.box.min().y() + figure::text_ascent * text.size + drop_of(span, text.size);
        marks.push_back(Json::array({span.is_italic ? "italic" : "normal", span.text, css(text.colour), x, y,
                                     size_of(span, text.size), css(text.halo)}));
        x += width_of(span, text.size);
    }
}

}  // namespace

std::string css(figure::Rgba colour) { return colour == 0 ? "" : fmt::format("#{:08x}", std::rotl(colour, 8)); }

Json drawing_of(std::span<const figure::Item> items, const Vector2& size, Bulk& bulk) {
    Json marks = Json::array();
    for (const figure::Item& item : items) {
        for (const figure::Path& path : item.paths) add_path(path, marks, bulk);
        if (item.text) add_text(*item.text, marks);
    }
    return {{"width", size.x()}, {"height", size.y()}, {"marks", std::move(marks)}};
}

Json solids_of(std::span<const figure::SolidView> views, Bulk& bulk) {
    static_assert(sizeof(figure::Vertex) == 40, "solids.ts reads the vertices as they lie in memory");
    const auto numbers = [](const auto& matrix) { return std::vector(matrix.data(), matrix.data() + matrix.size()); };
    Json all = Json::array();
    for (const auto& [place, to_clip, eye, toward_light, mesh] : views) {
        all.push_back({{"place", {place.min().x(), place.min().y(), place.sizes().x(), place.sizes().y()}},
                       {"toClip", numbers(to_clip)},
                       {"eye", numbers(eye)},
                       {"towardLight", numbers(toward_light)},
                       {"vertices", bulk.add<figure::Vertex>(mesh.vertices)},
                       {"indices", bulk.add<std::uint32_t>(mesh.indices)}});
    }
    return all;
}

}  // namespace spinlab::web
