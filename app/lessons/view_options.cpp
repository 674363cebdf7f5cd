#include "app/lessons/view_options.hpp"

#include <algorithm>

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
    if (!has_column(after.columns, inspection.body + "_spin_momentum")) inspection.body.clear();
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
