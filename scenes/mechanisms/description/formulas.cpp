#include "scenes/mechanisms/description/formulas.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/description/formula_tokens.hpp"
#include "scenes/mechanisms/description/keys.hpp"
#include "scenes/mechanisms/description/own_conversions.hpp"
#include "scenes/mechanisms/description/slider_units.hpp"

namespace spinlab::mechanism {
namespace {

const Field& formula_of_measure(const Field& entry) {
    const Field* formula = entry.type == Field::Type::table ? entry.find("formula") : &entry;
    if (!formula) throw MechanismError(entry.key, entry.line, i18n("%1 is missing", {"formula"}));
    return *formula;
}

}  // namespace

const Mechanism Formulas::nothing;

Formulas::Formulas(const Settings& sliders, const Mechanism& mechanism, std::span<const Column> columns)
    : mechanism_(&mechanism), columns_(columns) {
    sliders_.reserve(sliders.topic().settings.size());
    for (const Setting& setting : sliders.topic().settings)
        sliders_.push_back({setting.name, sliders[setting.name], unit_size_of(setting)});
    for (const Field& value : mechanism.values.items) std::ignore = term_of_entry(value, value);
}

bool Formulas::is_reserved(std::string_view name) {
    constexpr auto reserved = std::to_array<std::string_view>(
        {"pi", "sqrt", "abs", "min", "max", "sin", "cos", "tan", "asin", "acos", "atan"});
    return std::ranges::count(reserved, lower_case(name)) > 0;
}

const Formulas::Slider* Formulas::find_slider(std::string_view name) const {
    const auto found = std::ranges::find_if(sliders_, [&](const Slider& each) { return same_name(each.name, name); });
    return found == sliders_.end() ? nullptr : &*found;
}

bool Formulas::is_own(std::string_view name) const { return find_slider(name) || mechanism_->values.find(name); }

Term Formulas::term_named(std::string_view name) {
    if (const Slider* slider = find_slider(name)) return {slider->value * slider->unit_size};
    if (const Field* value = mechanism_->values.find(name)) return term_of_entry(*value, *value);
    if (const Field* entry = mechanism_->measures.find(name)) return term_of_entry(*entry, formula_of_measure(*entry));
    if (same_name(name, "pi")) return {std::numbers::pi};
    if (same_name(name, "rad")) return {180 / std::numbers::pi};
    return same_name(name, "deg") ? Term{1} : term_of_column(name);
}

Term Formulas::term_of_entry(const Field& entry, const Field& formula) {
    const auto [known, is_new] = known_.try_emplace(&entry);
    if (!is_new && !known->second) throw InputError(i18n("%1 depends on itself", {entry.key}));
    try {
        if (is_new) known->second = blaming(entry.key, formula.line, [&] { return term_of(formula); });
    } catch (const MechanismError&) {
        known_.erase(&entry);
        throw;
    }
    return known->second.value();
}

Term Formulas::term_of_column(std::string_view name) {
    const auto column = std::ranges::find_if(columns_, [&](const Column& each) { return same_name(each.name, name); });
    if (column == columns_.end()) {
        std::vector<std::string_view> names;
        for (const Column& each : columns_) {
            if (!each.part.empty() && lower_case(name).starts_with(lower_case(each.part) + "_"))
                names.emplace_back(each.name);
        }
        if (!names.empty()) std::ignore = index_of_name(name, names, i18n("there is no column"));
        if (same_name(name, "e"))
            throw InputError(i18n("there is no slider or value e. For a power of e, write exp(…)"));
        for (const Column& each : columns_) {
            if (same_name(each.name, each.part + "_" + std::string(name)) ||
                same_name(each.name, std::string(name) + "_x"))
                throw InputError(i18n("there is no slider or value %1. A part's columns have names such as %2",
                                      {in_quotes(name), each.name}));
        }
        names = names_of(sliders_);
        names.emplace_back("pi");
        for (const Field* table : {&mechanism_->values, &mechanism_->measures}) {
            for (const Field& entry : table->items) names.emplace_back(entry.key);
        }
        std::ignore = index_of_name(name, names, i18n("there is no slider or value"));
    }
    if (!column->words.empty()) throw InputError(i18n("%1 is a word, which no formula can use", {column->name}));
    const auto [known, is_new] = nodes_of_columns_.try_emplace(column - columns_.begin(), nodes_.size());
    if (is_new) nodes_.push_back({Operation::column, static_cast<int>(known->first)});
    return {.node = known->second};
}

std::vector<double> Formulas::values_in(std::string_view formula, std::string_view name) {
    std::vector<std::string_view> tokens = tokens_of(formula);
    std::vector<double> found(std::ranges::count_if(tokens, [&](auto token) { return same_name(token, name); }),
                              term_named(name).value);
    const Slider* slider = find_slider(name);
    if (!slider || slider->unit_size == 1 || formula.size() > longest_formula) return found;
    if (!is_own("rad"))
        std::ranges::replace_if(
            tokens, [](auto token) { return same_name(token, "rad"); }, "57.29577951308232");
    const std::vector<bool> converted = own_conversions(tokens, name, slider->unit_size, mechanism_->values);
    for (std::size_t i = 0; i < converted.size(); ++i) {
        if (converted[i]) found[i] = slider->value;
    }
    return found;
}

// Capitals count as small letters, so a period `T` takes the name of the time.
void Formulas::refuse_hidden_time(std::string_view formula, std::span<const std::string_view> tokens) const {
    const auto has = [&](std::string_view token) { return std::ranges::count(tokens, token) > 0; };
    const Slider* slider = find_slider("t");
    const Field* value = mechanism_->values.find("t");
    const bool is_capital = slider ? slider->name == "T" : value && value->key == "T";
    if (is_capital && has("t") && (has("T") || (has("rad") && !is_own("rad"))))
        throw InputError(
            i18n("in the formula %1, t would be T and not the time, since capitals count as small letters. Give T "
                 "another name",
                 {in_quotes(formula)}));
}

Term Formulas::term_of(const Field& field) {
    if (field.type == Field::Type::number && std::isfinite(field.number)) return {field.number};
    if (field.type == Field::Type::number)
        throw InputError(i18n("%1 must be a finite number, not %2", {field.key, exact(field.number)}));
    if (field.type != Field::Type::text)
        throw InputError(i18n("%1 must be a number, or a formula in quotes", {field.key}));
    if (const auto number = parse_number(field.text)) return {*number};
    if (field.text.size() > longest_formula)
        throw InputError(i18n("a formula may have at most %1 letters", {std::to_string(longest_formula)}));

    const std::vector<std::string_view> tokens = tokens_of(field.text);
    refuse_hidden_time(field.text, tokens);
    std::vector<std::optional<Term>> operands(tokens.size());
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view token = tokens[i];
        if (!is_name_token(token) || (i + 1 < tokens.size() && tokens[i + 1] == "(" && !is_own(token))) continue;
        Term& term = operands[i].emplace(term_named(token));
        term.states_angle = term.states_angle || same_name(token, "rad") || same_name(token, "deg");
        if (const Slider* slider = find_slider(token); slider && slider->unit_size != 1) {
            const auto is_same = [&](std::string_view other) { return same_name(other, token); };
            term.value = values_in(field.text, token).at(std::ranges::count_if(std::span(tokens).first(i), is_same));
        }
    }
    const Term term = parse_formula(field.text, tokens, operands, nodes_);
    if (std::isfinite(term.value)) return term;
    throw InputError(i18n("the formula %1 has no value, as when it divides by 0 or takes the root of a negative number",
                          {in_quotes(field.text)}));
}

double Formulas::value_of(const Field& field) {
    const Term term = term_of(field);
    if (!term.node) return term.value;
    throw InputError(i18n(
        "the formula %1 depends on %2, which changes during the run, but %3 is worked out once, before it. Only a "
        "force, a torque, a pull, a motor's acceleration and the friction of a track, a contact or a guide may change",
        {in_quotes(field.text), columns_[expression_of(term).columns().front()].name, field.key}));
}

Expression Formulas::expression_of(const Term& term) {
    if (term.node) return {nodes_, *term.node};
    return {std::array{Expression::Node{.value = term.value}}, 0};
}

Expression Formulas::measure(const Field& entry) {
    return expression_of(term_of_entry(entry, formula_of_measure(entry)));
}

}  // namespace spinlab::mechanism
