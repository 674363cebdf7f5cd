#include "scenes/scene.hpp"

#include <algorithm>
#include <array>

#include "language/text.hpp"

namespace spinlab {

const Word& word_for(Regime regime) {
    static const std::array<Word, 5> words{{{"slipping", i18n("slipping")},
                                            {"rolling", i18n("rolling")},
                                            {"holding", i18n("holding")},
                                            {"airborne", i18n("airborne")},
                                            {}}};
    return words.at(static_cast<std::size_t>(regime));
}

const Setting* Scene::find_setting(std::string_view setting) const {
    const auto found = std::ranges::find(settings, setting, &Setting::name);
    return found == settings.end() ? nullptr : &*found;
}

Settings Scene::settings_for(const Preset& preset) const {
    Settings chosen(*this);
    for (const auto& [setting, value] : preset.values) chosen.set(setting, value);
    chosen.duration = preset.duration.value_or(duration);
    return chosen;
}

std::vector<Column> Scene::all_columns() const {
    std::vector<Column> all{{"t", "s", i18n("time")}};
    all.insert(all.end(), columns.begin(), columns.end());
    all.insert(all.end(), {{"kinetic", "J", i18n("energy of translation")},
                           {"rotational", "J", i18n("energy of rotation")},
                           {"potential", "J", i18n("potential energy")},
                           {"heat", "J", i18n("heat made")},
                           {"work", "J", i18n("work put in")}});
    return all;
}

}  // namespace spinlab
