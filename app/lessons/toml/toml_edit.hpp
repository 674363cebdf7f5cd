#pragma once

// Changes a TOML text in place, so that all else in it stays as it was typed.

#include <span>
#include <string>
#include <string_view>

namespace spinlab {

/// A key that people may also type inside a table that stands beside it.
struct MovableKey {
    std::string_view key;
    std::string_view table;
};

/// Makes in `typed` the changes that lead from `before` to `after`. `before` is how the program would write what
/// `typed` means, and `after` is how it would write what is wanted. All are UTF-8, with lines that end in \n alone.
///
/// Letter case does not matter in keys. A table of a list takes its comments along when it moves or goes. Only the
/// caller knows what the result means, so it must read the result again to check it.
///
/// In the `named` tables the user names the keys. One that she renames keeps its place and its comments.
[[nodiscard]] std::string edited_toml(std::string typed, std::string before, std::string after, MovableKey movable = {},
                                      std::span<const std::string_view> named = {});

}  // namespace spinlab
