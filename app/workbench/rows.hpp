#pragma once

// What the inspector shows of a part or a slider, from the declarations of its keys.

#include "app/workbench/draft.hpp"
#include "app/workbench/revision.hpp"

namespace spinlab::workbench {

/// The way to one value: a table of the mechanism, a name in it, and then keys and places in lists.
using Address = std::vector<std::string>;

/// One field on the screen.
struct Slot {
    Address address;
    /// Empty if the value is not given.
    std::string text;
    /// What holds then.
    std::string placeholder;
    /// Tells it from another field with the same address.
    std::string name;
};

struct Row {
    std::string label;
    Key key;
    /// Two for a point, and otherwise one.
    std::vector<Slot> fields;
    /// For a name or a word.
    std::vector<Word> choices;
    /// It is shown without being asked for.
    bool is_main = false;
    /// One of its choices must be taken.
    bool is_required = false;
    /// Of a row that is no key of the file: from what is typed to the value at its address, or else all that it does.
    std::function<Field(const Field& typed)> convert;
    std::function<void(Revision&, std::string_view text)> apply;

    [[nodiscard]] bool takes_numbers() const;
    /// Its numbers can be made sliders.
    [[nodiscard]] bool can_slide() const;
};

[[nodiscard]] std::vector<Row> rows_of_part(const Draft& draft, const Field& part);
[[nodiscard]] std::vector<Row> rows_of_slider(const Field& slider);
/// The view from above, the values and the measures.
[[nodiscard]] std::vector<Row> rows_of_mechanism(const Draft& draft);

/// From the start of a rod or a straight track to its end, if it is given by that.
[[nodiscard]] std::optional<Vector2> span_of(const Draft& draft, const Field& part);

}  // namespace spinlab::workbench
