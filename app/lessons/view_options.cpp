#include "app/lessons/view_options.hpp"

#include <algorithm>

#include "app/lessons/column_formula.hpp"
#include "app/lessons/gallery/gallery.hpp"

namespace spinlab {
namespace {

bool has_column(const std::vector<Column>& columns, std::string_view name) {
    return std::ranges::count(columns, name, &Column::name) > 0;
}

}  // namespace

ViewOptions::ViewOptions(const Topic& topic) {
    const EmbeddedFile* file = find_gallery_file(topic.name);
    free_body = file && starts_with_forces(*file);
    if (const Scene* scene = as_scene(topic)) {
        plotted = scene->plotted;
        map = scene->map;
    }
}

Inspection carried_over(Inspection inspection, const Scene& after) {
    const auto has_gone = [&](const std::string& body) {
        return !body.empty() && !has_column(after.columns, body + "_spin_momentum");
    };
    const auto has_no_value = [&](const std::string& formula) {
        try {
            std::ignore = formula_of_columns(formula, Settings(after));
            return false;
        } catch (const InputError&) {
            return true;
        }
    };
    if (has_gone(inspection.body)) inspection.body.clear();
    if (inspection.ride != common_centre && has_gone(inspection.ride)) inspection.ride.clear();
    for (std::vector<Pinpoint>* ends : {&inspection.ruler, &inspection.protractor}) {
        if (std::ranges::any_of(*ends, has_gone, &Pinpoint::body)) ends->clear();
    }
    std::erase_if(inspection.formulas, has_no_value);
    std::erase_if(inspection.marks, [&](const PlotMark& mark) { return has_no_value(mark.of); });
    if (!has_column(after.all_columns(), inspection.abscissa)) inspection.abscissa = Inspection().abscissa;
    return inspection;
}

ViewOptions carried_over(ViewOptions view, const Scene& before, const Scene& after) {
    const std::vector<Column> columns = after.all_columns();
    const bool plots_defaults = view.plotted == before.plotted;
    std::erase_if(view.plotted, [&](const std::string& name) { return !has_column(columns, name); });
    if (plots_defaults || view.plotted.empty()) view.plotted = after.plotted;
    if (view.map == before.map || !after.find_setting(view.map.across) || !after.find_setting(view.map.up) ||
        !has_column(after.outcomes, view.map.outcome))
        view.map = after.map;
    view.inspection = carried_over(view.inspection, after);
    return view;
}

}  // namespace spinlab
