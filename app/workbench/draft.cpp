#include "app/workbench/draft.hpp"

#include "scenes/language/typed_text.hpp"

namespace spinlab::workbench {
namespace {

const Field& empty_table() {
    static const Field empty;
    return empty;
}

template <typename Read>
auto unless_refused(const Read& read) -> std::optional<decltype(read())> {
    try {
        return read();
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace

Draft::Draft(Design design) : design_(std::move(design)), settings_(draft_settings_for(design_)) {
    const MechanismScene& scene = *as_mechanism(settings_.topic());
    std::vector<MechanismError> faults;
    assembly_ = scene.assemble(settings_, &faults);
    for (Solid& track : assembly_.solids) {
        if (!track.is_track() || track.is_fixed()) continue;
        track.outline = assembly_.outline_in_room(track);
        track.body = room;
    }
    formulas_ = unless_refused([&] {
                    return std::make_shared<Formulas>(settings_, scene.mechanism(), assembly_.columns);
                }).value_or(nullptr);
    static const Mechanism without_values;
    if (!formulas_) formulas_ = std::make_shared<Formulas>(settings_, without_values, assembly_.columns);
}

std::optional<double> Draft::number(const Field* field) const {
    if (!field) return std::nullopt;
    if (const auto term = unless_refused([&] { return formulas_->term_of(*field); }))
        return term->node ? std::nullopt : std::optional(term->value);
    // It may carry its key's unit.
    return parse_number(field->text.substr(0, field->text.find_first_not_of("-.0123456789")));
}

std::vector<double> Draft::values_in(std::string_view formula, std::string_view slider) const {
    return unless_refused([&] { return formulas_->values_in(formula, slider); }).value_or(std::vector<double>());
}

std::optional<Vector2> Draft::point(const Field* field) const {
    if (!field || field->type != Field::Type::list || field->items.size() != 2) return std::nullopt;
    const auto x = number(&field->items.front());
    const auto y = number(&field->items.back());
    return x && y ? std::optional(Vector2(*x, *y)) : std::nullopt;
}

std::optional<End> Draft::end(const Field* field) const {
    if (!field) return std::nullopt;
    if (field->find("over")) {
        const Solid* disc = solid(text_at(*field, "over"));
        if (!disc || disc->is_track()) return std::nullopt;
        const double sense = same_name(text_at(*field, "turn"), "clockwise") ? -1 : 1;
        return End{disc->name, assembly_.bodies[disc->body].middle(),
                   sense * number(field->find("radius")).value_or(disc->radius())};
    }
    return unless_refused([&] {
        const Workpiece reader(Entries(empty_table(), {}, {}, *formulas_), assembly_, {});
        const Field* hand = field->find("pull") ? field->find("at") : nullptr;
        const Anchor anchor = reader.end_in(hand ? *hand : *field);
        return End{anchor.body == room ? "" : assembly_.solid_of(anchor.body).name,
                   assembly_.bodies[anchor.body].start + anchor.offset};
    });
}

std::optional<Vector2> Draft::place_of(const Field& part) const {
    if (const auto at = end(part.find(key_with(part, Meaning::end)))) return at->place;
    const std::span<const Field> joins = items_at(part, "joins");
    const Body* first = joins.empty() ? nullptr : body(joins.front().text);
    return first ? std::optional(first->middle()) : std::nullopt;
}

Names Draft::named_by(const Field& part) const {
    Names names;
    Field copy = part;
    for_each_text(copy, kind_of(part).keys, [&](const Field& text, Meaning meaning) {
        if (meaning == Meaning::column && !owner_of(text.text).empty()) names.push_back(owner_of(text.text));
        if (meaning != Meaning::part) return;
        const std::string name = text.text.substr(0, text.text.find('.'));
        const std::size_t plus = name.find('+');
        names.push_back(name.substr(0, plus));
        if (plus != std::string::npos) names.push_back(name.substr(plus + 1));
    });
    return names;
}

std::string Draft::owner_of(std::string_view column) const {
    for (const std::vector<Column>* all : {&settings_.scene().columns, &settings_.scene().outcomes}) {
        const auto found = std::ranges::find_if(*all, [&](const Column& each) { return same_name(each.name, column); });
        if (found != all->end()) return found->part;
    }
    return {};
}

bool Draft::is_pulley(const Solid& solid) const {
    if (solid.is_track() || !solid.is_disc() || assembly_.bodies[solid.body].track) return false;
    const auto hinge = hinge_of(solid.name);
    return !solid.meets_others || (hinge && (*hinge - assembly_.bodies[solid.body].middle()).norm() < 1e-9);
}

bool Draft::has_rope_round(std::string_view disc) const {
    return std::ranges::any_of(parts(), [&](const Field& each) {
        return std::ranges::any_of(items_at(each, key_with(each, Meaning::ends)),
                                   [&](const Field& entry) { return same_name(text_at(entry, "over"), disc); });
    });
}

std::optional<Vector2> Draft::hinge_of(std::string_view body) const {
    for (const Field& each : parts()) {
        const std::span<const Field> joins = items_at(each, "joins");
        if (joins.size() == 1 && same_name(joins.front().text, body) && is_of(each, Joint::hinge))
            return place_of(each);
    }
    return std::nullopt;
}

}  // namespace spinlab::workbench
