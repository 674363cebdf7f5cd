#include "tests/support/restatements.hpp"

#include <fmt/core.h>

#include <map>

#include "tests/support/fields.hpp"

namespace spinlab::test {
namespace fields {
namespace {

constexpr double usual_gravity = 9.81;
constexpr double usual_duration = 3;
/// As in `p007_`.
constexpr std::size_t rank_prefix_length = 5;

void require_plain(Field& part) {
    if (kind_of(part) == "gate") throw std::invalid_argument(part.key + ": a gate cannot be restated");
    visit_within(part, [&](std::string_view key, const Field& field) {
        const bool is_word = key == "kind" || (key == "turn" && field.text.ends_with("clockwise"));
        if (field.type == Field::Type::text && !is_word && !is_reference(key, field)) std::ignore = number_in(field);
        // Under a key that also takes names, a formula shows as a coordinate that is text.
        if (is_one_of(key, {"at", "ends", "path"}) && field.type == Field::Type::list && field.key != "ends" &&
            field.key != "path")
            std::ignore = pair_in(field);
    });
}

/// Gravity cannot be turned, so each weight becomes a force.
std::optional<Mechanism> with_weights_towards(const Vector2& down, Mechanism mechanism) {
    if (std::ranges::any_of(mechanism.parts.items, [](const Field& part) { return part.find("through"); })) return {};
    const double g = number_or(mechanism.sliders, "g", usual_gravity);
    put(mechanism.sliders, "g", field_of(0.0));
    for (const Field& body : std::vector(mechanism.parts.items)) {
        const double weight = g * number_or(body, "mass", 0);
        if (weight == 0) continue;
        Field force;
        put(force, "kind", field_of("force"));
        put(force, "at", field_of(body.key));
        put(force, "force", field_of(Vector2(weight * down)));
        put(mechanism.parts, "weight_of_" + body.key, force);
    }
    return mechanism;
}

/// Reverses the order of the file, that of the names, and that within each contact.
Mechanism with_orders_reversed(Mechanism mechanism) {
    std::map<std::string, std::string> names;
    for (const Field& part : mechanism.parts.items) names[part.key];
    std::size_t rank = names.size();
    for (auto& [stated, ranked] : names) ranked = fmt::format("p{:03}_{}", --rank, stated);

    std::ranges::reverse(mechanism.parts.items);
    for (Field& part : mechanism.parts.items) {
        part.key = names.at(part.key);
        if (Field* between = entry_of(part, "between")) std::ranges::reverse(between->items);
        visit_within(part, [&](std::string_view key, Field& field) {
            if (!is_reference(key, field)) return;
            const std::string name = field.text.substr(0, field.text.find('.'));
            field.text.replace(0, name.size(), names.at(name));
        });
    }
    return mechanism;
}

bool all_starts_between(Field& parts, double left, double right) {
    bool is_between = true;
    for (Field& part : parts.items) {
        if (kind_of(part) == "track") continue;
        visit_within(part, [&](std::string_view key, const Field& field) {
            if (is_place(key, field) && (pair_in(field).x() < left || pair_in(field).x() > right)) is_between = false;
        });
    }
    return is_between;
}

/// A floor with something beyond its ends is left alone, since a longer one might be in that thing's way.
std::optional<Mechanism> with_long_floor(Mechanism mechanism) {
    constexpr double times_as_long = 1000;
    Field* floor = entry_of(mechanism.parts, "floor");
    if (!floor || kind_of(*floor) != "track" || !floor->find("to")) return {};
    const Vector2 from = pair_in(*floor->find("from"));
    const Vector2 to = pair_in(*floor->find("to"));
    if (!all_starts_between(mechanism.parts, from.x(), to.x())) return {};

    const Vector2 added = (times_as_long - 1) / 2 * (to - from);
    put(*floor, "from", field_of(Vector2(from - added)));
    put(*floor, "to", field_of(Vector2(to + added)));
    for (Field& part : mechanism.parts.items) {
        if (const Field* on = part.find("on"); on && on->text == "floor")
            put(part, "along", field_of(number_or(part, "along", 0) + added.norm()));
    }
    return mechanism;
}

Mechanism with_long_duration(Mechanism mechanism) {
    mechanism.duration = 3 * mechanism.duration.value();
    return mechanism;
}

}  // namespace
}  // namespace fields

std::optional<Mechanism> Restatement::of(const Mechanism& stated) const {
    Mechanism mechanism = stated;
    for (Field& part : mechanism.parts.items) fields::require_plain(part);
    mechanism.duration = stated.duration.value_or(fields::usual_duration);
    return rewrite(similarity.image_of(std::move(mechanism)));
}

std::span<const Restatement> restatements() {
    static const Similarity turn{.degrees = 37};
    static const std::vector<Restatement> all{
        {"stated"},
        {"mirrored", {.mirrors = true}},
        {"turned", turn,
         [](Mechanism turned) {
             return fields::with_weights_towards(turn.direction({0, -1}), std::move(turned));
         }},
        {"enlarged", {.scale = 10}},
        {"shrunk", {.scale = 0.1}},
        {"moved", {.shift = {310, -170}}},
        {"reordered", {}, fields::with_orders_reversed},
        {"long-floor", {}, fields::with_long_floor},
        {"long-run", {}, fields::with_long_duration}};
    return all;
}

std::string restated_name(const Mechanism& restated, std::string_view stated_name) {
    if (restated.parts.find(stated_name)) return std::string(stated_name);
    for (const Field& part : restated.parts.items) {
        if (part.key.size() == fields::rank_prefix_length + stated_name.size() && part.key.ends_with(stated_name))
            return part.key;
    }
    throw std::out_of_range(fmt::format("there is no part {}", stated_name));
}

}  // namespace spinlab::test
