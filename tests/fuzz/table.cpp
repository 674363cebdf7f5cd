// A table that is read is whole, can be laid over a scene, and can be kept in a lesson.

#include <algorithm>

#include "app/lab/models/proposals.hpp"
#include "tests/fuzz/round_trip.hpp"

namespace spinlab::fuzz {
namespace {

void check_table(const Table& table) {
    require(table.rows() > 0 && !table.columns.empty(), "a table has a cell");
    for (const TableColumn& column : table.columns) {
        require(column.values.size() == table.rows(), "a column has a value for each row");
        require(std::ranges::none_of(column.values, [](double value) { return std::isinf(value); }),
                "no cell is infinite");
        require(column.word_ends.size() <= table.rows(), "each word has a row");
    }
}

void check_series(const Series& series) {
    const auto finite = [](double value) { return std::isfinite(value); };
    require(series.times.size() == series.values.size(), "each point has a time and a value");
    require(series.begin <= series.end && series.end <= series.times.size(), "the stretch lies in the series");
    require(std::ranges::is_sorted(series.times), "time runs forward");
    require(std::ranges::all_of(series.times, finite) && std::ranges::all_of(series.values, finite),
            "all points are finite");
}

/// The length picks the scene and the run, so that the bytes stay an ordinary file.
void read_and_match(std::string_view bytes, const ReadOptions& options) {
    const auto table = std::make_shared<const Table>(parse_table(std::string(bytes), "fuzz.csv", options));
    check_table(*table);
    const Scene& scene = catalogue()[bytes.size() % catalogue().size()];

    Lesson lesson{Settings(scene)};
    const std::size_t run = bytes.size() % std::max<std::size_t>(table->runs.size(), 1);
    lesson.recording = proposed_recording("fuzz.csv", table, run, lesson.settings);
    std::ignore = assumptions_in(*lesson.recording);
    for (const Series& series : series_of(*lesson.recording, scene)) check_series(series);
    require_round_trip(lesson);
}

}  // namespace
}  // namespace spinlab::fuzz

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace spinlab;
    const ReadOptions told{static_cast<DecimalSign>(size % 2), static_cast<Separator>(size % 5)};
    for (const ReadOptions& options : {ReadOptions(), told}) {
        fuzz::unless_refused([&] { fuzz::read_and_match({data, size}, options); });
    }
    return 0;
}
