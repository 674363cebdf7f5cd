// Keeps the generated parts of docs/scenes, docs/parts.md and docs/gallery.md true to the declarations. With
// SPINLAB_UPDATE_DOCS=1 it rewrites them.

#include <gmock/gmock.h>

#include <cstdlib>

#include <map>
#include "app/lessons/gallery/gallery.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/assembly/motor.hpp"
#include "scenes/mechanisms/description/sliders.hpp"
#include "scenes/mechanisms/parts/kind.hpp"
#include "scenes/scene.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"

namespace spinlab::test {
namespace {

constexpr std::string_view tables_marker =
    "<!-- The rest is generated. To renew it, run the tests with SPINLAB_UPDATE_DOCS=1. -->\n";

std::string code(std::string_view name) { return "`" + std::string(name) + "`"; }

std::string table_row(std::initializer_list<std::string_view> cells) {
    std::string row = "|";
    for (const std::string_view cell : cells) {
        row += ' ';
        for (const char letter : cell) row += letter == '|' ? "\\|" : std::string(1, letter);
        row += " |";
    }
    return row + "\n";
}

std::string table_head(const std::string& title, std::initializer_list<std::string_view> headings) {
    std::string head = "\n## " + title + "\n\n" + table_row(headings) + "|";
    for (std::size_t i = 0; i < headings.size(); ++i) head += "---|";
    return head + "\n";
}

/// The prose uses these names, and the window their labels.
std::string names_in(const Scene& scene) {
    std::string text = std::string(tables_marker) + "\n## Names\n\nThe settings are";
    for (const Setting& setting : scene.settings)
        text += " " + code(setting.name) + (setting.label == setting.name ? "," : " (" + setting.label + "),");
    text.back() = '.';
    text += "\n\nThe presets are";
    for (const Preset& preset : scene.presets) text += " " + code(preset.name) + " (" + preset.title + "),";
    text.back() = '.';
    return text + "\n\n" + code("spinlab-cli describe " + std::string(scene.name)) +
           " gives their units, limits and meanings, and lists the columns, events and outcomes.\n";
}

std::string initial_text(const mechanism::Key& key) {
    if (!key.initial) return {};
    if (key.type != mechanism::Key::Type::flag) return brief(*key.initial);
    return *key.initial == 0 ? "`false`" : "`true`";
}

std::string keys_table(const std::string& title, std::string_view summary, std::span<const mechanism::Key> keys) {
    std::string table = table_head(title, {"key", "unit", "unless given", "meaning"});
    table.insert(table.find('|'), std::string(summary) + "\n\n");
    for (const mechanism::Key& key : keys) table += table_row({code(key.name), key.unit, initial_text(key), key.help});
    return table;
}

/// A key that several kinds declare alike is explained with the first of them.
std::string tables_of_kinds() {
    using namespace mechanism;
    std::string tables;
    std::map<std::string, std::string_view> explained;
    for (const Kind& kind : kinds()) {
        std::vector<Key> own;
        std::map<std::string_view, std::string> shared;
        for (const Key& key : kind.keys) {
            if (key.name == "kind") continue;
            const std::string row = table_row({key.name, key.unit, initial_text(key), key.help});
            const std::string_view first = explained.try_emplace(row, kind.name).first->second;
            if (first == kind.name)
                own.push_back(key);
            else
                shared[first] += (shared[first].empty() ? "" : ", ") + code(key.name);
        }
        tables += own.empty() ? "\n## " + code(kind.name) + "\n\n" + std::string(kind.summary) + "\n"
                              : keys_table(code(kind.name), kind.summary, own);
        for (const auto& [first, names] : shared) tables += "\nAs for a " + code(first) + ": " + names + ".\n";
    }
    return tables;
}

std::string tables_of_parts() {
    using namespace mechanism;
    return std::string(tables_marker) + tables_of_kinds() +
           keys_table("An end", "A place on a body, where a rope, a spring or a force acts.", end_keys()) +
           keys_table("A piece of a track", "One entry in a track's `path`.", piece_keys()) +
           keys_table("A pulley or drum", "One entry in a rope's `path`.", pulley_keys()) +
           keys_table("A hand", "The first or last entry in a rope's `path`, if it is pulled.", hand_keys()) +
           keys_table("A motor", "The `motor` of a pin, a guide, a rope or a track.", Motor::keys()) +
           keys_table("A measure", "One entry of `[measures]`.", measure_keys());
}

std::string gallery_entry(const EmbeddedFile& file) {
    const Scene& scene = gallery_scene(file);
    const std::string name(file.name);
    return table_row({"![" + scene.title + "](pictures/gallery/" + name + ".png)",
                      "**" + scene.title + "**, " + code(name) + ". " + scene.summary});
}

std::string entries_of_gallery() {
    std::string entries(tables_marker);
    for (const Word& subject : gallery_subjects()) {
        entries += table_head(subject.label, {"", ""});
        for (const EmbeddedFile& file : gallery_files()) {
            if (file.folder == subject.name) entries += gallery_entry(file);
        }
    }
    return entries;
}

/// Gives the prose before the tables.
std::string expect_tables(const std::string& page_name, const std::string& tables) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread is running.
    const char* update = std::getenv("SPINLAB_UPDATE_DOCS");
    const auto path = source_path(page_name);
    const std::string page = read_file(path);
    std::string prose = page.substr(0, page.find(tables_marker));
    if (update != nullptr && std::string_view(update) == "1") write_file(path, prose + tables);
    EXPECT_EQ(read_file(path).substr(prose.size()), tables) << "SPINLAB_UPDATE_DOCS=1 renews " << page_name;
    return prose;
}

TEST(ScenePages, EachSceneHasOneWhoseNamesAreTrue) {
    for (const Scene& scene : catalogue()) {
        const std::string name(scene.name);
        EXPECT_THAT(expect_tables("docs/scenes/" + name + ".md", names_in(scene)),
                    testing::HasSubstr("](../pictures/" + name + ".png)"));
    }
}

TEST(PartsPage, ItsTablesAreTrue) { expect_tables("docs/parts.md", tables_of_parts()); }

TEST(GalleryPage, ItsEntriesAreTrue) { expect_tables("docs/gallery.md", entries_of_gallery()); }

}  // namespace
}  // namespace spinlab::test
