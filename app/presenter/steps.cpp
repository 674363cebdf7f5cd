#include "app/presenter/steps.hpp"

#include "scenes/language/text.hpp"

namespace spinlab::presenter {

Phase Progression::phase() const {
    if (is_concealed) return has_begun ? Phase::play : Phase::ask;
    return !steps.empty() && !is_explained ? Phase::play : Phase::explain;
}

Progression::Move Progression::forward() const {
    if (phase() == Phase::explain) return index + 1 < steps.size() ? Move::ask_next : Move::none;
    return phase() == Phase::ask && can_play ? Move::play : Move::explain;
}

Progression::Move Progression::back() const {
    if (steps.empty()) return Move::none;
    if (phase() != Phase::ask) return Move::ask_again;
    return index > 0 ? Move::answer_before : Move::none;
}

std::string Progression::forward_label() const {
    if (forward() == Move::play) return i18n("Play");
    if (forward() != Move::explain) return i18n("Next");
    return steps.empty() ? i18n("Reveal") : i18n("Explain");
}

std::string Progression::question() const {
    if (!steps.empty()) return steps[index].question;
    return is_concealed ? i18n("What will happen? The results are hidden.") : "";
}

std::string Progression::answer(const Settings& on_show) const {
    return !steps.empty() && phase() == Phase::explain && steps[index].settings == on_show ? steps[index].answer : "";
}

bool Progression::withholds_answer(const Settings& on_show) const {
    return !steps.empty() && answer(on_show) != answer(steps[index].settings);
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
