#include <iostream>

#include "app/cli/commands.hpp"
#include "app/files/output_file.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "app/web/web_page.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::cli {
namespace {

/// The flags change what the page opens with, and leave the lesson's steps as they are.
Lesson lesson_for_page(const SceneArguments& arguments) {
    // It refuses the flags that do not go with a scene, or with a file.
    const Settings named = named_settings(arguments);
    Lesson lesson = names_a_lesson(arguments.scene) ? read_lesson(arguments.scene) : Lesson(named);
    const bool has_changes = !arguments.assignments.empty() || arguments.duration;
    if (arguments.step) lesson = opened_at(lesson, step_from(lesson, arguments));
    if (has_changes && !lesson.steps.empty() && !lesson.step) lesson = opened_at(lesson, 0);
    assign_all(lesson.settings, arguments.assignments);
    if (arguments.duration) lesson.settings.duration = number_for("duration", *arguments.duration, "s");
    require_possible(lesson.settings);
    return lesson;
}

}  // namespace

int write_page(const PageArguments& arguments) {
    const std::string ending = lower_case(std::filesystem::path(arguments.out).extension().string());
    if (!ending.empty() && ending != ".html" && ending != ".htm")
        throw InputError("page writes HTML, so the name of --out must end in .html, not " + in_quotes(ending));
    require_distinct({arguments.out}, inputs_of(arguments.scene));
    const web::WebPage page =
        web::web_page_of(lesson_for_page(arguments.scene), arguments.language, !arguments.without_answers);
    write_whole_file(arguments.out, page.html);
    for (const std::string& omission : page.omissions) std::cerr << "spinlab-cli: " << omission << '\n';
    return 0;
}

}  // namespace spinlab::cli
