#include "app/presenter/steps.hpp"

#include "scenes/language/text.hpp"

namespace spinlab::presenter {
namespace {

/// Whether they differ in more than what the step varies, which its words must allow for.
bool departs_from(const Step& step, Settings on_show) {
    for (const Variation& varied : step.task.vary) {
        if (!on_show.topic().find_setting(varied.name))
            on_show.duration = step.settings.duration;
        else if (on_show[varied.name] != step.settings[varied.name])
            on_show.set(varied.name, step.settings[varied.name]);
    }
    return on_show != step.settings;
}

}  // namespace

Phase Progression::phase() const {
    if (is_concealed) return has_begun ? Phase::play : Phase::ask;
    return !steps.empty() && !is_explained ? Phase::play : Phase::explain;
}

Progression::Move Progression::forward() const {
    if (phase() == Phase::explain) return index + 1 < steps.size() ? Move::ask_next : Move::none;
    if (awaits_guess) return Move::none;
    return phase() == Phase::ask && can_play ? Move::play : Move::explain;
}

Progression::Move Progression::back() const {
    if (steps.empty()) return Move::none;
    if (phase() != Phase::ask) return Move::ask_again;
    return index > 0 ? Move::answer_before : Move::none;
}

std::string Progression::forward_label() const {
    if (forward() == Move::play || awaits_guess) return i18n("Play");
    if (forward() != Move::explain) return i18n("Next");
    return steps.empty() ? i18n("Reveal") : i18n("Explain");
}

StepText Progression::text(const Settings& on_show, const RunOf& run_of) const {
    if (steps.empty()) return {.question = is_concealed ? i18n("What will happen? The results are hidden.") : ""};
    const Step& step = steps[index];
    const Quoter quoter(steps, index, on_show, run_of);
    StepText now{.question = quoter.filled(step.question)};
    for (const std::string& choice : step.task.choices)
        now.choices.push_back(lettered(now.choices.size(), quoter.filled(choice)));
    if (phase() != Phase::explain) return now;

    now.answer = quoter.filled(step.answer);
    const bool has_values = now.answer != step.answer;
    if (step.task.right > 0)
        now.answer = now.choices.at(step.task.right - 1) + (now.answer.empty() ? "" : "\n") + now.answer;
    if (now.answer.empty() || !departs_from(step, on_show)) return now;
    now.caution = has_values ? i18n("The numbers follow the sliders, but the words are for other settings.")
                             : i18n("The answer is for other settings.");
    if (!has_values) now.answer.clear();
    return now;
}

std::string lettered(std::size_t index, const std::string& choice) {
    return static_cast<char>('A' + index) + (") " + choice);
}

std::vector<Settings> ghosts_at_step(std::span<const Step> steps, std::size_t index) {
    const Step& step = steps[index];
    if (!step.compare || index == 0 || &steps[index - 1].settings.topic() != &step.settings.topic()) return {};
    return {steps[index - 1].settings};
}

std::vector<Settings> newest_ghosts(const std::vector<Settings>& ghosts) {
    std::vector<Settings> newest;
    for (const Settings& ghost : ghosts) {
        std::erase(newest, ghost);
        if (newest.size() == most_ghosts) newest.erase(newest.begin());
        newest.push_back(ghost);
    }
    return newest;
}

const Preset* preset_with(const Settings& settings) {
    for (const Preset& preset : settings.topic().presets) {
        if (settings.topic().settings_for(preset) == settings) return &preset;
    }
    return nullptr;
}

}  // namespace spinlab::presenter
