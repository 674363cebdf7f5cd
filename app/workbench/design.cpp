#include "app/workbench/design.hpp"

#include "app/workbench/restated.hpp"
#include "scenes/mechanisms/pushes/pushes.hpp"

namespace spinlab::workbench {
namespace {

Settings settings_in(const Topic& topic, const Design& design) {
    Settings settings(topic);
    for (const auto& [name, value] : design.moved) {
        if (const Setting* slider = topic.find_setting(name))
            settings.set(name, std::clamp(value, slider->limits.low, slider->limits.high));
    }
    settings.duration = design.duration;
    return settings;
}

std::map<std::string, double> moved_sliders(const Settings& settings) {
    std::map<std::string, double> moved;
    for (const Setting& slider : settings.topic().settings) {
        if (settings[slider.name] != slider.initial) moved[slider.name] = settings[slider.name];
    }
    return moved;
}

}  // namespace

Design design_of(const Settings& settings) {
    Design design{as_mechanism(settings.topic())->mechanism(), moved_sliders(settings), settings.duration};
    design.mechanism.parts = mechanism::pushed_parts(settings);
    return design;
}

Settings draft_settings_for(const Design& design) {
    return settings_in(*MechanismScene::make_draft(design.mechanism), design);
}

Settings settings_for(const Design& design) {
    Settings draft = draft_settings_for(design);
    if (!as_mechanism(draft.topic())->faults(draft).empty()) return draft;
    try {
        return settings_in(*MechanismScene::make(design.mechanism), design);
    } catch (const MechanismError&) {
        // Its theory has no value where the sliders start.
        return draft;
    }
}

Lesson carried_over(Lesson lesson, const Scene& before, const Scene& after) {
    for (Step& step : lesson.steps) {
        if (&step.settings.topic() != &before) continue;
        step.settings = step.settings.carried_over(after);
        step.inspection = spinlab::carried_over(step.inspection, after);
        step.task = spinlab::carried_over(step.task, before, after);
        for (std::string* text : {&step.question, &step.answer})
            *text = with_quotations_carried_over(*text, before, after);
    }
    if (&lesson.settings.topic() != &before) return lesson;
    lesson.settings = lesson.settings.carried_over(after);
    for (Settings& ghost : lesson.ghosts) ghost = ghost.carried_over(after);
    lesson.view = spinlab::carried_over(lesson.view, before, after);
    // A file has one title for both.
    const std::string& title = as_mechanism(after)->mechanism().title;
    if (title != as_mechanism(before)->mechanism().title) lesson.title = title;
    return lesson;
}

bool can_be_edited(const Topic& topic) { return as_mechanism(topic) || is_restated(topic); }

Settings editable_copy(const Settings& settings) {
    return settings_for(as_mechanism(settings.topic()) ? design_of(settings) : restated(settings));
}

}  // namespace spinlab::workbench
