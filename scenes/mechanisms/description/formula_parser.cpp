#include "scenes/mechanisms/description/formula_parser.hpp"

#include <algorithm>
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/description/formula_tokens.hpp"
#include "scenes/mechanisms/description/mechanism.hpp"

namespace spinlab::mechanism {
namespace {

struct Function {
    std::string_view name;
    Operation operation;
    /// With 0, any number.
    std::size_t value_count = 1;
};

constexpr auto functions = std::to_array<Function>({{"sqrt", Operation::sqrt},
                                                    {"abs", Operation::abs},
                                                    {"min", Operation::min, 0},
                                                    {"max", Operation::max, 0},
                                                    {"sin", Operation::sin},
                                                    {"cos", Operation::cos},
                                                    {"tan", Operation::tan},
                                                    {"asin", Operation::asin},
                                                    {"acos", Operation::acos},
                                                    {"atan", Operation::atan},
                                                    {"atan2", Operation::atan2, 2},
                                                    {"exp", Operation::exp},
                                                    {"ln", Operation::ln},
                                                    {"hypot", Operation::hypot, 2}});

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

class Parser {
public:
    Parser(std::string_view formula, std::span<const std::string_view> tokens,
           std::span<const std::optional<Term>> operands, std::vector<Expression::Node>& nodes)
        : formula_(formula), tokens_(tokens), operands_(operands), nodes_(nodes) {}

    Term whole() {
        const Term term = sum();
        if (at_ < tokens_.size()) refuse_after_value();
        if (corrections_.empty()) return term;
        std::string corrected(formula_);
        std::ranges::stable_sort(corrections_, std::greater{}, &Correction::first);
        for (const auto& [place, words] : corrections_) corrected.insert(place, words);
        throw InputError(
            i18n("sin, cos and tan take degrees, but columns are in radians. Write %1. For an angle that is in degrees "
                 "already, write deg in place of rad",
                 {"'" + corrected + "'"}));
    }

private:
    /// What to insert, and where.
    using Correction = std::pair<std::size_t, std::string_view>;

    [[nodiscard]] std::string_view next() const { return at_ < tokens_.size() ? tokens_[at_] : ""; }

    bool take(std::string_view sign) {
        if (next() != sign && !(sign == "-" && next() == "−")) return false;
        ++at_;
        return true;
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw InputError(i18n("the formula %1 cannot be read: %2", {in_quotes(formula_), cause}));
    }

    void refuse_stray_sign() const {
        const std::string_view token = next();
        if (token.empty() || is_number_token(token) || is_name_token(token) || token == "−") return;
        if (token == "(" || token == ")") break_off_at_bracket();
        if (token == ",") refuse(i18n("it has a comma too many. Write decimals with a point"));
        if (std::string_view("+-*/^").find(token) != std::string_view::npos) return;
        throw InputError(i18n("the formula %1 cannot be read from %2 on. It may have + - * / ^ and brackets",
                              {in_quotes(formula_), in_quotes(trimmed(formula_.substr(place_of(token))))}));
    }

    [[noreturn]] void break_off_at_bracket() const {
        refuse(i18n("its brackets do not pair up, or a * is missing before one"));
    }

    [[noreturn]] void refuse_after_value() const {
        if (next().empty()) break_off_at_bracket();
        refuse_stray_sign();
        refuse(i18n("a * or another sign is missing between two values"));
    }

    [[noreturn]] void refuse_missing_value() const {
        refuse(i18n("a value is missing beside a sign, or after a function"));
    }

    [[nodiscard]] std::size_t place_of(std::string_view token) const { return token.data() - formula_.data(); }

    int node_for(const Term& term) {
        if (term.node) return *term.node;
        nodes_.push_back({.value = term.value});
        return static_cast<int>(nodes_.size()) - 1;
    }

    Term apply(Operation operation, const Term& first, const Term& second) {
        const bool states_angle = first.states_angle || second.states_angle ||
                                  (operation >= Operation::asin && operation <= Operation::atan2);
        if (!first.node && !second.node) return {result_of(operation, first.value, second.value), {}, states_angle};
        const Expression::Node node{operation, node_for(first), node_for(second)};
        nodes_.push_back(node);
        return {0, static_cast<int>(nodes_.size()) - 1, states_angle};
    }

    Term sum() {
        for (Term term = product();;) {
            const bool adds = take("+");
            if (!adds && !take("-")) return term;
            term = apply(adds ? Operation::add : Operation::subtract, term, product());
        }
    }

    Term product() {
        for (Term term = power();;) {
            const bool multiplies = take("*");
            if (!multiplies && !take("/")) return term;
            term = apply(multiplies ? Operation::multiply : Operation::divide, term, power());
        }
    }

    Term power() {
        const bool is_negative = take("-");
        if (!is_negative) take("+");
        Term term = operand();
        if (take("^")) term = apply(Operation::power, term, power());
        return is_negative ? apply(Operation::negate, term, term) : term;
    }

    Term operand() {
        const std::string_view token = next();
        if (take("(")) {
            const Term inside = sum();
            if (!take(")")) refuse_after_value();
            return inside;
        }
        if (is_name_token(token)) {
            const std::optional<Term>& known = operands_[at_++];
            if (!known && same_name(token, "log")) refuse(i18n("the natural logarithm is written ln"));
            return known ? *known : call(named(token, functions, i18n("there is no function")));
        }
        if (!is_number_token(token)) {
            refuse_stray_sign();
            if (token == "*" && at_ > 0 && tokens_[at_ - 1] == "*") refuse(i18n("a power is written with ^"));
            refuse_missing_value();
        }
        const auto number = c_number(token);
        if (!number) refuse_after_value();
        ++at_;
        return {*number};
    }

    Term call(const Function& function) {
        take("(");
        if (next() == ")") refuse_missing_value();
        const std::size_t first = at_;
        Term term = sum();
        if (function.value_count == 1) {
            const bool takes_angle = function.operation >= Operation::sin && function.operation <= Operation::tan;
            if (takes_angle && term.node && !term.states_angle) correct_angle(tokens_.subspan(first, at_ - first));
            term = apply(function.operation, term, term);
        } else if (function.value_count == 2) {
            if (next() == ")") refuse_missing_value();
            if (!take(",")) refuse_after_value();
            term = apply(function.operation, term, sum());
        } else {
            while (take(",")) term = apply(function.operation, term, sum());
        }
        if (!take(")")) refuse_after_value();
        return term;
    }

    void correct_angle(std::span<const std::string_view> angle) {
        const bool is_sum = std::ranges::any_of(
            angle.subspan(1), [](std::string_view token) { return token == "+" || token == "-" || token == "−"; });
        if (is_sum) corrections_.emplace_back(place_of(angle.front()), "(");
        corrections_.emplace_back(place_of(angle.back()) + angle.back().size(), is_sum ? ") * rad" : " * rad");
    }

    std::string_view formula_;
    std::span<const std::string_view> tokens_;
    std::span<const std::optional<Term>> operands_;
    std::vector<Expression::Node>& nodes_;
    std::size_t at_ = 0;
    std::vector<Correction> corrections_;
};

}  // namespace

Term parse_formula(std::string_view formula, std::span<const std::string_view> tokens,
                   std::span<const std::optional<Term>> operands, std::vector<Expression::Node>& nodes) {
    require_plain_commas(tokens, formula);
    return Parser(formula, tokens, operands, nodes).whole();
}

}  // namespace spinlab::mechanism
