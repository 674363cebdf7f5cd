// Keeps the tables of docs/scenes, docs/parts.md and docs/gallery.md true to the declarations. With
// SPINLAB_UPDATE_DOCS=1 it rewrites them.

#include <gmock/gmock.h>

#include <cstdlib>

#include "app/core/lessons/gallery_lesson.hpp"
#include "language/text.hpp"
#include "language/typed_text.hpp"
#include "mechanisms/assembly/motor.hpp"
#include "mechanisms/mechanism_scene.hpp"
#include "mechanisms/parts/kind.hpp"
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

std::string word_list(const std::vector<Word>& words) {
    std::string list;
    for (const Word& word : words) list += (list.empty() ? "" : ", ") + code(word.name);
    return list;
}

std::string value_text(const Setting& setting, double value) {
    return setting.choices.empty() ? brief(value)
                                   : std::string(setting.choices.at(static_cast<std::size_t>(value)).name);
}

std::string settings_table(const Scene& scene) {
    std::string table = table_head("Settings", {"name", "unit", "default", "slider", "limits", "meaning"});
    for (const Setting& setting : scene.settings) {
        const auto span = [&](Range range) {
            return setting.choices.empty() ? brief(range.low) + " to " + brief(range.high) : word_list(setting.choices);
        };
        table += table_row({code(setting.name), setting.unit,
                            setting.follows.empty() ? value_text(setting, setting.initial) : code(setting.follows),
                            span(setting.slider), span(setting.limits), setting.help});
    }
    return table + "\nA run lasts at most " + brief(scene.duration) + " s, unless you set another duration.\n";
}

std::string presets_table(const Scene& scene) {
    std::string table = table_head("Presets", {"name", "title", "changes", "what to watch"});
    for (const Preset& preset : scene.presets) {
        std::string changes;
        for (const auto& [name, value] : preset.values) {
            changes += code(std::string(name) + "=" + value_text(*scene.find_setting(name), value)) + " ";
        }
        if (preset.duration) changes += "for " + brief(*preset.duration) + " s";
        table += table_row(
            {code(preset.name), preset.title, changes.empty() ? "none" : trimmed(changes), preset.what_to_watch});
    }
    return table;
}

std::string columns_table(const std::string& title, const std::vector<Column>& columns) {
    std::string table = table_head(title, {"name", "unit", "meaning"});
    for (const Column& column : columns) {
        table += table_row({code(column.name), column.unit,
                            column.label + (column.words.empty() ? "" : ": " + word_list(column.words))});
    }
    return table;
}

std::string events_table(const Scene& scene) {
    if (scene.events.empty()) return "\n## Events\n\nThis scene has none.\n";
    std::string table = table_head("Events", {"name", "meaning"});
    for (const EventKind& event : scene.events) table += table_row({code(event.word.name), event.meaning});
    return scene.parts.empty() ? table : table + "\nAn event's part is one of " + word_list(scene.parts) + ".\n";
}

std::string tables_of(const Scene& scene) {
    return std::string(tables_marker) + settings_table(scene) + presets_table(scene) +
           columns_table("Columns", scene.all_columns()) + columns_table("Outcomes", scene.outcomes) +
           events_table(scene);
}

std::string initial_text(const mechanism::Key& key) {
    if (!key.initial) return {};
    if (key.type != mechanism::Key::Type::flag) return brief(*key.initial);
    return *key.initial == 0 ? "`false`" : "`true`";
}

std::string keys_table(const std::string& title, std::string_view summary, std::span<const mechanism::Key> keys) {
    std::string table = table_head(title, {"key", "unit", "unless given", "meaning"});
    table.insert(table.find('|'), std::string(summary) + "\n\n");
    for (const mechanism::Key& key : keys) {
        if (key.name != "kind") table += table_row({code(key.name), key.unit, initial_text(key), key.help});
    }
    return table;
}

std::string tables_of_parts() {
    using namespace mechanism;
    std::string tables(tables_marker);
    for (const Kind& kind : kinds()) tables += keys_table(code(kind.name), kind.summary, kind.keys);
    return tables + keys_table("An end", "A place on a body, where a rope, a spring or a force acts.", end_keys()) +
           keys_table("A piece of a track", "One entry in a track's `path`.", piece_keys()) +
           keys_table("A pulley or drum", "One entry in a rope's `path`.", pulley_keys()) +
           keys_table("A hand", "The first or last entry in a rope's `path`, if it is pulled.", hand_keys()) +
           keys_table("A motor", "The `motor` of a pin, a guide, a rope or a track.", Motor::keys());
}

std::string gallery_entry(const GalleryFile& file) {
    const Scene& scene = gallery_scene(file);
    const Mechanism& mechanism = as_mechanism(scene)->mechanism();
    const std::string name(file.name);
    std::string text = "\n### " + scene.title + "\n\n![" + scene.title + "](pictures/gallery/" + name + ".png)\n\n" +
                       code(name) + ": " + scene.summary + "\n\n- Sliders:";
    for (const Setting& setting : scene.settings) {
        if (!setting.more) text += " " + code(setting.name) + " (" + setting.label + "),";
    }
    text.back() = '.';
    text += '\n';
    for (const Field& claim : mechanism.theory.items)
        text += "- " + claim.find("label")->text + ": " + code(claim.key + " = " + claim.find("formula")->text) + "\n";
    for (const Step& step : gallery_lesson(file).steps) text += "- *" + step.question + "* " + step.answer + "\n";
    return text;
}

std::string entries_of_gallery() {
    std::string entries(tables_marker);
    for (const Word& subject : gallery_subjects()) {
        entries += "\n## " + subject.label + "\n";
        for (const GalleryFile& file : gallery_files()) {
            if (file.subject == subject.name) entries += gallery_entry(file);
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

TEST(ScenePages, EachSceneHasOneWhoseTablesAreTrue) {
    for (const Scene& scene : catalogue()) {
        const std::string name(scene.name);
        EXPECT_THAT(expect_tables("docs/scenes/" + name + ".md", tables_of(scene)),
                    testing::HasSubstr("](../pictures/" + name + ".png)"));
    }
}

TEST(PartsPage, ItsTablesAreTrue) { expect_tables("docs/parts.md", tables_of_parts()); }

TEST(GalleryPage, ItsEntriesAreTrue) { expect_tables("docs/gallery.md", entries_of_gallery()); }

}  // namespace
}  // namespace spinlab::test
