#include "app/lessons/gallery_lesson.hpp"

#include "scenes/language/text.hpp"

namespace spinlab {

Lesson gallery_lesson(const EmbeddedFile& file) {
    const Scene& scene = gallery_scene(file);
    Lesson lesson{Settings(scene)};
    lesson.title = scene.title;
    // Read as a lesson, the file makes a scene of its own, with the same settings.
    lesson.steps = parse_lesson(file.text, file.name).steps;
    for (Step& step : lesson.steps) {
        Settings settings(scene);
        for (const Setting& setting : scene.settings) settings.set(setting.name, step.settings[setting.name]);
        settings.duration = step.settings.duration;
        step.settings = settings;
        step.question = i18n(step.question.c_str());
        step.answer = i18n(step.answer.c_str());
    }
    return lesson;
}

}  // namespace spinlab
