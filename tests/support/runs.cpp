#include "tests/support/runs.hpp"

#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "tests/support/files.hpp"

namespace spinlab::test {

Settings settings_of(std::string_view scene, std::string_view assignments, std::optional<double> duration) {
    Settings settings(topic_named(scene));
    assign_all(settings, words_of(assignments));
    settings.duration = duration.value_or(settings.duration);
    return settings;
}

std::unique_ptr<Run> run_of(std::string_view scene, std::string_view assignments, std::optional<double> duration) {
    return run(settings_of(scene, assignments, duration));
}

const std::vector<Trajectory>& motions_of(const Run& run) { return dynamic_cast<const kit::ModelRun&>(run).motions(); }

Cell cell_at(const Run& run, std::string_view column, double t) {
    const std::vector<Column> columns = run.scene().all_columns();
    return run.row(t).at(index_of_name(column, names_of(columns), "there is no column"));
}

double number_at(const Run& run, std::string_view column, double t) {
    return std::get<double>(cell_at(run, column, t));
}

std::string_view word_at(const Run& run, std::string_view column, double t) {
    return std::get<std::string_view>(cell_at(run, column, t));
}

Vector3 vector_at(const Run& run, const std::string& prefix, double t) {
    return {number_at(run, prefix + "x", t), number_at(run, prefix + "y", t), number_at(run, prefix + "z", t)};
}

Cell outcome_of(const Run& run, std::string_view name) {
    return run.outcomes().at(index_of_name(name, names_of(run.scene().outcomes), "there is no outcome"));
}

double outcome_number(const Run& run, std::string_view name) { return std::get<double>(outcome_of(run, name)); }

testing::AssertionResult cells_agree(const Cell& got, const Cell& expected, double tolerance) {
    const auto* number = std::get_if<double>(&got);
    const auto* wanted = std::get_if<double>(&expected);
    if (number && wanted ? std::abs(*number - *wanted) <= tolerance * std::max(std::abs(*wanted), 1.0)
                         : got == expected)
        return testing::AssertionSuccess();
    const auto text = [](const Cell& cell) {
        if (const auto* value = std::get_if<double>(&cell)) return exact(*value);
        return std::string(cell == Cell() ? "nothing" : std::get<std::string_view>(cell));
    };
    return testing::AssertionFailure() << text(got) << " is not " << text(expected);
}

std::string refusal_of(std::string_view scene, std::string_view assignments) {
    return settings_of(scene, assignments).refusal().value_or(Refusal{}).reason;
}

std::vector<std::string_view> event_names(const std::vector<Event>& events) { return names_of(events); }

}  // namespace spinlab::test
