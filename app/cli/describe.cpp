#include <fmt/core.h>

#include "app/cli/commands.hpp"
#include "app/files/output_file.hpp"
#include "app/lessons/gallery/gallery.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/printable.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::cli {
namespace {

std::string describe(const Setting& setting) {
    const auto span = [](Range range) { return brief(range.low) + " to " + brief(range.high); };
    std::string values;
    if (setting.choices.empty()) {
        values = fmt::format("default {}, slider {}, limits {}",
                             setting.follows.empty() ? brief(setting.initial) : setting.follows, span(setting.slider),
                             span(setting.limits));
    } else {
        values =
            fmt::format("default {}, one of {}", setting.choices.at(static_cast<std::size_t>(setting.initial)).name,
                        listed(names_of(setting.choices)));
    }
    return fmt::format("  {:<24} {}\n  {:<24} {}\n", heading(setting.name, setting.unit),
                       setting.help.empty() ? setting.label : setting.help, "", values);
}

std::string describe(const std::vector<Column>& columns) {
    std::string text;
    for (const Column& column : columns) {
        text += fmt::format("  {:<24} {}{}{}\n", heading(column.name, column.unit), column.label,
                            column.words.empty() ? "" : ": ", listed(names_of(column.words)));
    }
    return text;
}

std::string describe_motion(const Scene& scene) {
    std::string text = "\nColumns\n" + describe(scene.all_columns()) + "\nEvents\n";
    for (const EventKind& event : scene.events) text += fmt::format("  {:<24} {}\n", event.word.name, event.meaning);
    if (scene.events.empty()) text += "  none\n";
    return text + "\nOutcomes\n" + describe(scene.outcomes);
}

}  // namespace

int list_scenes() {
    std::string text;
    for (const Scene& scene : catalogue()) text += fmt::format("{:<10} {}\n", scene.name, scene.summary);
    for (const Word& subject : gallery_subjects()) {
        for (const EmbeddedFile& file : gallery_files()) {
            if (file.folder != subject.name) continue;
            text += fmt::format("{:<20} {}: {}\n", file.name, subject.label, gallery_scene(file).title);
        }
    }
    write_whole_file({}, text);
    return 0;
}

int describe_scene(const SceneArguments& arguments) {
    const Settings settings = named_settings(arguments);
    const Topic& topic = settings.topic();
    const Scene* scene = as_scene(topic);
    std::string text = fmt::format("{}: {}\n", topic.name, topic.summary.empty() ? topic.title : topic.summary);
    if (scene) text += fmt::format("It runs for at most {} s, unless --duration is given.\n", brief(settings.duration));
    text += "\nSettings\n";
    for (const Setting& setting : topic.settings) text += describe(setting);
    text += "\nPresets\n";
    for (const Preset& preset : topic.presets) {
        text += fmt::format("  {:<24} {}\n  {:<24} {}\n", preset.name, preset.title, "", preset.what_to_watch);
    }
    write_whole_file({}, printable(scene ? text + describe_motion(*scene) : text));
    return 0;
}

}  // namespace spinlab::cli
