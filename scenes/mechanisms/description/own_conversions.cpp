#include "scenes/mechanisms/description/own_conversions.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/description/formula_tokens.hpp"

namespace spinlab::mechanism {
namespace {

/// What is known of a part of a formula: the constants that it is multiplied by, and where the slider is in it.
struct ProductOfFactors {
    struct Use {
        std::size_t number = 0;
        double power = 1;
    };

    std::vector<double> constants;
    std::vector<Use> uses;
    bool is_constant = false;

    void raise_to(double power) {
        for (double& constant : constants) constant = std::pow(constant, power);
        for (Use& use : uses) use.power *= power;
    }

    void multiply_by(const ProductOfFactors& other) {
        constants.insert(constants.end(), other.constants.begin(), other.constants.end());
        uses.insert(uses.end(), other.uses.begin(), other.uses.end());
        is_constant = is_constant && other.is_constant;
    }

    /// Whether some of the constants together make this factor, which people round, as in 57.3.
    [[nodiscard]] bool has_factor(double factor) const {
        constexpr std::size_t most_constants = 8;
        std::vector<double> products{1};
        for (const double constant : std::span(constants).first(std::min(constants.size(), most_constants))) {
            for (std::size_t i = 0, count = products.size(); i < count; ++i) products.push_back(products[i] * constant);
        }
        return std::ranges::any_of(products, [&](double product) { return std::abs(product / factor - 1) < 1e-3; });
    }
};

/// It gets to the end of a faulty formula too, and leaves the complaint to the calculator.
class ConversionFinder {
public:
    ConversionFinder(std::span<const std::string_view> tokens, std::string_view slider, double unit_size,
                     const Field* values)
        : rest_(tokens), slider_(slider), unit_size_(unit_size), values_(values) {}

    [[nodiscard]] std::vector<bool> find() {
        while (!rest_.empty()) {
            std::ignore = sum();
            take(")");
        }
        return converted_;
    }

private:
    bool take(std::string_view sign) {
        if (rest_.empty() || rest_.front() != sign) return false;
        rest_ = rest_.subspan(1);
        return true;
    }

    /// Up to the closing bracket. A function's arguments count as terms.
    ProductOfFactors sum() {
        ProductOfFactors all = product();
        while (!rest_.empty() && rest_.front() != ")") {
            take(",");
            all.multiply_by(product());
            all = {.uses = all.uses};
        }
        return all;
    }

    ProductOfFactors product() {
        ProductOfFactors all = power();
        for (bool divides = take("/"); divides || take("*"); divides = take("/")) {
            ProductOfFactors next = power();
            if (divides) next.raise_to(-1);
            all.multiply_by(next);
        }
        // Two lengths may share one factor, as in a * b / 10000.
        const auto is_converted = [&](const ProductOfFactors::Use& use) {
            const double size = std::pow(unit_size_, use.power);
            if (!all.has_factor(size) && !all.has_factor(size * size)) return false;
            converted_[use.number] = true;
            return true;
        };
        std::erase_if(all.uses, is_converted);
        return all;
    }

    ProductOfFactors power() {
        while (take("+") || take("-") || take("−")) {
        }
        ProductOfFactors base = operand();
        if (!take("^")) return base;
        const double sign = take("-") || take("−") ? -1 : 1;
        const ProductOfFactors exponent = power();
        if (!exponent.is_constant) return {};
        base.raise_to(std::accumulate(exponent.constants.begin(), exponent.constants.end(), sign, std::multiplies()));
        return base;
    }

    ProductOfFactors operand() {
        if (rest_.empty() || rest_.front() == ")") return {};
        if (take("(")) return bracket();
        const std::string_view token = rest_.front();
        rest_ = rest_.subspan(1);
        if (same_name(token, slider_)) {
            converted_.push_back(false);
            return {.uses = {{converted_.size() - 1}}};
        }
        if (is_name_token(token) && take("(")) return call_of(lower_case(token));
        if (is_number_token(token)) return constant(c_number(token).value_or(0));
        return same_name(token, "pi") ? constant(std::numbers::pi) : named_constant(token);
    }

    ProductOfFactors bracket() {
        ProductOfFactors inside = sum();
        take(")");
        return inside;
    }

    ProductOfFactors call_of(std::string_view function) {
        ProductOfFactors result{.uses = bracket().uses};
        if (function == "sqrt") result.raise_to(0.5);
        return function == "sqrt" || function == "abs" || function == "min" || function == "max" ? result
                                                                                                 : ProductOfFactors();
    }

    /// Such as `cm = 0.01` or `cm = "1 / 100"`.
    [[nodiscard]] ProductOfFactors named_constant(std::string_view name) const {
        constexpr std::size_t longest_constant = 40;
        const Field* value = values_ ? values_->find(name) : nullptr;
        if (!value || value->text.size() > longest_constant) return {};
        if (value->type == Field::Type::number) return constant(value->number);
        const std::vector<std::string_view> tokens = tokens_of(value->text);
        const ProductOfFactors found = ConversionFinder(tokens, "", 1, nullptr).sum();
        return found.is_constant ? found : ProductOfFactors();
    }

    static ProductOfFactors constant(double value) { return {.constants = {value}, .is_constant = true}; }

    std::span<const std::string_view> rest_;
    std::string_view slider_;
    double unit_size_;
    const Field* values_;
    std::vector<bool> converted_;
};

}  // namespace

std::vector<bool> own_conversions(std::span<const std::string_view> tokens, std::string_view slider, double unit_size,
                                  const Field& values) {
    return ConversionFinder(tokens, slider, unit_size, &values).find();
}

}  // namespace spinlab::mechanism
