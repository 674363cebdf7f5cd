#pragma once

// What differs between two TOML texts that one program has written, so that the same content is spelt the same.

#include "app/lessons/toml/toml_source.hpp"

namespace spinlab {

/// One key of a table. A side that lacks the key has no node.
struct TomlChange {
    /// As the program spells it.
    std::string_view key;
    const toml::node* before = nullptr;
    const toml::node* after = nullptr;
    /// Whether the key starts a line of the later text.
    bool starts_line = false;
};

struct TomlChanges {
    TomlSource before;
    TomlSource after;

    [[nodiscard]] bool same(const toml::node* earlier, const toml::node* later) const;
    /// The keys that differ between two tables, in the order of the later one. What is no table counts as empty.
    [[nodiscard]] std::vector<TomlChange> between(const toml::node* earlier, const toml::node* later) const;
    /// Whether a key that has come is one that has gone, under another name.
    [[nodiscard]] bool is_renaming(const TomlChange& gone, const TomlChange& come) const;
    /// For each item of the later list, the item of the earlier one that it has come from, if any.
    [[nodiscard]] std::vector<std::optional<std::size_t>> origins(const toml::array& earlier,
                                                                  const toml::array& later) const;
};

}  // namespace spinlab
