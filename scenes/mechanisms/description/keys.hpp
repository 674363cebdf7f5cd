#pragma once

#include <span>

#include "engine/numerics/vectors.hpp"
#include "scenes/mechanisms/description/amount.hpp"
#include "scenes/mechanisms/description/formulas.hpp"
#include "scenes/settings.hpp"

namespace spinlab::mechanism {

inline constexpr Range any_value{-1e12, 1e12};
inline constexpr Range not_negative{0, 1e12};
inline constexpr Range any_place{-1e6, 1e6};
inline constexpr Range any_length{1e-6, 1e6};
inline constexpr Range any_friction{0, 100};

/// What a key's value stands for. From this the workbench knows what to move, rename and offer a handle for.
enum class Meaning : std::uint8_t {
    /// Numbers or formulas, which stay as they are when the part moves.
    quantity,
    /// A whole number, for which a slider makes no sense.
    count,
    /// A place in the room, or a list of them.
    place,
    places,
    /// A place on a body or in the room, as `end_keys` describes it, or a list of them.
    end,
    ends,
    /// The name of a part, or a list of them.
    part,
    column,
    event,
    word,
    motor,
    /// A circle's radius, and a rectangle's sides and angle.
    radius,
    sides,
    angle,
    /// The direction of a line through the part's first body.
    heading,
    /// A force or an impulse that acts at the part's end.
    force,
    impulse
};

/// What a key's formula may depend on, beside the sliders.
enum class Liveness : std::uint8_t { steady, time, motion };

/// One key of a kind of part, declared once for the reader, the workbench and the manual.
struct Key {
    /// A word is a name or another text. A structure is a list or a table.
    enum class Type : std::uint8_t { number, point, flag, word, structure };
    std::string_view name;
    /// What the inspector calls it.
    std::string label;
    std::string_view unit;
    std::string_view help;
    /// Of a number that is not given. With none it must be given, unless the help says otherwise.
    std::optional<double> initial;
    /// Of a number, or of each coordinate of a point.
    Range limits = any_value;
    Type type = Type::number;
    Meaning meaning = Meaning::quantity;
    /// The inspector shows it even while it is not given.
    bool is_prominent = false;
    /// The inspector does not offer it while one of these is given, since the picture is the place to change that.
    std::vector<std::string_view> hiding_keys;
    /// Typing this key removes those, and typing one of those removes this.
    std::vector<std::string_view> rivals;
    Liveness liveness = Liveness::steady;
    bool may_be_infinite = false;
    /// All that a word may be.
    std::vector<Word> words;

    [[nodiscard]] Key as(Meaning own) &&;
    [[nodiscard]] Key live(Liveness how = Liveness::motion) &&;
    [[nodiscard]] Key or_infinite() &&;
    [[nodiscard]] Key one_of(std::vector<Word> all) &&;
    [[nodiscard]] Key prominent() &&;
    [[nodiscard]] Key hidden_by(std::initializer_list<std::string_view> keys) &&;
    [[nodiscard]] Key rival_of(std::initializer_list<std::string_view> keys) &&;
};

struct KeyMaker {
    Key::Type type;

    Key operator()(std::string_view name, std::string label, std::string_view unit, std::string_view help,
                   std::optional<double> initial = {}, Range limits = any_value) const;
};
// The help of a key that is declared with one of these goes into the catalogue of translations.
inline constexpr KeyMaker number_key{Key::Type::number};
inline constexpr KeyMaker point_key{Key::Type::point};
inline constexpr KeyMaker flag_key{Key::Type::flag};
inline constexpr KeyMaker word_key{Key::Type::word};
inline constexpr KeyMaker structure_key{Key::Type::structure};

/// Whatever the letter case of the name. Null if there is none.
[[nodiscard]] const Key* find_key(std::span<const Key> keys, std::string_view name);

/// A table of a part, read by its declared keys. Every fault is a MechanismError that names the part and the line.
class Entries {
public:
    /// Whether messages call a key as a file does, or by its label in the inspector.
    enum class Naming : std::uint8_t { key, label };

    /// Refuses a table that has other keys.
    Entries(const Field& table, std::span<const Key> keys, std::string_view part, Formulas& formulas,
            Naming naming = Naming::key);

    [[nodiscard]] std::string_view part() const { return part_; }
    [[nodiscard]] std::size_t line() const { return table_.line; }
    [[nodiscard]] bool has(std::string_view key) const { return table_.find(key) != nullptr; }
    /// Of a key that must be given.
    [[nodiscard]] const Field& field(std::string_view key) const;

    [[nodiscard]] double number(std::string_view key) const;
    [[nodiscard]] std::optional<double> number_if_given(std::string_view key) const;
    /// Of a key that may be live.
    [[nodiscard]] Amount amount(std::string_view key) const;
    [[nodiscard]] std::optional<Amount> amount_if_given(std::string_view key) const;
    [[nodiscard]] std::array<Amount, 2> amounts(std::string_view key) const;
    [[nodiscard]] std::optional<std::string_view> text(std::string_view key) const;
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
        return {table, keys, part_, formulas_, naming_};
    }

    /// Refuses any of these keys, since `given` takes their place.
    void exclude(std::initializer_list<std::string_view> keys, std::string_view given) const;
    /// Refuses a time that is not later than another.
    [[noreturn]] void fail_in_order(std::string_view later, std::string_view earlier) const;
    [[nodiscard]] std::string word_for(std::string_view key) const;
    [[noreturn]] void fail(const Field& where, std::string_view reason, std::optional<Cure> cure = {}) const;
    [[noreturn]] void fail(std::string_view reason) const { fail(table_, reason); }

private:
    [[nodiscard]] const Key& declared(std::string_view key) const;
    void require_pair(const Field& pair) const;
    [[nodiscard]] Amount amount_in(const Field& field, const Key& key) const;
    [[nodiscard]] double number_in(const Field& field, Range limits, std::string_view unit) const;

    const Field& table_;
    std::span<const Key> keys_;
    std::string_view part_;
    Formulas& formulas_;
    Naming naming_;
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
