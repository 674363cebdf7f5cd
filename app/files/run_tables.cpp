#include "app/files/run_tables.hpp"

#include <cmath>

#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"
#include "scenes/run.hpp"

namespace spinlab {

RowTimes::RowTimes(double end, double interval) : end_(end), digits_(interval) {
    if (!(interval > 0)) throw InputError(i18n("the interval must be above 0 s, not %1", {brief(interval)}));
    // A row within rounding of the end is the end.
    const double before_end = end > 0 ? std::max(1.0, std::ceil(end / interval * (1 - 1e-13))) : 0;
    if (before_end > max_rows) {
        throw InputError(
            i18n("an interval of %1 s gives %2 rows, and the limit is %3. Choose at least %4 s",
                 {brief(interval), brief(before_end), std::to_string(max_rows), brief(end / max_rows, 15)}));
    }
    size_ = static_cast<std::int64_t>(before_end) + 1;
    // Dividing one whole number by another rounds once, and so gives the double nearest the decimal.
    double power = 1;
    for (int places = 0; places <= 22 && interval * power < 1e9; ++places, power *= 10) {
        if (std::round(interval * power) / power != interval) continue;
        digits_ = std::round(interval * power);
        power_ = power;
        break;
    }
}

double RowTimes::operator[](std::int64_t row) const {
    return row + 1 == size_ ? end_ : static_cast<double>(row) * digits_ / power_;
}

void write_trajectory(const Run& run, const RowTimes& times, Dialect dialect, const ByteSink& write,
                      const Progress& progress) {
    CsvText table(dialect);
    table.add_headings(run.scene().all_columns());
    table.end_row();
    for (std::int64_t row = 0; row < times.size(); ++row) {
        table.add_cells(run.row(times[row]));
        table.end_row();
        if (row % 1024 != 1023) continue;
        write(table.text());
        table.clear();
        if (progress) progress(static_cast<double>(row) / static_cast<double>(times.size()));
    }
    write(table.text());
}

void write_events(const Run& run, Dialect dialect, OutputFile& file) {
    CsvText table(dialect);
    for (const std::string_view name : {"t (s)", "event", "part"}) table.add(name);
    table.end_row();
    for (const Event& event : run.events()) {
        table.add(event.t);
        table.add(event.name);
        table.add(event.part);
        table.end_row();
    }
    file.write(table.text());
}

}  // namespace spinlab
