#include "scenes/mechanisms/pushes/pushes.hpp"

#include "scenes/mechanisms/description/fields.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"
#include "scenes/mechanisms/parts/kind.hpp"
#include "scenes/mechanisms/pushes/carried_parts.hpp"
#include "scenes/mechanisms/pushes/posing.hpp"

namespace spinlab::mechanism {
namespace {

Assembly assembled(const Settings& settings) { return as_mechanism(settings.topic())->assemble(settings); }

int index_of(const Assembly& assembly, const std::string& body) { return assembly.find_solid(body)->body; }

std::vector<std::string> slack_ropes(const Settings& settings) {
    std::vector<std::string> names;
    const Field parts = pushed_parts(settings);
    for (const Field& part : parts.items) {
        const Field* slack = part.find("slack");
        if (slack && (slack->number > 0 || slack->type == Field::Type::text)) names.push_back(part.key);
    }
    return names;
}

bool is_same_apparatus(const Assembly& one, const Assembly& other) {
    const auto is_near = [](double a, double b) { return std::abs(a - b) <= tolerance::slight * std::abs(a); };
    const auto is_same_body = [&](const Body& a, const Body& b) {
        return a.mass == b.mass && is_near(a.inertia, b.inertia);
    };
    const auto is_same_piece = [](const Feature& a, const Feature& b) { return a.start == b.start && a.end == b.end; };
    return std::ranges::equal(one.bodies, other.bodies, is_same_body) &&
           std::ranges::equal(one.solids, other.solids, [&](const Solid& a, const Solid& b) {
               return a.is_fixed() ? std::ranges::equal(a.outline.features, b.outline.features, is_same_piece)
                                   : is_near(a.reach, b.reach);
           });
}

Settings with_parts(Settings settings, const Field& parts) {
    settings.pushed = {};
    for (const Field& part : parts.items) {
        const Field* own = as_mechanism(settings.topic())->mechanism().parts.find(part.key);
        if (!own || *own != part) settings.pushed.items.push_back(part);
    }
    return settings;
}

}  // namespace

Field pushed_parts(const Settings& settings) {
    Field parts = as_mechanism(settings.topic())->mechanism().parts;
    for (const Field& part : settings.pushed.items) put(parts, part.key, part);
    return parts;
}

std::vector<std::string> sliders_of_start(const Settings& settings, const std::string& body) {
    const Assembly first = assembled(settings);
    const int own = index_of(first, body);
    const Posing posing(first, own, Vector2::Zero(), slack_ropes(settings));
    std::vector<std::string> names;
    for (const Setting& slider : settings.topic().settings) {
        Settings nudged = settings;
        nudged.set(slider.name, settings[slider.name] + tolerance::minor * (slider.slider.high - slider.slider.low));
        std::vector<MechanismError> faults;
        const Assembly other = as_mechanism(settings.topic())->assemble(nudged, &faults);
        if (!faults.empty() || !is_same_apparatus(first, other)) continue;
        std::vector<Vector2> shifts;
        shifts.reserve(first.bodies.size());
        for (std::size_t i = 0; i < first.bodies.size(); ++i)
            shifts.emplace_back(other.bodies[i].start - first.bodies[i].start);
        const bool moves_any = std::ranges::any_of(shifts, [](const Vector2& shift) { return !shift.isZero(0); });
        if (moves_any ? !shifts[own].isZero(0) && posing.allows(shifts)
                      : first.bodies[own].velocity != other.bodies[own].velocity)
            names.push_back(slider.name);
    }
    return names;
}

Settings with_body_moved(const Settings& settings, const Hold& hold, const Vector2& by) {
    const MechanismScene& scene = *as_mechanism(settings.topic());
    const Assembly assembly = assembled(settings);
    const Situation posed =
        Posing(assembly, index_of(assembly, hold.body), hold.offset, slack_ropes(settings)).moved(by);
    Formulas formulas(settings, scene.mechanism(), assembly.columns);
    return with_parts(settings, carried_parts(pushed_parts(settings), assembly, posed, formulas));
}

// Of the keys that can say it, the one is taken that stays true when a slider changes the geometry.
Settings with_body_launched(const Settings& settings, const std::string& body, const Vector2& velocity) {
    const Assembly assembly = assembled(settings);
    const int index = index_of(assembly, body);
    const Body& own = assembly.bodies[index];
    const Pose pose = Posing(assembly, index, Vector2::Zero(), slack_ropes(settings)).launched(velocity);
    if (pose.velocity.isZero(0) && !velocity.isZero(0)) return settings;
    const bool is_hinged = std::ranges::any_of(assembly.links, [&](const auto& link) {
        return link->hinge && link->start == 0 && link->bodies == std::vector{index, room};
    });
    Field parts = pushed_parts(settings);
    Field& part = *entry_of(parts, body);
    drop(part, {"velocity", "speed"});
    if (own.track)
        put(part, "speed",
            number_field(pose.velocity.dot(assembly.solids[*own.track].outline.place_at(own.along).tangent)));
    else if (is_hinged)
        put(part, "spin", number_field(pose.spin));
    else
        put(part, "velocity", point_field(pose.velocity));
    return with_parts(settings, parts);
}

std::vector<PushedBlow> pushed_blows(const Settings& settings) {
    std::vector<PushedBlow> blows;
    if (settings.pushed.items.empty()) return blows;
    const Assembly assembly = assembled(settings);
    for (const auto& link : assembly.links) {
        const std::optional<Blow>& blow = link->blow;
        if (blow && !as_mechanism(settings.topic())->mechanism().parts.find(link->name))
            blows.push_back(
                {link->name, {assembly.solid_of(blow->at.body).name, blow->at.offset}, blow->time, blow->impulse});
    }
    return blows;
}

Settings with_blow(Settings settings, const PushedBlow& blow) {
    const std::string name = blow.name.empty() ? free_name(pushed_parts(settings), "blow") : blow.name;
    if (blow.impulse.isZero(0)) {
        drop(settings.pushed, {name});
        return settings;
    }
    const Assembly assembly = assembled(settings);
    const Field body = text_field(blow.hold.body);
    const Vector2 at = assembly.bodies[index_of(assembly, blow.hold.body)].start + blow.hold.offset;
    put(settings.pushed, name,
        table_field({{"kind", text_field("blow")},
                     {"at", blow.hold.offset.isZero(0) ? body : table_field({{"body", body}, {"at", point_field(at)}})},
                     {"impulse", point_field(blow.impulse)},
                     {"time", number_field(blow.time)}}));
    return settings;
}

}  // namespace spinlab::mechanism
