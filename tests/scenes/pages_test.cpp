// Keeps the tables of docs/scenes true to the catalogue. With SPINLAB_UPDATE_DOCS=1 it rewrites them.

#include <gmock/gmock.h>

#include <cstdlib>

#include "app/core/typed/typed_text.hpp"
#include "language/text.hpp"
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

TEST(ScenePages, EachSceneHasOneWhoseTablesAreTrue) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread is running.
    const char* update = std::getenv("SPINLAB_UPDATE_DOCS");
    for (const Scene& scene : catalogue()) {
        const std::string name(scene.name);
        const auto path = source_path("docs/scenes/" + name + ".md");
        SCOPED_TRACE(path.string());
        ASSERT_TRUE(std::filesystem::exists(path));
        const std::string page = read_file(path);
        const std::string prose = page.substr(0, page.find(tables_marker));
        EXPECT_THAT(prose, testing::HasSubstr("](../pictures/" + name + ".png)"));
        if (update != nullptr && std::string_view(update) == "1") write_file(path, prose + tables_of(scene));
        EXPECT_EQ(read_file(path).substr(prose.size()), tables_of(scene)) << "SPINLAB_UPDATE_DOCS=1 renews the tables.";
    }
}

}  // namespace
}  // namespace spinlab::test
