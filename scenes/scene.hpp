#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>
#include <variant>

#include "engine/model/events.hpp"
#include "scenes/topic.hpp"

namespace spinlab {

class Run;

[[nodiscard]] const Word& word_for(Regime regime);

/// Nothing, a number, or the name of a word. The name lasts as long as the scene does.
using Cell = std::variant<std::monostate, double, std::string_view>;

/// A column of the trajectory, or an outcome.
struct Column {
    std::string name;
    /// The scene keeps a copy of the text, so a view of it outlasts any copy of the column.
    std::string_view unit;
    std::string label;
    /// All that it can hold, if it holds words.
    std::vector<Word> words;
    /// It holds whole numbers.
    bool counts = false;
    /// The name of the body, the joint or the lane that it tells of, if the scene has several.
    std::string part;

    /// The same as one part's column, with that part's name and label before its own.
    [[nodiscard]] Column of_part(const Word& owner) const;
};

struct EventKind {
    Word word;
    std::string meaning;
};

/// What the regime map shows at first.
struct MapChoice {
    std::string across;
    std::string up;
    std::string outcome;

    bool operator==(const MapChoice&) const = default;
};

/// What a scene has beyond its settings: its run, and what the run reports.
struct MotionSpec {
    /// Without the time before them and the energies after them; see `all_columns`.
    std::vector<Column> columns;
    std::vector<Column> outcomes;
    /// The outcomes that are shown beside the run. With none named, all are.
    std::vector<std::string> headline;
    std::vector<EventKind> events;
    /// What people see for the parts that events name, if several can have the same event.
    std::vector<Word> parts;
    /// Columns that are shown as numbers while the run plays.
    std::vector<std::string> readouts;
    /// Columns that are plotted at first.
    std::vector<std::string> plotted;
    MapChoice map;
    /// Settings that only say how the bodies stand and move at the start. A drag on a body or its arrow moves them.
    std::vector<std::string> of_the_start;
    std::function<std::unique_ptr<Run>(const Settings&, const std::stop_token&)> run;
};

/// A topic in which bodies move.
class Scene : public Topic, public MotionSpec {
public:
    Scene(TopicSpec topic, MotionSpec motion);

    /// The time, the scene's own columns, and the energies.
    [[nodiscard]] std::vector<Column> all_columns() const;
};

/// Null if the topic is of another kind.
[[nodiscard]] inline const Scene* as_scene(const Topic& topic) { return dynamic_cast<const Scene*>(&topic); }

/// The scenes that come with the program, in the order in which they are offered.
[[nodiscard]] std::span<const Scene> catalogue();

}  // namespace spinlab
