#include "scenes/run.hpp"

#include <iostream>

#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/files/run_tables.hpp"
#include "app/lessons/lesson.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::cli {

int run_scene(const RunArguments& arguments) {
    const Settings settings = settings_from(arguments.scene);
    require_possible(settings);
    const Dialect dialect = dialect_from(arguments.table);
    const double interval = arguments.interval ? number_for("interval", *arguments.interval, "s") : default_interval;
    std::vector<std::string> outputs{arguments.table.out};
    if (arguments.events) outputs.push_back(*arguments.events);
    if (arguments.lesson) outputs.push_back(*arguments.lesson);
    require_distinct(outputs, inputs_of(arguments.scene));

    const auto motion = run(settings);
    const RowTimes times(motion->end(), interval);
    OutputFile trajectory(arguments.table.out);
    std::optional<OutputFile> events;
    if (arguments.events) events.emplace(*arguments.events);
    std::optional<OutputFile> lesson;
    if (arguments.lesson) {
        lesson.emplace(*arguments.lesson);
        lesson->write(lesson_text(Lesson(settings)));
    }
    write_trajectory(*motion, times, dialect, trajectory.sink(), ProgressBar().callback());
    trajectory.flush();
    if (lesson) lesson->flush();
    if (events) {
        write_events(*motion, dialect, *events);
        events->commit();
    }
    trajectory.commit();
    if (lesson) lesson->commit();

    for (const std::string& warning : motion->warnings()) std::cerr << "spinlab-cli: " << warning << '\n';
    if (const std::string remark = motion->remark(); !remark.empty()) std::cerr << "spinlab-cli: " << remark << '\n';
    // What came before the stop has been written, but a script must not take it for the whole run.
    if (const std::string stop = motion->early_stop(); !stop.empty()) throw std::runtime_error(stop);
    return 0;
}

}  // namespace spinlab::cli
