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

}  // namespace spinlab
