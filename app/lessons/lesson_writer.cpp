#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/lessons/lesson.hpp"
#include "app/lessons/lesson_clumps.hpp"
#include "app/lessons/lesson_data.hpp"
#include "app/lessons/lesson_inspection.hpp"
#include "app/lessons/lesson_mechanism.hpp"
#include "app/lessons/toml/toml_size.hpp"
#include "app/lessons/toml/toml_text.hpp"
#include "scenes/language/text.hpp"

namespace spinlab {
namespace {

std::string toml_setting(const Settings& settings, const Setting& setting) {
    if (settings.is_following(setting.name)) return toml_text(setting.follows);
    const double value = settings[setting.name];
    return setting.choices.empty() ? toml_number(value)
                                   : toml_text(setting.choices.at(static_cast<std::size_t>(value)).name);
}

/// NAME = VALUE for each setting that differs from `base`.
std::vector<std::string> changed_settings(const Settings& settings, const Settings& base) {
    std::vector<std::string> changes;
    for (const Setting& setting : settings.topic().settings) {
        const std::string value = toml_setting(settings, setting);
        if (value != toml_setting(base, setting)) changes.push_back(fmt::format("{} = {}", setting.name, value));
    }
    if (settings.pushed != base.pushed) changes.push_back("pushed = " + field_text(settings.pushed));
    return changes;
}

std::string changed_duration(const Settings& settings, const Settings& base) {
    return settings.duration == base.duration ? "" : toml_line("duration", toml_number(settings.duration));
}

std::string panel_line(Panel panel) {
    return toml_line("panel", toml_text(panel_names.at(static_cast<std::size_t>(panel))));
}

std::string viewpoint_line(const Topic& topic, int viewpoint) {
    return toml_line("viewpoint", toml_text(viewpoint_names(topic).at(viewpoint)));
}

const MechanismScene* mechanism_of(const Settings& settings) { return as_own_mechanism(settings.topic()); }

/// What names the topic, or is said of a mechanism. `title` takes the place of the mechanism's own.
std::string topic_lines(const Settings& settings, std::string title = {}) {
    const MechanismScene* made = mechanism_of(settings);
    if (made && title.empty()) title = made->mechanism().title;
    std::string text = made ? "" : toml_line("scene", toml_text(settings.topic().name));
    if (!title.empty()) text += toml_line("title", toml_text(title));
    if (made && !made->mechanism().watch.empty()) text += toml_line("watch", toml_text(made->mechanism().watch));
    return text + toml_line("duration", toml_number(settings.duration), "s");
}

std::string settings_section(const Settings& settings, std::string_view owner) {
    std::string text = fmt::format("\n[{}settings]\n", owner);
    for (const Setting& setting : settings.topic().settings) {
        const std::string remark =
            setting.unit.empty() ? setting.label : fmt::format("{} ({})", setting.label, setting.unit);
        text += toml_line(setting.name, toml_setting(settings, setting), remark);
    }
    return settings.pushed.items.empty() ? text : text + toml_line("pushed", field_text(settings.pushed));
}

std::string moved_sliders_section(const Settings& settings, std::string_view owner) {
    const std::vector<std::string> changes = changed_settings(settings, Settings(settings.topic()));
    return changes.empty() ? "" : fmt::format("\n[{}settings]\n{}\n", owner, fmt::join(changes, "\n"));
}

/// All that states the settings of a lesson, or those of a step with a topic of its own.
std::string topic_sections(const Settings& settings, std::string_view owner = {}) {
    const MechanismScene* made = mechanism_of(settings);
    return made ? mechanism_sections(made->mechanism(), owner) + moved_sliders_section(settings, owner)
                : settings_section(settings, owner);
}

std::string view_section(const Lesson& lesson) {
    const Topic& topic = lesson.settings.topic();
    const ViewOptions& view = lesson.view;
    std::vector<std::string> plotted(view.plotted.size());
    std::ranges::transform(view.plotted, plotted.begin(), toml_text);

    std::string text = "\n[view]\n" + panel_line(lesson.panel);
    if (as_scene(topic)) text += fmt::format("plotted = [{}]\n", fmt::join(plotted, ", "));
    if (view.map != MapChoice()) {
        text += fmt::format("map = {{ across = {}, up = {}, outcome = {} }}\n", toml_text(view.map.across),
                            toml_text(view.map.up), toml_text(view.map.outcome));
    }
    if (!topic.viewpoints.empty()) text += viewpoint_line(topic, view.viewpoint);
    text += toml_line("free_body", toml_flag(view.free_body));
    if (view.apart) text += toml_line("apart", toml_flag(true));
    text += toml_line("strobe", toml_flag(view.strobe));
    text += inspection_lines(view.inspection);
    text += toml_line("time", toml_number(lesson.time), "s");
    if (lesson.step) text += toml_line("step", std::to_string(*lesson.step + 1));
    return text + toml_line("concealed", toml_flag(view.concealed));
}

std::string camera_section(const Camera& camera) {
    const std::string target = fmt::format("[{}, {}, {}]", toml_number(camera.target.x()),
                                           toml_number(camera.target.y()), toml_number(camera.target.z()));
    return "\n[camera]\n" + toml_line("azimuth", toml_number(camera.azimuth), "°") +
           toml_line("elevation", toml_number(camera.elevation), "°") +
           toml_line("distance", toml_number(camera.distance), "m") + toml_line("target", target, "m");
}

std::string ghost_section(const Settings& ghost, const Settings& base) {
    std::string text = "\n[[ghosts]]\n";
    for (const std::string& change : changed_settings(ghost, base)) text += change + '\n';
    return text + changed_duration(ghost, base);
}

std::string changes_of_step(const Settings& settings, const Settings& base) {
    const std::vector<std::string> changes = changed_settings(settings, base);
    return (changes.empty() ? "" : fmt::format("settings = {{ {} }}\n", fmt::join(changes, ", "))) +
           changed_duration(settings, base);
}

std::string step_section(const Step& step, const Settings& base) {
    const bool has_own_topic = &step.settings.topic() != &base.topic();
    std::string text =
        "\n[[steps]]\n" + toml_line("question", toml_text(step.question)) + toml_line("answer", toml_text(step.answer));
    text += task_lines(step.task);
    text += has_own_topic ? topic_lines(step.settings) : changes_of_step(step.settings, base);
    if (step.compare) text += toml_line("compare", toml_flag(true));
    if (step.panel) text += panel_line(*step.panel);
    if (step.viewpoint) text += viewpoint_line(step.settings.topic(), *step.viewpoint);
    if (step.free_body) text += toml_line("free_body", toml_flag(*step.free_body));
    if (step.apart) text += toml_line("apart", toml_flag(*step.apart));
    text += inspection_lines(step.inspection);
    return has_own_topic ? text + topic_sections(step.settings, "steps.") : text;
}

}  // namespace

Lesson without_answers(Lesson lesson) {
    const auto shows_main_scene = [&](const Step& step) { return &step.settings.topic() == &lesson.settings.topic(); };
    // A drawing that no step shows is none of the students' business.
    if (mechanism_of(lesson.settings) && !lesson.steps.empty() &&
        std::ranges::none_of(lesson.steps, shows_main_scene)) {
        Lesson copy(lesson.steps.front().settings);
        copy.title = std::move(lesson.title);
        copy.steps = std::move(lesson.steps);
        lesson = std::move(copy);
    }
    for (Step& step : lesson.steps) {
        step.answer.clear();
        step.task.right = 0;
    }
    lesson.step.reset();
    lesson.time = 0;
    lesson.view.concealed = true;
    return lesson;
}

std::string lesson_text(const Lesson& lesson) {
    const Settings& base = lesson.settings;
    std::string text = toml_line("format", std::to_string(lesson_format));
    text += topic_lines(base, lesson.title) + topic_sections(base);
    // Nobody would type a mechanism's view unless it were a special one.
    const bool has_plain_view =
        lesson.view == ViewOptions(base.topic()) && lesson.panel == Panel::none && lesson.time == 0 && !lesson.step;
    if (!mechanism_of(base) || !has_plain_view) text += view_section(lesson);
    if (lesson.camera) text += camera_section(*lesson.camera);
    for (const Settings& ghost : lesson.ghosts) text += ghost_section(ghost, base);
    for (const Step& step : lesson.steps) text += step_section(step, base);
    text += clumps_section(lesson.clumps);
    if (lesson.recording) text += data_section(*lesson.recording, base.topic());
    if (text.size() > most_lesson_bytes) {
        throw InputError(
            i18n("the lesson would take %1 MB, but a lesson file may have at most %2 MB. Use a shorter recording",
                 {std::to_string(text.size() / megabyte + 1), std::to_string(most_lesson_bytes / megabyte)}));
    }
    if (has_too_many_values(text))
        throw InputError(i18n("the recording has too many cells of words for a lesson file. Use a shorter recording"));
    return text;
}

}  // namespace spinlab
