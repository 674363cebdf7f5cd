#include <algorithm>
#include <array>
#include <cmath>

#include "app/cli/commands.hpp"
#include "app/files/output_file.hpp"
#include "app/lessons/lesson.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::cli {
namespace {

Settings settings_of_scene(const SceneArguments& arguments) {
    const Topic& topic = topic_named(arguments.scene);
    if (arguments.step)
        throw InputError("--step needs a lesson file, but " + in_quotes(arguments.scene) + " is a scene");
    if (!arguments.preset) return Settings(topic);
    return topic.settings_for(named(*arguments.preset, topic.presets, "there is no preset"));
}

Settings settings_of_lesson(const Lesson& lesson, const SceneArguments& arguments) {
    if (arguments.preset)
        throw InputError("--preset would replace all of the lesson's settings. Give one or the other");
    if (!arguments.step) return lesson.settings;
    return lesson.steps[step_from(lesson, arguments)].settings;
}

}  // namespace

std::size_t step_from(const Lesson& lesson, const SceneArguments& arguments) {
    if (lesson.steps.empty()) throw InputError("--step is given, but " + arguments.scene + " has no steps");
    const double number = parse_number(arguments.step.value_or("")).value_or(0);
    if (number < 1 || number > static_cast<double>(lesson.steps.size()) || number != std::round(number)) {
        throw InputError("--step must be a whole number from 1 to " + std::to_string(lesson.steps.size()) + ", not " +
                         in_quotes(arguments.step.value_or("")));
    }
    return static_cast<std::size_t>(number) - 1;
}

std::vector<std::string> inputs_of(const SceneArguments& arguments) {
    if (!names_a_lesson(arguments.scene)) return {};
    return {arguments.scene};
}

Settings named_settings(const SceneArguments& arguments) {
    return names_a_lesson(arguments.scene) ? settings_of_lesson(read_lesson(arguments.scene), arguments)
                                           : settings_of_scene(arguments);
}

std::optional<Recording> lesson_recording(const SceneArguments& arguments) {
    if (!names_a_lesson(arguments.scene)) return std::nullopt;
    const Lesson lesson = read_lesson(arguments.scene);
    if (lesson.recording && &settings_of_lesson(lesson, arguments).topic() != &lesson.settings.topic())
        throw InputError("the lesson's data belong to its own scene, and this step has another. Give --data FILE");
    return lesson.recording;
}

Settings settings_from(const SceneArguments& arguments) {
    Settings settings = named_settings(arguments);
    std::ignore = scene_of(settings.topic());
    assign_all(settings, arguments.assignments);
    if (arguments.duration) settings.duration = number_for("duration", *arguments.duration, "s");
    return settings;
}

Dialect dialect_from(const TableArguments& arguments) {
    constexpr std::array<std::string_view, 2> names{"comma", "semicolon"};
    return static_cast<Dialect>(index_of_name(arguments.dialect, names, "there is no dialect"));
}

void require_distinct(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs) {
    for (auto output = outputs.begin(); output != outputs.end(); ++output) {
        const auto clashes = [&](const std::string& other) { return same_file(other, *output); };
        if (const auto other = std::find_if(outputs.begin(), output, clashes); other != output) {
            // Standard output has no name of its own.
            throw InputError("two tables would both be written to " + in_quotes(*output == "-" ? *other : *output) +
                             ". Give each a file of its own");
        }
        if (const auto input = std::ranges::find_if(inputs, clashes); input != inputs.end()) {
            throw InputError(in_quotes(*input) + " is an input, and would be overwritten. Choose another file");
        }
    }
}

}  // namespace spinlab::cli
