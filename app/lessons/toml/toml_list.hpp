#pragma once

// The comments between the brackets of a list, which writing the list anew must not lose.

#include "app/lessons/toml/toml_source.hpp"

namespace spinlab {

struct ListItem {
    std::string text;
    /// Which item of the typed list it has come from, if any.
    std::optional<std::size_t> origin;
};

/// These items as a list, with all the comments that stand between the items of the typed one. A comment follows its
/// item. If that has gone, the comment stays on a line of its own, since it may speak of the neighbours too.
[[nodiscard]] std::string list_with_comments(const TomlSource& typed, const toml::array& list,
                                             const std::vector<ListItem>& items);

/// The comments within a value at any depth, each as a whole line.
[[nodiscard]] std::string comment_lines_within(const TomlSource& typed, const toml::node& value);

}  // namespace spinlab
