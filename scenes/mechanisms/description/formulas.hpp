#pragma once

#include "scenes/mechanisms/description/mechanism.hpp"
#include "scenes/scene.hpp"

namespace spinlab::mechanism {

/// Works out the numbers of a mechanism for one choice of its sliders.
class Formulas {
public:
    struct Named {
        std::string name;
        double value = 0;
        /// Of a slider's unit, in the units of formulas.
        double unit_size = 1;
    };

    /// `values` is the table of named formulas, and must outlive this. Throws a MechanismError if one of them has no
    /// value.
    Formulas(std::vector<Named> sliders, const Field& values);
    Formulas(const Settings& sliders, const Field& values);

    /// Of a number or a formula. Otherwise, or if it has no finite value, an InputError says why.
    [[nodiscard]] double value_of(const Field& field);

    /// What the name stands for each time that it occurs in the formula. A slider is converted from its unit, except
    /// where the formula does that itself.
    [[nodiscard]] std::vector<double> values_in(std::string_view formula, std::string_view name);

    /// Whether formulas have their own meaning for this name.
    [[nodiscard]] static bool is_reserved(std::string_view name);

private:
    [[nodiscard]] double value_named(std::string_view name);
    [[nodiscard]] std::string with_values_in_place(std::string_view formula);

    std::vector<Named> known_;
    const Field& values_;
    /// The named formulas that are being worked out.
    std::vector<const Field*> pending_;
};

}  // namespace spinlab::mechanism
