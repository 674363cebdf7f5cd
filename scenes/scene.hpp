#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>
#include <variant>

#include "engine/dynamics/events.hpp"
#include "scenes/settings.hpp"

namespace spinlab {

class Run;

[[nodiscard]] const Word& word_for(Regime regime);

/// Nothing, a number, or the name of a word.
using Cell = std::variant<std::monostate, double, std::string_view>;

/// A column of the trajectory, or an outcome.
struct Column {
    std::string name;
    std::string_view unit;
    std::string label;
    /// All that it can hold, if it holds words.
    std::vector<Word> words;
    /// It holds whole numbers.
    bool counts = false;
};

/// Two settings that are dragged together.
struct Pad {
    std::string label;
    std::string_view across;
    std::string_view up;
    /// The second setting grows downward, as an angle from the vertical does.
    bool inverted = false;
};

struct Action {
    std::string label;
    std::function<void(Settings&)> apply;
};

struct Preset {
    std::string_view name;
    std::string title;
    std::string what_to_watch;
    /// What differs from the defaults.
    std::vector<std::pair<std::string_view, double>> values;
    std::optional<double> duration;
};

struct EventKind {
    Word word;
    std::string meaning;
};

/// What the regime map shows at first.
struct MapChoice {
    std::string_view across;
    std::string_view up;
    std::string_view outcome;

    bool operator==(const MapChoice&) const = default;
};

/// All that the programs know of a scene.
struct Scene {
    std::string_view name;
    std::string title;
    std::string summary;
    double duration = 5;
    std::vector<Setting> settings;
    std::vector<Pad> pads;
    std::vector<Action> actions;
    /// The first is the defaults.
    std::vector<Preset> presets;
    /// Without the time before them and the energies after them; see `all_columns`.
    std::vector<Column> columns;
    std::vector<Column> outcomes;
    std::vector<EventKind> events;
    /// What people see for the parts that events name, if several can have the same event.
    std::vector<Word> parts;
    /// Columns that are shown as numbers while the run plays.
    std::vector<std::string_view> readouts;
    /// Columns that are plotted at first.
    std::vector<std::string_view> plotted;
    MapChoice map;
    /// Names for the ways of looking at it, if there are several.
    std::vector<Word> viewpoints;
    /// Refuses combinations of values that are each within their limits.
    std::function<std::optional<Refusal>(const Settings&)> check;
    std::function<std::unique_ptr<Run>(const Settings&, const std::stop_token&)> run;

    /// If not, it has only settings and presets, and is shown by way of scenes/grain.hpp.
    [[nodiscard]] bool moves() const { return static_cast<bool>(run); }
    [[nodiscard]] const Setting* find_setting(std::string_view setting) const;
    [[nodiscard]] Settings settings_for(const Preset& preset) const;
    /// The time, the scene's own columns, and the energies.
    [[nodiscard]] std::vector<Column> all_columns() const;
};

/// Every scene that moves, in the order in which they are offered.
[[nodiscard]] std::span<const Scene> catalogue();
/// Those, and after them the rough grain.
[[nodiscard]] std::span<const Scene> all_scenes();

}  // namespace spinlab
