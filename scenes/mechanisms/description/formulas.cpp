#include "scenes/mechanisms/description/formulas.hpp"

#include <muParser.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>

#include "engine/numerics/scratch_pool.hpp"
#include "engine/numerics/trigonometry.hpp"
#include "scenes/kit/kit.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/description/formula_tokens.hpp"
#include "scenes/mechanisms/description/own_conversions.hpp"
#include "scenes/mechanisms/description/slider_units.hpp"

namespace spinlab::mechanism {
namespace {

constexpr auto function_names =
    std::to_array<std::string_view>({"sqrt", "abs", "min", "max", "sin", "cos", "tan", "asin", "acos", "atan"});
constexpr std::size_t longest_formula = 2000;

/// It knows only the functions above, and is given numbers in place of all other names.
struct Calculator : mu::Parser {
    Calculator() {
        ClearFun();
        ClearConst();
        // Its optimiser would regroup the arithmetic, and with that the rounding.
        EnableOptimizer(false);
        DefineFun(
            "sqrt", +[](double x) { return std::sqrt(x); });
        DefineFun(
            "abs", +[](double x) { return std::abs(x); });
        DefineFun(
            "min", +[](const double* all, int count) { return *std::min_element(all, all + count); });
        DefineFun(
            "max", +[](const double* all, int count) { return *std::max_element(all, all + count); });
        DefineFun("sin", kit::sin_degrees);
        DefineFun("cos", kit::cos_degrees);
        DefineFun(
            "tan", +[](double x) { return kit::sin_degrees(x) / kit::cos_degrees(x); });
        DefineFun(
            "asin", +[](double x) { return kit::degrees(arcsine(x)); });
        DefineFun(
            "acos", +[](double x) { return kit::degrees(arccosine(x)); });
        DefineFun(
            "atan", +[](double x) { return kit::degrees(arctangent(x, 1)); });
    }
};

/// The two numbers round the comma at `at`, if they could be one with a decimal comma.
std::string_view decimal_round(std::span<const std::string_view> tokens, std::size_t at) {
    if (at == 0 || at + 1 == tokens.size()) return {};
    const std::string_view whole = tokens[at - 1];
    const std::string_view decimals = tokens[at + 1];
    const std::string_view both(whole.data(), decimals.data() + decimals.size());
    const bool are_numbers = is_number_token(whole) && is_number_token(decimals);
    return are_numbers && both.size() == whole.size() + 1 + decimals.size() && parse_number(both) ? both : "";
}

/// min(L, 0,5) has two values or three. min(0,5) can only have two.
void require_plain_commas(std::span<const std::string_view> tokens, std::string_view formula) {
    struct Bracket {
        int commas = 0;
        std::string_view decimal;
    };
    std::vector<Bracket> open;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i] == "(") open.emplace_back();
        if (tokens[i] == ")" && !open.empty()) open.pop_back();
        if (tokens[i] != "," || open.empty()) continue;
        Bracket& bracket = open.back();
        if (bracket.decimal.empty()) bracket.decimal = decimal_round(tokens, i);
        if (++bracket.commas < 2 || bracket.decimal.empty()) continue;
        throw InputError(
            i18n("%1 in the formula %2 may be one number or two. Write a decimal point, or a space after the comma",
                 {in_quotes(bracket.decimal), in_quotes(formula)}));
    }
}

std::string cause_of(mu::EErrorCodes code) {
    switch (code) {
        case mu::ecMISSING_PARENS:
        case mu::ecUNEXPECTED_PARENS:
            return i18n("its brackets do not pair up, or a * is missing before one");
        case mu::ecUNEXPECTED_VAL:
        case mu::ecUNEXPECTED_FUN:
            return i18n("a * or another sign is missing between two values");
        case mu::ecUNEXPECTED_ARG:
        case mu::ecUNEXPECTED_ARG_SEP:
        case mu::ecTOO_MANY_PARAMS:
            return i18n("it has a comma too many. Write decimals with a point");
        default:
            return i18n("a value is missing beside a sign, or after a function");
    }
}

}  // namespace

Formulas::Formulas(const Settings& sliders, const Field& values)
    : Formulas(
          [&] {
              std::vector<Named> named;
              named.reserve(sliders.topic().settings.size());
              for (const Setting& setting : sliders.topic().settings)
                  named.push_back({setting.name, sliders[setting.name], unit_size_of(setting)});
              return named;
          }(),
          values) {}

Formulas::Formulas(std::vector<Named> sliders, const Field& values) : known_(std::move(sliders)), values_(values) {
    known_.push_back({"pi", std::numbers::pi});
    for (const Field& value : values.items) std::ignore = value_named(value.key);
}

bool Formulas::is_reserved(std::string_view name) {
    return same_name(name, "pi") || std::ranges::count(function_names, lower_case(name)) > 0;
}

