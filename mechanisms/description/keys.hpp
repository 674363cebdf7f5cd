#pragma once

#include <span>

#include "engine/numerics/vectors.hpp"
#include "mechanisms/description/formulas.hpp"
#include "scenes/settings.hpp"

namespace spinlab::mechanism {

inline constexpr Range any_value{-1e12, 1e12};
inline constexpr Range not_negative{0, 1e12};
inline constexpr Range any_place{-1e6, 1e6};
inline constexpr Range any_length{1e-6, 1e6};
inline constexpr Range any_friction{0, 100};

/// One key of a kind of part, declared once for the reader, the inspector and the manual.
struct Key {
    /// A word is a name or another text. A structure is a list or a table.
    enum class Type : std::uint8_t { number, point, flag, word, structure };
    std::string_view name;
    std::string_view unit;
    std::string_view help;
    /// Of a number that is not given. With none it must be given, unless the help says otherwise.
    std::optional<double> initial;
    /// Of a number, or of each coordinate of a point.
    Range limits = any_value;
    Type type = Type::number;
};

template <Key::Type type>
struct KeyMaker {
    constexpr Key operator()(std::string_view name, std::string_view unit, std::string_view help,
                             std::optional<double> initial = {}, Range limits = any_value) const {
        return {name, unit, help, initial, limits, type};
    }
};
// The help of a key that is declared with one of these goes into the catalogue of translations.
inline constexpr KeyMaker<Key::Type::number> number_key;
inline constexpr KeyMaker<Key::Type::point> point_key;
inline constexpr KeyMaker<Key::Type::flag> flag_key;
inline constexpr KeyMaker<Key::Type::word> word_key;
inline constexpr KeyMaker<Key::Type::structure> structure_key;

/// A table of a part, read by its declared keys. Every fault is a MechanismError that names the part and the line.
class Entries {
public:
    /// Refuses a table that has other keys.
    Entries(const Field& table, std::span<const Key> keys, std::string_view part, Formulas& formulas);

    [[nodiscard]] std::string_view part() const { return part_; }
    [[nodiscard]] std::size_t line() const { return table_.line; }
    [[nodiscard]] bool has(std::string_view key) const { return table_.find(key) != nullptr; }
    /// Of a key that must be given.
    [[nodiscard]] const Field& field(std::string_view key) const;

    [[nodiscard]] double number(std::string_view key) const;
    [[nodiscard]] std::optional<double> number_if_given(std::string_view key) const;
    [[nodiscard]] int whole_number(std::string_view key) const;
    [[nodiscard]] Vector2 point(std::string_view key) const { return point_in(field(key), declared(key).limits); }
    [[nodiscard]] Vector2 point_in(const Field& pair, Range limits = any_place) const;
    [[nodiscard]] std::vector<Vector2> points(std::string_view key, std::size_t least, std::size_t most) const;
    [[nodiscard]] bool flag(std::string_view key) const;
    /// A lone value counts as a list of one.
    [[nodiscard]] std::span<const Field> list(std::string_view key, std::size_t least, std::size_t most) const;
    /// Which of the names a text is. `unknown` starts the message if it is none.
    [[nodiscard]] std::size_t choice(const Field& text, std::span<const std::string_view> names,
                                     std::string_view unknown) const;
    [[nodiscard]] Entries nested(const Field& table, std::span<const Key> keys) const {
        return {table, keys, part_, formulas_};
    }

    /// Refuses any of these keys, since `given` takes their place.
    void exclude(std::initializer_list<std::string_view> keys, std::string_view given) const;
    [[noreturn]] void fail(const Field& where, std::string_view reason) const;
    [[noreturn]] void fail(std::string_view reason) const { fail(table_, reason); }

private:
    [[nodiscard]] const Key& declared(std::string_view key) const;
    [[nodiscard]] double number_in(const Field& field, Range limits, std::string_view unit) const;

    const Field& table_;
    std::span<const Key> keys_;
    std::string_view part_;
    Formulas& formulas_;
};

/// Calls `read`, and gives an InputError from it this name and line.
template <typename Read>
decltype(auto) blaming(std::string_view name, std::size_t line, const Read& read) {
    try {
        return read();
    } catch (const MechanismError&) {
        throw;
    } catch (const InputError& error) {
        throw MechanismError(name, line, error.what());
    }
}

}  // namespace spinlab::mechanism
