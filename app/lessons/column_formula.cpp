#include "app/lessons/column_formula.hpp"

#include <cmath>
#include "scenes/mechanisms/description/fields.hpp"
#include "scenes/mechanisms/description/formulas.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"

namespace spinlab {

mechanism::Expression formula_of_columns(const std::string& text, const Settings& settings) {
    const std::vector<Column> columns = settings.scene().all_columns();
    const auto own = std::ranges::find(columns, text, &Column::name);
    // A setting may have the name of a column, which is still meant where it stands alone.
    if (own != columns.end() && own->words.empty())
        return {std::array{
                    mechanism::Expression::Node{mechanism::Operation::column, static_cast<int>(own - columns.begin())}},
                0};
    const MechanismScene* made = as_mechanism(settings.topic());
    const Mechanism none;
    mechanism::Formulas formulas(settings, made ? made->mechanism() : none, columns);
    return formulas.expression_of(formulas.term_of(mechanism::text_field(text)));
}

Cell value_in_row(const mechanism::Expression& formula, std::span<const Cell> row) {
    const double value = formula.value([&](std::size_t input) {
        const auto* number = std::get_if<double>(&row[formula.columns()[input]]);
        return number ? *number : std::nan("");
    });
    return std::isfinite(value) ? Cell(value) : Cell();
}

}  // namespace spinlab
