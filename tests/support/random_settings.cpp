#include "tests/support/random_settings.hpp"

#include <algorithm>

#include "scenes/language/text.hpp"

namespace spinlab::test {
namespace {

double slider_value(const Setting& setting, Random& random) {
    if (!setting.choices.empty()) return static_cast<double>(random.below(setting.choices.size()));
    const auto [low, high] = setting.slider;
    const double anywhere = random.between(low, high);
    switch (random.below(10)) {
        case 0:
            return low;
        case 1:
            return high;
        case 2:
            return std::clamp(0.0, low, high);
        case 3:
            return std::clamp(setting.initial, low, high);
        case 4:
            return std::clamp(std::round(anywhere), low, high);
        default:
            return anywhere;
    }
}

void snap_to_a_mark(Settings& settings, const Setting& setting, Random& random) {
    const std::vector<SliderMark> marks = setting.marks(settings);
    if (marks.empty()) return;
    const double value = marks[random.below(marks.size())].value;
    if (value >= setting.slider.low && value <= setting.slider.high) settings.set(setting.name, value);
}

}  // namespace

Settings random_settings(const Scene& scene, Random& random) {
    while (true) {
        Settings settings(scene);
        for (const Setting& setting : scene.settings) {
            if (setting.follows.empty() || random.below(2) == 0)
                settings.set(setting.name, slider_value(setting, random));
        }
        // Marks depend on other settings, so they come second, and those that others tend to depend on go first.
        std::for_each(scene.settings.rbegin(), scene.settings.rend(), [&](const Setting& setting) {
            if (setting.marks && random.below(5) == 0) snap_to_a_mark(settings, setting, random);
        });
        if (!settings.refusal()) return settings;
    }
}

Settings contested_settings(const Scene& scene, Random& random) {
    Settings settings = random_settings(scene, random);
    const auto raise = [&](std::string_view name, double least) {
        if (const Setting* setting = scene.find_setting(name))
            settings.set(name, random.between(least, setting->slider.high));
    };
    if (scene.find_setting("mu_s")) {
        settings.set("mu", settings["mu"] * random.between(0, 1));
        raise("mu_s", settings["mu"]);
    }
    raise("rolling_resistance", 0);
    raise("axle_torque", 0);
    const bool from_rest = scene.find_setting("mu") && random.below(2) == 0;
    for (const std::string_view name : {"v0", "v0x", "v0y", "spin", "height"}) {
        if (from_rest && scene.find_setting(name)) settings.set(name, 0);
    }
    return settings;
}

std::string call_for(const Settings& settings) {
    std::string call = "run " + std::string(settings.scene().name) + " --duration " + exact(settings.duration);
    for (const Setting& setting : settings.scene().settings) {
        if (settings.is_following(setting.name)) continue;
        const double value = settings[setting.name];
        call += " --set " + std::string(setting.name) + "=";
        call += setting.choices.empty() ? exact(value) : setting.choices.at(static_cast<std::size_t>(value)).name;
    }
    return call;
}

}  // namespace spinlab::test
