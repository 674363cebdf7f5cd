#pragma once

// Numbers and names, as people type them.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spinlab {

[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::string lower_case(std::string_view text);
/// Whatever their letter case.
[[nodiscard]] bool same_name(std::string_view one, std::string_view other);
/// The user's text in quotes, cut short and without control characters, for a message.
[[nodiscard]] std::string in_quotes(std::string_view text);
[[nodiscard]] std::string listed(std::span<const std::string_view> names);

/// The whole text as std::from_chars reads it, which includes "inf" and "nan".
[[nodiscard]] std::optional<double> c_number(std::string_view text);
/// A finite number, with a decimal point or comma and either kind of minus.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
/// Such as m/s^2 and deg.
[[nodiscard]] std::string ascii_unit(std::string_view unit);
/// As `parse_number`, but it also takes a fraction and the right unit after the number, or throws an InputError.
[[nodiscard]] double number_for(std::string_view what, std::string_view text, std::string_view unit = {});

/// Which name is meant, whatever its letter case. Otherwise an InputError says "`unknown` 'x'" and offers the nearest.
[[nodiscard]] std::size_t index_of_name(std::string_view typed, std::span<const std::string_view> names,
                                        std::string_view unknown);

template <typename Items>
[[nodiscard]] std::vector<std::string_view> names_of(const Items& items) {
    std::vector<std::string_view> names;
    names.reserve(std::size(items));
    for (const auto& item : items) names.emplace_back(item.name);
    return names;
}

template <typename Items>
[[nodiscard]] const auto& named(std::string_view typed, const Items& items, std::string_view unknown) {
    return items[index_of_name(typed, names_of(items), unknown)];
}

}  // namespace spinlab