double Formulas::value_named(std::string_view name) {
    for (const Named& known : known_) {
        if (same_name(known.name, name)) return known.value * known.unit_size;
    }
    const Field* formula = values_.find(name);
    if (!formula) {
        std::vector<std::string_view> names = names_of(known_);
        for (const Field& value : values_.items) {
            if (std::ranges::count(names, value.key) == 0) names.emplace_back(value.key);
        }
        std::ignore = index_of_name(name, names, i18n("there is no slider or value"));
    }
    if (std::ranges::count(pending_, formula) > 0) throw InputError(i18n("%1 depends on itself", {name}));
    pending_.push_back(formula);
    try {
        known_.push_back({formula->key, value_of(*formula)});
    } catch (const MechanismError&) {
        throw;
    } catch (const InputError& error) {
        throw MechanismError(formula->key, formula->line, error.what());
    }
    pending_.pop_back();
    return known_.back().value;
}

std::vector<double> Formulas::values_in(std::string_view formula, std::string_view name) {
    const std::vector<std::string_view> tokens = tokens_of(formula);
    std::vector<double> found(std::ranges::count_if(tokens, [&](auto token) { return same_name(token, name); }),
                              value_named(name));
    const auto slider = std::ranges::find_if(known_, [&](const Named& known) { return same_name(known.name, name); });
    if (slider == known_.end() || slider->unit_size == 1 || formula.size() > longest_formula) return found;
    const std::vector<bool> converted = own_conversions(tokens, name, slider->unit_size, values_);
    for (std::size_t i = 0; i < converted.size(); ++i) {
        if (converted[i]) found[i] = slider->value;
    }
    return found;
}

std::string Formulas::with_values_in_place(std::string_view formula) {
    const std::vector<std::string_view> tokens = tokens_of(formula);
    require_plain_commas(tokens, formula);
    std::map<std::string, std::vector<double>> to_come;
    const auto next_value_of = [&](std::string_view name) {
        std::vector<double>& values = to_come[lower_case(name)];
        if (values.empty()) values = values_in(formula, name);
        const double value = values.front();
        values.erase(values.begin());
        return value < 0 ? "(" + exact(value) + ")" : exact(std::abs(value)) + " ";
    };
    const auto has_value = [&](std::string_view name) {
        return values_.find(name) ||
               std::ranges::any_of(known_, [&](const Named& known) { return same_name(known.name, name); });
    };
    std::string plain;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view token = tokens[i];
        if (is_number_token(token)) {
            plain.append(token).append(" ");
        } else if (is_name_token(token) && i + 1 < tokens.size() && tokens[i + 1] == "(" && !has_value(token)) {
            plain += function_names[index_of_name(token, function_names, i18n("there is no function"))];
        } else if (is_name_token(token)) {
            plain += next_value_of(token);
        } else if (token == "−") {
            plain += '-';
        } else if (std::string_view("+-*/^(),").find(token) != std::string_view::npos) {
            plain += token;
        } else {
            throw InputError(
                i18n("the formula %1 cannot be read from %2 on. It may have + - * / ^ and brackets",
                     {in_quotes(formula), in_quotes(trimmed(formula.substr(token.data() - formula.data())))}));
        }
    }
    return plain;
}

double Formulas::value_of(const Field& field) {
    if (field.type == Field::Type::number && std::isfinite(field.number)) return field.number;
    if (field.type != Field::Type::text)
        throw InputError(i18n("%1 must be a number, or a formula in quotes", {field.key}));
    if (const auto number = parse_number(field.text)) return *number;
    if (field.text.size() > longest_formula)
        throw InputError(i18n("a formula may have at most %1 letters", {std::to_string(longest_formula)}));
    const std::string plain = with_values_in_place(field.text);
    if (const auto number = plain.find(',') == std::string::npos ? parse_number(plain) : std::nullopt) return *number;

    static ScratchPool<Calculator> calculators;
    auto calculator = calculators.borrow();
    const auto unreadable = [&](mu::EErrorCodes code) {
        return InputError(i18n("the formula %1 cannot be read: %2", {in_quotes(field.text), cause_of(code)}));
    };
    double value = 0;
    try {
        calculator->SetExpr(plain);
        value = calculator->Eval();
    } catch (const mu::ParserError& error) {
        throw unreadable(error.GetCode());
    }
    if (calculator->GetNumResults() != 1) throw unreadable(mu::ecUNEXPECTED_ARG);
    if (!std::isfinite(value)) {
        throw InputError(
            i18n("the formula %1 has no value, as when it divides by 0 or takes the root of a negative number",
                 {in_quotes(field.text)}));
    }
    return value;
}

}  // namespace spinlab::mechanism
