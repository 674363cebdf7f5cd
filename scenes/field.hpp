#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace spinlab {

/// A value as it was typed, with its key if it stands in a table.
struct Field {
    enum class Type : std::uint8_t { number, flag, text, list, table };

    std::string key;
    /// In the file, from 1.
    std::size_t line = 0;
    Type type = Type::table;
    /// Also 1 or 0 for a flag.
    double number = 0;
    std::string text;
    /// Of a list or a table, in the order of the file.
    std::vector<Field> items;

    /// The entry of a table, whatever the letter case of its key.
    [[nodiscard]] const Field* find(std::string_view wanted) const;
    /// Where it stands in the file does not count.
    bool operator==(const Field& other) const;
};

}  // namespace spinlab
