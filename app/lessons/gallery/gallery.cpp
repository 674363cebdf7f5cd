#include "app/lessons/gallery/gallery.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "app/lessons/toml/toml_mechanism.hpp"
#include "app/lessons/toml/toml_value.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"

namespace spinlab {
namespace {

// scripts/translations takes the same keys from the files.
Mechanism in_readers_language(Mechanism mechanism) {
    mechanism.title = i18n(mechanism.title.c_str());
    mechanism.watch = i18n(mechanism.watch.c_str());
    for (Field* table : {&mechanism.sliders, &mechanism.measures, &mechanism.theory}) {
        for (Field& entry : table->items) {
            for (Field& field : entry.items) {
                if (field.key == "label" || field.key == "help") field.text = i18n(field.text.c_str());
            }
        }
    }
    for (const Field& part : mechanism.parts.items) {
        // The word in front tells a table to stand on from a table of numbers.
        const std::size_t digits = part.key.find_last_not_of("0123456789") + 1;
        const std::string message = "part " + part.key.substr(0, digits);
        if (const std::string label = i18n(message.c_str()); label != message)
            mechanism.labels[part.key] = label + part.key.substr(digits);
    }
    return mechanism;
}

/// A mechanism shows its bodies' speeds at first, which say nothing of a beam at rest. These files know what matters.
void feature_columns(Scene& scene, const TomlValue& plotted) {
    scene.plotted.clear();
    for (const TomlValue& column : plotted.items(scene.columns.size())) scene.plotted.push_back(column.text());
    scene.readouts = scene.plotted;
}

/// The results on show are those that the theory speaks of, or else the featured columns at the end.
void feature_outcomes(Scene& scene, const Field& theory) {
    scene.headline.clear();
    for (const Field& claim : theory.items) {
        const std::string& result = claim.find("result")->text;
        const auto outcome = std::ranges::find(scene.outcomes, result, &Column::name);
        if (outcome == scene.outcomes.end()) continue;
        outcome->label = claim.find("label")->text;
        scene.headline.push_back(result);
    }
    if (scene.headline.empty()) {
        for (const std::string& column : scene.plotted) scene.headline.push_back("final_" + column);
    }
    scene.map.outcome = scene.headline.front();
}

std::shared_ptr<const Scene> make_gallery_scene(const EmbeddedFile& file) {
    const toml::table document = parse_toml(file.text, file.name);
    const TomlValue table(document, {}, file.name);
    // Nothing else has the scene yet, so it may still be changed.
    const auto scene = std::const_pointer_cast<MechanismScene>(
        MechanismScene::make(in_readers_language(mechanism_in(table)), file.name));
    const auto view = table.find("view");
    if (const auto plotted = view ? view->find("plotted") : std::nullopt) feature_columns(*scene, *plotted);
    feature_outcomes(*scene, scene->mechanism().theory);
    return scene;
}

}  // namespace

std::vector<Word> gallery_subjects() {
    return {{"inertia", i18n("Inertia")},   {"momentum", i18n("Angular momentum")},
            {"rolling", i18n("Rolling")},   {"statics", i18n("Statics")},
            {"swinging", i18n("Swinging")}, {"forces", i18n("Forces")},
            {"impacts", i18n("Impacts")},   {"lab", i18n("Lab")}};
}

std::span<const EmbeddedFile> gallery_files() {
    static constexpr auto files = std::to_array<EmbeddedFile>({
#include "gallery_files.inc"
    });
    return files;
}

const EmbeddedFile* find_gallery_file(std::string_view name) {
    const auto files = gallery_files();
    const auto found = std::ranges::find(files, name, &EmbeddedFile::name);
    return found == files.end() ? nullptr : &*found;
}

const Scene& gallery_scene(const EmbeddedFile& file) {
    static std::mutex turn;
    static std::map<std::string_view, std::shared_ptr<const Scene>> scenes;
    const std::scoped_lock lock(turn);
    std::shared_ptr<const Scene>& scene = scenes[file.name];
    if (!scene) scene = make_gallery_scene(file);
    return *scene;
}

bool starts_with_forces(const EmbeddedFile& file) {
    const toml::table document = parse_toml(file.text, file.name);
    return document["view"]["free_body"].value_or(false);
}

}  // namespace spinlab
