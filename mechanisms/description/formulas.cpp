#include "mechanisms/description/formulas.hpp"

#include <muParser.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "engine/numerics/scratch_pool.hpp"
#include "engine/numerics/trigonometry.hpp"
#include "language/text.hpp"
#include "language/typed_text.hpp"
#include "scenes/kit/kit.hpp"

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

bool is_digit(char letter) { return (letter >= '0' && letter <= '9') || letter == '.'; }
bool is_in_name(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
           letter == '_';
}

/// Of the number that the text starts with, such as 1.5e-3.
std::size_t number_length(std::string_view text) {
    std::size_t length = std::ranges::find_if_not(text, is_digit) - text.begin();
    if (length + 1 >= text.size() || (text[length] != 'e' && text[length] != 'E')) return length;
    const std::size_t exponent = length + (text[length + 1] == '-' || text[length + 1] == '+' ? 2 : 1);
    return exponent < text.size() && is_digit(text[exponent]) ? exponent + number_length(text.substr(exponent))
                                                              : length;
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
                  named.push_back({setting.name, sliders[setting.name]});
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
        if (same_name(known.name, name)) return known.value;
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

std::string Formulas::with_values_in_place(std::string_view formula) {
    std::string plain;
    for (std::string_view rest = trimmed(formula); !rest.empty(); rest = trimmed(rest)) {
        std::size_t length = 1;
        if (is_digit(rest.front())) {
            length = number_length(rest);
            plain.append(rest.substr(0, length)).append(" ");
        } else if (is_in_name(rest.front())) {
            length = std::ranges::find_if_not(rest, is_in_name) - rest.begin();
            const std::string_view name = rest.substr(0, length);
            if (trimmed(rest.substr(length)).starts_with('(') && !values_.find(name) &&
                std::ranges::none_of(known_, [&](const Named& known) { return same_name(known.name, name); })) {
                plain += function_names[index_of_name(name, function_names, i18n("there is no function"))];
            } else {
                const double value = value_named(name);
                plain += value < 0 ? "(" + exact(value) + ")" : exact(std::abs(value)) + " ";
            }
        } else if (constexpr std::string_view minus = "−"; rest.starts_with(minus)) {
            length = minus.size();
            plain += '-';
        } else if (std::string_view("+-*/^(),").find(rest.front()) != std::string_view::npos) {
            plain += rest.front();
        } else {
            throw InputError(i18n("the formula %1 cannot be read from %2 on. It may have + - * / ^ and brackets",
                                  {in_quotes(formula), in_quotes(rest)}));
        }
        rest.remove_prefix(length);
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
