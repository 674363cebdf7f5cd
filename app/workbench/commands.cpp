#include "app/workbench/commands.hpp"

#include <regex>

#include "app/workbench/faces.hpp"
#include "app/workbench/moving.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/description/sliders.hpp"
#include "scenes/mechanisms/description/textbook.hpp"

namespace spinlab::workbench {
namespace {

using Renaming = std::map<std::string, std::string>;

/// `replace` gives the text for each name in a text, which is handed to it in lower case.
std::string with_names_replaced(const std::string& text,
                                const std::function<std::optional<std::string>(const std::string&)>& replace) {
    static const std::regex word(R"(\.?\w{1,200})");
    std::string result;
    auto done = text.begin();
    for (std::sregex_iterator each(text.begin(), text.end(), word); each != std::sregex_iterator(); ++each) {
        result.append(done, (*each)[0].first).append(replace(lower_case(each->str())).value_or(each->str()));
        done = (*each)[0].second;
    }
    return result.append(done, text.end());
}

/// A column or an outcome of a part that is renamed.
std::optional<std::string> renamed_column(const std::string& column, const Draft& draft, const Renaming& renaming) {
    const std::string owner = lower_case(draft.owner_of(column));
    if (!renaming.contains(owner)) return std::nullopt;
    return std::string(column).replace(lower_case(column).starts_with(owner + "_") ? 0 : column.find('_') + 1,
                                       owner.size(), renaming.at(owner));
}

void rename_in_formula(Field& formula, const Draft& draft, const Renaming& renaming) {
    const Mechanism& mechanism = draft.design().mechanism;
    formula.text = with_names_replaced(formula.text, [&](const std::string& name) {
        return mechanism.sliders.find(name) || mechanism.values.find(name) ? std::nullopt
                                                                           : renamed_column(name, draft, renaming);
    });
}

void rename_within(Field& entry, std::span<const Key> keys, const Draft& draft, const Renaming& renaming) {
    const auto renamed = [&](const std::string& name) {
        return renaming.contains(name) ? std::optional(renaming.at(name)) : std::nullopt;
    };
    for_each_text(entry, keys, [&](Field& text, Meaning meaning) {
        if (meaning == Meaning::part) text.text = with_names_replaced(text.text, renamed);
        if (meaning == Meaning::column) text.text = renamed_column(text.text, draft, renaming).value_or(text.text);
        if (meaning == Meaning::quantity) rename_in_formula(text, draft, renaming);
    });
}

void for_each_value_and_measure(Mechanism& mechanism, const std::function<void(Field&)>& visit) {
    for (Field* table : {&mechanism.values, &mechanism.measures}) {
        for (Field& entry : table->items) {
            Field* formula = entry.type == Field::Type::table ? entry_of(entry, "formula") : &entry;
            if (formula && formula->type == Field::Type::text) visit(*formula);
        }
    }
}

void require_free(const Field& table, std::string_view name, std::string_view new_name) {
    std::vector<std::string_view> taken;
    for (const Field& entry : table.items) {
        if (!same_name(entry.key, name)) taken.emplace_back(entry.key);
    }
    claim_name(Field{std::string(new_name)}, taken);
}

void for_each_formula(Mechanism& mechanism, const std::function<void(Field&)>& visit) {
    const auto if_formula = [&](Field& text, Meaning meaning) {
        if (meaning == Meaning::quantity) visit(text);
    };
    for (Field& part : mechanism.parts.items) for_each_text(part, kind_of(part).keys, if_formula);
    for (Field& entry : mechanism.theory.items) for_each_text(entry, theory_keys(), if_formula);
    for_each_value_and_measure(mechanism, visit);
}

/// False if the part can do without what has gone, and has been changed so.
bool depends_on(const Names& gone, const Draft& draft, Revision& revision, const Field& old) {
    Field& part = revision.part(old.key);
    if (has_name(gone, text_at(part, "fixed_to")) && !face_of(draft, old)) drop(part, {"fixed_to"});
    if (const Body* body = draft.body(old.key); body && has_name(gone, text_at(part, "on"))) {
        revision.seat(old.key, std::nullopt, body->middle());
        if (const std::string_view angle = key_with(part, Meaning::angle); !angle.empty())
            revision.set_measure(part, angle, degrees_of(Placement::of({0, 0}, body->start_angle).heading));
    }
    if (Field* path = entry_of(part, key_with(part, Meaning::ends)); path && path->items.size() > 2) {
        const auto is_gone = [&](const Field& entry) { return has_name(gone, text_at(entry, "over")); };
        path->items.erase(std::remove_if(path->items.begin() + 1, path->items.end() - 1, is_gone),
                          path->items.end() - 1);
    }
    return std::ranges::any_of(draft.named_by(part), [&](const std::string& name) { return has_name(gone, name); });
}

/// With the gates and meters that watch them.
void drop_measures_of(const Names& parts, const Draft& draft, Mechanism& mechanism) {
    const std::span<const Column> columns = draft.assembly().columns;
    for (const Measure& measure : draft.assembly().measures) {
        const auto is_gone = [&](std::size_t column) { return has_name(parts, columns[column].part); };
        if (std::ranges::none_of(measure.expression.columns(), is_gone)) continue;
        const std::string& name = columns[measure.column].name;
        drop(mechanism.measures, {name});
        std::erase_if(mechanism.parts.items, [&](const Field& part) {
            return same_name(text_at(part, key_with(part, Meaning::column)), name);
        });
    }
}

}  // namespace

Design without_parts(const Draft& draft, Names names) {
    Revision revision(draft);
    for (std::size_t known = 0; known < names.size();) {
        known = names.size();
        for (const Field& part : draft.parts()) {
            if (!has_name(names, part.key) && depends_on(names, draft, revision, part)) names.push_back(part.key);
        }
    }
    Mechanism& mechanism = revision.design().mechanism;
    std::erase_if(mechanism.parts.items, [&](const Field& part) { return has_name(names, part.key); });
    drop_idle_faces(revision);
    drop_measures_of(names, draft, mechanism);
    // A formula goes with its column, which may be of a part that stays, such as a rope that has lost a pulley.
    const Settings left = draft_settings_for(revision.design());
    const auto is_gone = [&](const std::string& name) {
        const auto is_it = [&](const Column& column) { return same_name(column.name, name); };
        return !name.empty() && std::ranges::none_of(left.scene().all_columns(), is_it) &&
               std::ranges::none_of(left.scene().outcomes, is_it);
    };
    std::erase_if(mechanism.theory.items, [&](const Field& entry) {
        return is_gone(text_at(entry, "result")) || is_gone(text_at(entry, "when"));
    });
    return revision.design();
}

Design with_copies(const Draft& draft, Names& names, const Scale& scale) {
    Design design = draft.design();
    Field& parts = design.mechanism.parts;
    Names originals = with_inner_links(draft, names);
    std::erase_if(originals, [&](const std::string& name) {
        return kind_of(*draft.part(name)).family >= Family::gate && !has_name(names, name);
    });
    Renaming renaming;
    Eigen::AlignedBox2d box;
    for (const Field& part : draft.parts()) {
        if (!has_name(originals, part.key)) continue;
        put(parts, renaming[lower_case(part.key)] = free_name(parts, part.key.substr(0, 36)), part);
        for (const Vector2& point : draft.solid(part.key) ? silhouette_of(draft, part, scale).line : Polyline())
            box.extend(point);
    }
    for (const auto& [name, copy] : renaming)
        rename_within(*entry_of(parts, copy), kind_of(*draft.part(name)).keys, draft, renaming);
    const Draft copied(design);
    Revision revision(copied);
    const double aside = box.isEmpty() ? 0 : to_nearest(box.sizes().x() + scale.body, scale.grid);
    for (const auto& [name, copy] : renaming) {
        if (!has_name(originals, text_at(*draft.part(name), "on"))) revision.shift(copy, {aside, 0});
    }
    for (std::string& name : names) name = renaming.at(lower_case(name));
    return revision.design();
}

Design with_part_renamed(const Draft& draft, std::string_view name, std::string_view new_name) {
    Design design = draft.design();
    require_free(design.mechanism.parts, name, new_name);
    const Renaming renaming{{lower_case(name), std::string(new_name)}};
    entry_of(design.mechanism.parts, name)->key = new_name;
    for (Field& part : design.mechanism.parts.items) rename_within(part, kind_of(part).keys, draft, renaming);
    for (Field& entry : design.mechanism.theory.items) rename_within(entry, theory_keys(), draft, renaming);
    for_each_value_and_measure(design.mechanism, [&](Field& formula) { rename_in_formula(formula, draft, renaming); });
    return design;
}

Design with_slider_renamed(Design design, std::string_view name, std::string_view new_name) {
    require_free(design.mechanism.sliders, name, new_name);
    entry_of(design.mechanism.sliders, name)->key = new_name;
    if (auto moved = design.moved.extract(std::string(name))) design.moved[std::string(new_name)] = moved.mapped();
    for_each_formula(design.mechanism, [&](Field& formula) {
        formula.text = with_names_replaced(formula.text, [&](const std::string& each) {
            return same_name(each, name) ? std::optional(std::string(new_name)) : std::nullopt;
        });
    });
    return design;
}

Design without_slider(const Draft& draft, std::string_view name) {
    Design design = draft.design();
    const Field own = text_field(std::string(name));
    const double value = draft.number(&own).value_or(0);
    drop(design.mechanism.sliders, {name});
    design.moved.erase(own.text);
    // Gravity is a setting even if it is not declared.
    if (same_name(name, "g")) {
        design.moved["g"] = value;
        return design;
    }
    for_each_formula(design.mechanism, [&](Field& formula) {
        if (same_name(trimmed(formula.text), name)) return assign(formula, number_field(value));
        const std::vector<double> values = draft.values_in(formula.text, name);
        auto next = values.begin();
        formula.text = with_names_replaced(formula.text, [&](const std::string& each) -> std::optional<std::string> {
            if (!same_name(each, name)) return std::nullopt;
            const double here = next == values.end() ? value : *next++;
            return here < 0 ? "(" + exact(here) + ")" : exact(here);
        });
    });
    return design;
}

Design cured(Design design, const MechanismError& fault) {
    Field* part = entry_of(design.mechanism.parts, fault.name());
    if (!part || !fault.cure()) return design;
    for (const std::string_view key : fault.cure()->dropped) drop(*part, {key});
    for (const Field& entry : fault.cure()->given) put(*part, entry.key, entry);
    return design;
}

}  // namespace spinlab::workbench
