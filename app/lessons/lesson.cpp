#include "app/lessons/lesson.hpp"

namespace spinlab {

ViewOptions Step::applied_to(ViewOptions view) const {
    view.viewpoint = viewpoint.value_or(view.viewpoint);
    view.free_body = free_body.value_or(view.free_body);
    view.apart = apart.value_or(view.apart);
    view.inspection = inspection;
    return view;
}

ViewOptions view_at_step(const Lesson& lesson, std::size_t index) {
    const Topic& topic = lesson.steps.at(index).settings.topic();
    ViewOptions view = &topic == &lesson.settings.topic() ? lesson.view : ViewOptions(topic);
    for (const Step& step : std::span(lesson.steps).first(index + 1)) {
        if (&step.settings.topic() == &topic) view = step.applied_to(std::move(view));
    }
    return view;
}

// A step with a scene of its own has no use for the lesson's view.
Lesson opened_at(Lesson lesson, std::size_t step) {
    const Settings settings = lesson.steps.at(step).settings;
    if (&settings.topic() != &lesson.settings.topic()) {
        Lesson other(settings);
        other.title = std::move(lesson.title);
        other.steps = std::move(lesson.steps);
        lesson = std::move(other);
    }
    lesson.view = view_at_step(lesson, step);
    lesson.view.concealed = true;
    lesson.settings = settings;
    lesson.step = step;
    return lesson;
}

}  // namespace spinlab
