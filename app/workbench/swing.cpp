#include "app/workbench/swing.hpp"

#include "scenes/mechanisms/description/fields.hpp"
#include "scenes/run.hpp"

namespace spinlab::workbench {
namespace {

/// By how much a column differs from its start at most, or 0 if there is none of this name.
double excursion_of(const Run& motion, const std::string& name) {
    const std::vector<Column> columns = motion.scene().all_columns();
    const auto index = static_cast<std::size_t>(std::ranges::find(columns, name, &Column::name) - columns.begin());
    if (index == columns.size()) return 0;
    const Cell first = motion.row(0)[index];
    double largest = 0;
    constexpr int samples = 47;
    for (int i = 1; i <= samples; ++i) {
        const Cell cell = motion.row(motion.end() * i / samples)[index];
        if (std::holds_alternative<double>(first) && std::holds_alternative<double>(cell))
            largest = std::max(largest, std::abs(std::get<double>(cell) - std::get<double>(first)));
    }
    return largest;
}

}  // namespace

void let_meter_watch_swing(const Draft& draft, Field& meter) {
    constexpr std::string_view speed = "_speed";
    const std::string watched(text_at(meter, "of"));
    if (text_at(meter, "reads") != "period" || !watched.ends_with(speed)) return;
    const std::string body = watched.substr(0, watched.size() - speed.size());
    if (!draft.body(body)) return;
    Settings settings = draft.settings();
    // The window waits for this.
    settings.most_effort = 10'000;
    const auto motion = run(settings);
    const auto reach = [&](const char* column) { return excursion_of(*motion, body + column); };
    const double least = 1e-6 * draft.solid(body)->reach;
    const char* chosen = [&] {
        if (reach("_s") > least) return "_s";
        const double width = reach("_x");
        const double height = reach("_y");
        if (std::max(width, height) <= least && reach("_angle") > 0) return "_angle";
        return height > 2 * width ? "_y" : "_x";
    }();
    put(meter, "of", text_field(body + chosen));
}

}  // namespace spinlab::workbench
