#include "app/workbench/faces.hpp"

#include "app/workbench/silhouettes.hpp"
#include "scenes/mechanisms/description/fields.hpp"

namespace spinlab::workbench {
namespace {

void lay_along(Field& track, const Field& plate, std::size_t side) {
    const std::span<const Field> corners = items_at(plate, "corners");
    put(track, "from", corners[(side + 1) % corners.size()]);
    put(track, "to", corners[side]);
}

}  // namespace

Outline line_of_side(const Draft& draft, const Solid& body, std::size_t side) {
    const Feature& edge = body.outline.features.at(side);
    const Vector2 origin = draft.assembly().bodies[body.body].start;
    TrackBuilder line(origin + edge.start, 0);
    line.line_to(origin + edge.end);
    return line.finished();
}

std::optional<std::size_t> face_of(const Draft& draft, const Field& track) {
    const Field* plate =
        is_of(track, Family::track) && track.find("to") ? draft.part(text_at(track, "fixed_to")) : nullptr;
    const std::span<const Field> corners = plate ? items_at(*plate, "corners") : std::span<const Field>();
    const auto is_at = [&](std::string_view end, const Field& corner) {
        const auto one = draft.point(track.find(end));
        const auto other = draft.point(&corner);
        return one && other && (*one - *other).norm() < 1e-9;
    };
    for (std::size_t side = 0; side < corners.size(); ++side) {
        if (is_at("to", corners[side]) && is_at("from", corners[(side + 1) % corners.size()])) return side;
    }
    return std::nullopt;
}

std::string add_face(Revision& revision, std::string_view plate, std::size_t side) {
    Field& parts = revision.design().mechanism.parts;
    Field face = table_field({{"kind", text_field("track")}});
    lay_along(face, revision.part(plate), side);
    put(face, "fixed_to", text_field(std::string(plate)));
    std::string name = free_name(parts, "face");
    put(parts, name, std::move(face));
    return name;
}

Names keep_faces_on_sides(const Draft& before, Design& design) {
    Names names;
    for (const Field& track : before.parts()) {
        const auto side = face_of(before, track);
        Field* face = side ? entry_of(design.mechanism.parts, track.key) : nullptr;
        const Field* plate = face ? design.mechanism.parts.find(text_at(*face, "fixed_to")) : nullptr;
        if (!plate || *plate == *before.part(text_at(track, "fixed_to")) || *side >= items_at(*plate, "corners").size())
            continue;
        lay_along(*face, *plate, *side);
        names.push_back(track.key);
    }
    return names;
}

void drop_idle_faces(Revision& revision) {
    const Draft& before = revision.before();
    Field& parts = revision.design().mechanism.parts;
    for (const Field& track : before.parts()) {
        const auto names_it = [&](const Field& part) { return has_name(before.named_by(part), track.key); };
        if (face_of(before, track) && std::ranges::any_of(before.parts(), names_it) &&
            std::ranges::none_of(parts.items, names_it))
            drop(parts, {track.key});
    }
}

std::optional<Wedge> wedge_of(const Draft& draft, const Field& part) {
    if (items_at(part, "corners").size() != 3 || !draft.body(part.key)) return std::nullopt;
    const Polyline corners = corners_of(draft, *draft.solid(part.key));
    for (std::size_t top = 0; top < 3; ++top) {
        for (const std::size_t way : {1, 2}) {
            const Vector2& heel = corners[(top + way) % 3];
            const Vector2& toe = corners[(top + 3 - way) % 3];
            const double height = corners[top].y() - heel.y();
            if (height > 0 && std::abs(corners[top].x() - heel.x()) < 1e-9 && std::abs(toe.y() - heel.y()) < 1e-9)
                return Wedge{top, toe, heel, degrees_of({std::abs(toe.x() - heel.x()), height})};
        }
    }
    return std::nullopt;
}

}  // namespace spinlab::workbench
