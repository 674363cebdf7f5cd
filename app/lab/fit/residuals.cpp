#include "app/lab/fit/residuals.hpp"

#include <algorithm>

#include "app/lab/fit/model_curve.hpp"

namespace spinlab {

void write_residuals(Settings settings, const Recording& recording, Dialect dialect, OutputFile& file) {
    const std::vector<Series> all = series_of(recording, settings.scene());
    const std::vector<Column> columns = settings.scene().all_columns();
    const double second = size_of_unit(recording.time_unit);
    settings.duration =
        std::clamp((recording.stretch.high - recording.time_zero) * second, settings.duration, duration_limits.high);
    const std::unique_ptr<Run> motion = run(settings);
    CsvText text(dialect);
    text.add("line");
    text.add(heading("t", "s"));
    std::vector<ModelCurve> curves;
    for (const Series& series : all) {
        const Column& column = columns[series.column];
        curves.emplace_back(*motion, series.column, column.unit);
        for (const char* kind : {"_measured", "_model", "_residual"})
            text.add(heading(column.name + kind, column.unit));
    }
    text.end_row();
    for (std::size_t row = 0; const double time : recording.table->columns[recording.time].values) {
        std::vector<Cell> cells{static_cast<double>(recording.table->lines[row]),
                                (time - recording.time_zero) * second};
        bool has_point = false;
        for (std::size_t match = 0; const Series& series : all) {
            const std::size_t at = std::ranges::lower_bound(series.rows, row) - series.rows.begin();
            const ModelCurve& curve = curves[match++];
            if (at < series.begin || at >= series.end || series.rows[at] != row) {
                cells.resize(cells.size() + 3);
                continue;
            }
            const double model = curve.at(series.times[at]);
            cells.insert(cells.end(), {series.values[at], model, series.values[at] - model});
            has_point = true;
        }
        ++row;
        if (!has_point) continue;
        text.add_cells(cells);
        text.end_row();
        file.write(text.text());
        text.clear();
    }
    file.write(text.text());
}

}  // namespace spinlab
