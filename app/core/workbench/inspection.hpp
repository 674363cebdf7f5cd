#pragma once

// What the inspector shows of a part or a slider, from the declarations of its keys, and what typing there does.

#include "app/core/workbench/draft.hpp"
#include "mechanisms/description/keys.hpp"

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
};

struct Row {
    std::string label;
    mechanism::Key key;
    /// Two for a point, and otherwise one.
    std::vector<Slot> fields;
    /// For a name or a word.
    std::vector<Word> choices;
    /// It is shown without being asked for.
    bool is_main = false;

    [[nodiscard]] bool takes_numbers() const;
    /// Its numbers can be made sliders.
    [[nodiscard]] bool can_slide() const;
};

[[nodiscard]] std::vector<Row> rows_of_part(const Draft& draft, const Field& part);
[[nodiscard]] std::vector<Row> rows_of_slider(const Field& slider);
[[nodiscard]] std::vector<Row> rows_of_values(const Draft& draft);

/// What is attached follows. No text takes the value away. Throws an InputError for text that the key cannot take.
[[nodiscard]] Design with_typed(const Draft& draft, const Row& row, const Address& address, std::string_view text);
/// Puts a new slider in the place of a number.
[[nodiscard]] Design with_slider_for(const Draft& draft, const Row& row, const Address& address, const Scale& scale);

}  // namespace spinlab::workbench
