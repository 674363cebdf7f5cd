#pragma once

#include <map>
#include "scenes/mechanisms/description/formula_parser.hpp"
#include "scenes/mechanisms/description/mechanism.hpp"
#include "scenes/scene.hpp"

namespace spinlab::mechanism {

/// Works out the numbers of a mechanism for one choice of its sliders, and prepares the formulas that are live.
class Formulas {
public:
    /// It knows no names but the constants.
    Formulas() = default;
    /// `columns` are the scene's `all_columns`. They and the mechanism must outlive this. Throws a MechanismError if
    /// one of the named values is at fault.
    Formulas(const Settings& sliders, const Mechanism& mechanism, std::span<const Column> columns);

    /// Of a number or a steady formula. Otherwise, or if it has no finite value, an InputError says why.
    [[nodiscard]] double value_of(const Field& field);
    /// The same, but it may be live.
    [[nodiscard]] Term term_of(const Field& field);
    /// Of an entry of `measures`. Throws a MechanismError.
    [[nodiscard]] Expression measure(const Field& entry);
    [[nodiscard]] Expression expression_of(const Term& term);
    /// What the name stands for each time that it occurs in the formula. A slider is converted from its unit, except
    /// where the formula does that itself.
    [[nodiscard]] std::vector<double> values_in(std::string_view formula, std::string_view name);
    [[nodiscard]] std::span<const Column> columns() const { return columns_; }

    /// Whether no slider or value may have this name. It may have that of any other function or constant.
    [[nodiscard]] static bool is_reserved(std::string_view name);

private:
    struct Slider {
        std::string_view name;
        double value = 0;
        /// In the units of formulas.
        double unit_size = 1;
    };

    [[nodiscard]] const Slider* find_slider(std::string_view name) const;
    /// Whether a slider or a value has this name.
    [[nodiscard]] bool is_own(std::string_view name) const;
    void refuse_hidden_time(std::string_view formula, std::span<const std::string_view> tokens) const;
    [[nodiscard]] Term term_named(std::string_view name);
    /// Of a value or a measure.
    [[nodiscard]] Term term_of_entry(const Field& entry, const Field& formula);
    [[nodiscard]] Term term_of_column(std::string_view name);

    static const Mechanism nothing;

    std::vector<Slider> sliders_;
    const Mechanism* mechanism_ = &nothing;
    std::span<const Column> columns_;
    std::vector<Expression::Node> nodes_;
    /// By their entries. One that is being worked out has no term yet.
    std::map<const Field*, std::optional<Term>> known_;
    std::map<std::size_t, int> nodes_of_columns_;
};

}  // namespace spinlab::mechanism
