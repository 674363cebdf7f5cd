#include <algorithm>
#include <array>

#include "app/cli/commands.hpp"
#include "app/core/input_error.hpp"
#include "app/core/output_file.hpp"
#include "app/core/typed_settings.hpp"
#include "app/core/typed_text.hpp"

namespace spinlab::cli {

Settings settings_from(const SceneArguments& arguments) {
    Settings settings(scene_named(arguments.scene));
    const Scene& scene = settings.scene();
    if (arguments.preset) settings = scene.settings_for(named(*arguments.preset, scene.presets, "there is no preset"));
    assign_all(settings, arguments.assignments);
    if (arguments.duration) settings.duration = number_for("duration", *arguments.duration, "s");
    return settings;
}

Dialect dialect_from(const TableArguments& arguments) {
    constexpr std::array<std::string_view, 2> names{"comma", "semicolon"};
    return static_cast<Dialect>(index_of_name(arguments.dialect, names, "there is no dialect"));
}

void require_distinct(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs) {
    for (auto output = outputs.begin(); output != outputs.end(); ++output) {
        const auto clashes = [&](const std::string& other) { return same_file(other, *output); };
        if (std::any_of(outputs.begin(), output, clashes)) {
            throw InputError("two tables would both be written to " + in_quotes(*output) +
                             ". Give each a file of its own");
        }
        if (std::ranges::any_of(inputs, clashes)) {
            throw InputError(in_quotes(*output) + " is an input, and would be overwritten. Choose another file");
        }
    }
}

}  // namespace spinlab::cli
