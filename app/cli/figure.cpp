#include <iostream>

#include "app/cli/commands.hpp"
#include "app/figure/svg.hpp"
#include "app/files/output_file.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "app/presenter/markers.hpp"
#include "app/presenter/steps.hpp"
#include "app/presenter/stills.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::cli {
namespace {

Vector2 page_size_from(const std::string& typed) {
    const std::size_t times = lower_case(typed).find('x');
    if (times == std::string::npos)
        throw InputError("--size must be WIDTHxHEIGHT, such as 1280x720, not " + in_quotes(typed));
    const int width = presenter::page_side("the width of --size", typed.substr(0, times));
    return {width, presenter::page_side("the height of --size", typed.substr(times + 1))};
}

/// The view, the time, the camera, the ghosts and the data are those that the window would show with the answer.
Lesson lesson_to_draw(const SceneArguments& arguments) {
    Lesson lesson = names_a_lesson(arguments.scene) ? read_lesson(arguments.scene) : Lesson(named_settings(arguments));
    if (arguments.step) {
        const std::size_t index = step_from(lesson, arguments);
        const Step& step = lesson.steps[index];
        Lesson own(step.settings);
        own.view = view_at_step(lesson, index);
        own.ghosts = presenter::ghosts_at_step(lesson.steps, index);
        lesson = std::move(own);
    }
    lesson.view.concealed = false;
    assign_all(lesson.settings, arguments.assignments);
    if (arguments.duration) lesson.settings.duration = number_for("duration", *arguments.duration, "s");
    return lesson;
}

std::string body_named(const std::string& typed, const presenter::ShownRun& shown) {
    std::vector<std::string_view> names;
    for (const RigidBody& body : shown.samples.front().bodies) names.emplace_back(body.name);
    return std::string(names[index_of_name(typed, names, "there is no body")]);
}

}  // namespace

int draw_figure(const FigureArguments& arguments) {
    require_possible(settings_from(arguments.scene));
    const Vector2 size = page_size_from(arguments.size);
    const std::string ending = lower_case(std::filesystem::path(arguments.out).extension().string());
    if (!ending.empty() && ending != ".svg")
        throw InputError("figure writes SVG, so the name of --out must end in .svg, not " + in_quotes(ending));
    require_distinct({arguments.out}, inputs_of(arguments.scene));
    Lesson lesson = lesson_to_draw(arguments.scene);
    const double t = arguments.at ? number_for("--at", *arguments.at, "s") : lesson.time;
    if (t < 0) throw InputError("--at must be 0 s or more");

    const presenter::SharedRun shown = presenter::shown_run_of(lesson.settings, presenter::Outlook::of(lesson.view));
    const double end = shown->run->end();
    if (arguments.at && t > end)
        std::cerr << "spinlab-cli: the run ends at " << brief(end) << " s, so the figure shows that time\n";
    lesson.view.free_body = lesson.view.free_body || arguments.forces;
    lesson.view.apart = lesson.view.apart || arguments.apart;
    if (arguments.body) lesson.view.inspection.body = body_named(*arguments.body, *shown);

    presenter::Show show(shown, lesson.view);
    if (arguments.print) show.use = presenter::Show::Use::exam;
    for (const Settings& ghost : lesson.ghosts)
        show.ghosts.push_back(presenter::shown_run_of(ghost, presenter::Outlook::of(lesson.view)));
    presenter::Additions additions{.flashes = show.flashes()};
    if (lesson.recording) additions.markers = markers_of({*lesson.recording, lesson.settings.scene()}, *shown);
    write_whole_file(arguments.out, svg_of(still_of(show, std::min(t, end), size, lesson.camera, additions),
                                           lesson.settings.topic().title));
    return 0;
}

}  // namespace spinlab::cli
