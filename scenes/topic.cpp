#include "scenes/topic.hpp"

#include <algorithm>

namespace spinlab {

Topic::Topic(TopicSpec spec) : TopicSpec(std::move(spec)) { name = keep(name); }

std::string_view Topic::keep(std::string_view text) {
    return *kept_.emplace_back(std::make_shared<const std::string>(text));
}

const Setting* Topic::find_setting(std::string_view setting) const {
    const auto found = std::ranges::find(settings, setting, &Setting::name);
    return found == settings.end() ? nullptr : &*found;
}

Settings Topic::settings_for(const Preset& preset) const {
    Settings chosen(*this);
    for (const auto& [setting, value] : preset.values) chosen.set(setting, value);
    chosen.duration = preset.duration.value_or(duration);
    return chosen;
}

}  // namespace spinlab
