#include "scenes/mechanisms/pushes/carried_parts.hpp"

#include "scenes/kit/kit.hpp"
#include "scenes/mechanisms/description/fields.hpp"
#include "scenes/mechanisms/motion/along_track.hpp"
#include "scenes/mechanisms/parts/kind.hpp"

namespace spinlab::mechanism {
namespace {

class Carrying {
public:
    Carrying(Field& part, Assembly& assembly, const Situation& posed, Formulas& formulas)
        : part_(part),
          before_(part),
          kind_(kind_of(part)),
          posed_(posed),
          reader_(Entries(before_, kind_.keys, before_.key, formulas), assembly, {}) {}

    void carry() {
        const Assembly& assembly = reader_.assembly;
        const Solid* solid = assembly.find_solid(part_.key);
        if (solid) return carry_solid(*solid);
        for (const Key& key : kind_.keys) {
            Field* field = entry_of(part_, key.name);
            if (field && key.meaning == Meaning::end) carry_end(*field);
            if (key.meaning != Meaning::ends) continue;
            for (Field& end : items_at(part_, key.name)) carry_end(end);
            keep_length(items_at(before_, key.name));
        }
        if (kind_.joint == Joint::none) return;
        const auto [first, second] = reader_.joined_bodies();
        if (kind_.joint == Joint::slide) add_to("heading", kit::degrees(posed_.frame[second].angle));
        if (kind_.joint != Joint::hinge) return;
        if (Field* at = entry_of(part_, "at"); at && at->type == Field::Type::list) carry_place(*at, first);
        if (reader_.has("stiffness"))
            add_to("twist", kit::degrees(posed_.frame[first].angle - posed_.frame[second].angle));
    }

private:
    [[nodiscard]] Vector2 place_now(const Anchor& anchor) const { return anchor.place(posed_.frame); }
    [[nodiscard]] Vector2 place_before(const Anchor& anchor) const {
        return reader_.assembly.bodies[anchor.body].start + anchor.offset;
    }

    void add_to(std::string_view key, double change) {
        if (std::abs(change) < tolerance::slight) return;
        if (!part_.find(key)) put(part_, key, number_field(0));
        Field& field = *entry_of(part_, key);
        const double old = reader_.has(key) ? reader_.number(key) : 0;
        change_number(field, old, old + change);
    }

    void set_pair(Field& field, const Vector2& old, const Vector2& value) {
        if ((value - old).norm() < tolerance::accuracy) return;
        for (const int axis : {0, 1}) change_number(field.items.at(axis), old[axis], value[axis]);
    }

    void carry_place(Field& field, int body) {
        const Vector2 old = reader_.point_in(field);
        set_pair(field, old, place_now({body, old - reader_.assembly.bodies[body].start}));
    }

    void carry_end(Field& end) {
        if (Field* at = entry_of(end, "at"); at && end.find("body"))
            carry_place(*at, reader_.body_named(*end.find("body")));
    }

    void carry_solid(const Solid& solid) {
        const Body& body = reader_.assembly.bodies[solid.body];
        const Pose& pose = posed_.frame[solid.body];
        for (const Key& key : kind_.keys) {
            Field* field = entry_of(part_, key.name);
            if (field && key.meaning == Meaning::place) carry_place(*field, solid.body);
            for (Field& item : key.meaning == Meaning::places ? items_at(part_, key.name) : std::span<Field>())
                carry_place(item, solid.body);
        }
        // A direction stands in the file only where no second place gives it.
        const std::string_view direction = solid.is_track() ? "heading" : "angle";
        if (find_key(kind_.keys, direction) && !reader_.has("to") && !reader_.has("on") && !reader_.has("through"))
            add_to(direction, kit::degrees(pose.angle));
        if (solid.is_track()) return;
        if (body.track) add_to("along", AlongTrack(reader_.assembly, posed_, solid.body, posed_.frame).distance());
        if (Field* velocity = entry_of(part_, "velocity"))
            set_pair(*velocity, reader_.point("velocity"), pose.turned(reader_.point("velocity")));
    }

    /// A spring's natural length and a slack rope's length follow from the start, unless they are given.
    void keep_length(std::span<const Field> ends) {
        const bool has_no_length = find_key(kind_.keys, "length") && !reader_.has("length");
        if (!has_no_length && !(reader_.has("slack") && reader_.number("slack") > 0)) return;
        const Anchor one = reader_.end_in(ends.front());
        const Anchor other = reader_.end_in(ends.back());
        const double before = (place_before(one) - place_before(other)).norm();
        const double stretch = (place_now(one) - place_now(other)).norm() - before;
        if (std::abs(stretch) >= tolerance::slight)
            has_no_length ? add_to("length", before) : add_to("slack", -stretch);
    }

    Field& part_;
    Field before_;
    const Kind& kind_;
    const Situation& posed_;
    Workpiece reader_;
};

}  // namespace

Field carried_parts(Field parts, Assembly assembly, const Situation& posed, Formulas& formulas) {
    for (Field& part : parts.items) Carrying(part, assembly, posed, formulas).carry();
    return parts;
}

}  // namespace spinlab::mechanism
