#include <fmt/core.h>

#include "app/cli/commands.hpp"
#include "app/core/files/output_file.hpp"
#include "app/core/typed/typed_settings.hpp"
#include "app/core/typed/typed_text.hpp"
#include "language/text.hpp"

namespace spinlab::cli {
namespace {

std::string describe(const Setting& setting) {
    const auto span = [](Range range) { return brief(range.low) + " to " + brief(range.high); };
    std::string values;
    if (setting.choices.empty()) {
        values = fmt::format("default {}, slider {}, limits {}",
                             setting.follows.empty() ? brief(setting.initial) : std::string(setting.follows),
                             span(setting.slider), span(setting.limits));
    } else {
        values =
            fmt::format("default {}, one of {}", setting.choices.at(static_cast<std::size_t>(setting.initial)).name,
                        listed(names_of(setting.choices)));
    }
    return fmt::format("  {:<24} {}\n  {:<24} {}\n", heading(setting.name, setting.unit), setting.help, "", values);
}

std::string describe(const std::vector<Column>& columns) {
    std::string text;
    for (const Column& column : columns) {
        text += fmt::format("  {:<24} {}{}{}\n", heading(column.name, column.unit), column.label,
                            column.words.empty() ? "" : ": ", listed(names_of(column.words)));
    }
    return text;
}

}  // namespace

int list_scenes() {
    std::string text;
    for (const Scene& scene : catalogue()) text += fmt::format("{:<10} {}\n", scene.name, scene.summary);
    write_whole_file({}, text);
    return 0;
}

int describe_scene(const std::string& name) {
    const Scene& scene = scene_named(name);
    std::string text = fmt::format("{}: {}\n", scene.name, scene.summary);
    if (scene.moves())
        text += fmt::format("It runs for at most {} s, unless --duration is given.\n", brief(scene.duration));
    text += "\nSettings\n";
    for (const Setting& setting : scene.settings) text += describe(setting);
    text += "\nPresets\n";
    for (const Preset& preset : scene.presets) {
        text += fmt::format("  {:<24} {}\n  {:<24} {}\n", preset.name, preset.title, "", preset.what_to_watch);
    }
    if (!scene.moves()) {
        write_whole_file({}, text);
        return 0;
    }
    text += "\nColumns\n" + describe(scene.all_columns()) + "\nEvents\n";
    for (const EventKind& event : scene.events) text += fmt::format("  {:<24} {}\n", event.word.name, event.meaning);
    if (scene.events.empty()) text += "  none\n";
    write_whole_file({}, text + "\nOutcomes\n" + describe(scene.outcomes));
    return 0;
}

}  // namespace spinlab::cli
