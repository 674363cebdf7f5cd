#include "app/lessons/typed/variables.hpp"

#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

const Setting& duration_as_setting() {
    static const Setting duration{.name = "duration", .unit = "s", .limits = duration_limits};
    return duration;
}

}  // namespace

const Setting& variable_named(const Scene& scene, std::string_view typed) {
    std::vector<std::string_view> names = names_of(scene.settings);
    names.push_back(duration_as_setting().name);
    const std::size_t index = index_of_name(typed, names, i18n("%1 has no setting", {scene.name}));
    return index < scene.settings.size() ? scene.settings[index] : duration_as_setting();
}

bool is_duration(const Setting& variable) { return &variable == &duration_as_setting(); }

void set_variable(Settings& settings, const Setting& variable, double value) {
    if (is_duration(variable))
        settings.duration = value;
    else
        settings.set(variable.name, value);
}

}  // namespace spinlab
