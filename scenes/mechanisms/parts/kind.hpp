#pragma once

// Each kind of part is one file of the folder `kinds`, where NAME.cpp defines `Kind NAME_kind()`. It declares its keys,
// its columns and its tools, and builds a part from its entries. The build finds the file by itself.

#include "scenes/mechanisms/parts/tool.hpp"

namespace spinlab::mechanism {

/// A part that is being built, with the assembly of all that came before it.
class Workpiece : public Entries {
public:
    Workpiece(const Entries& entries, Assembly& whole, ColumnSpan columns)
        : Entries(entries), assembly(whole), columns_(columns) {}

    [[nodiscard]] Part identity() const;
    [[nodiscard]] int body_named(const Field& name) const;
    [[nodiscard]] int solid_named(const Field& name, bool only_tracks = false) const;
    /// The two bodies of `joins`. With one named, the second is the room.
    [[nodiscard]] std::array<int, 2> joined_bodies() const;
    /// An end, as the manual describes it.
    [[nodiscard]] Anchor end_in(const Field& end) const;
    /// A place in the room at t = 0: two numbers, or an end.
    [[nodiscard]] Vector2 place(std::string_view key) const;
    /// Among the scene's.
    [[nodiscard]] std::size_t column_named(const Field& name) const;
    /// Gives a link its name, its `start` and its `until`, and adds it.
    void add_link(std::shared_ptr<Link> link) const;

    Assembly& assembly;

private:
    ColumnSpan columns_;
};

/// Parts are built in this order, since each may name those before it. Ropes must know all other links.
enum class Family : std::uint8_t { track, body, link, rope, contact, gate, meter };

/// How a link holds the bodies that it `joins` together.
enum class Joint : std::uint8_t { none, hinge, slide, rigid };

struct Kind {
    std::string_view name;
    /// What the window calls it.
    std::string title;
    std::string_view summary;
    /// The manual and the palette list the kinds by this number.
    int rank = 0;
    Family family = Family::link;
    Joint joint = Joint::none;
    std::vector<Key> keys;
    void (*build)(const Workpiece& part) = nullptr;
    /// Of a track, once all bodies are there.
    void (*attach)(const Workpiece& part) = nullptr;
    /// Its columns, without its name before them. They depend on no number, so they are the same for all sliders.
    std::vector<Column> (*columns)(const Field& part) = nullptr;
    /// Likewise its outcomes, given all the scene's columns. `keep` makes a unit last.
    std::vector<Column> (*outcomes)(const Field& part, std::span<const Column> columns,
                                    const std::function<std::string_view(std::string_view)>& keep) = nullptr;
    std::vector<Tool> tools;
};

[[nodiscard]] std::span<const Kind> kinds();
/// Throws a MechanismError if the part names none.
[[nodiscard]] const Kind& kind_of(const Field& part);

// Keys and columns that several kinds have.
[[nodiscard]] Key joins_key();
[[nodiscard]] Key until_key();
[[nodiscard]] Key start_key();
[[nodiscard]] Key force_symbol_key();
[[nodiscard]] std::span<const Key> end_keys();
[[nodiscard]] std::span<const Key> piece_keys();
[[nodiscard]] std::span<const Key> pulley_keys();
[[nodiscard]] std::span<const Key> hand_keys();
/// Those of a body or a track.
[[nodiscard]] std::vector<Key> material_keys(Liveness friction);
[[nodiscard]] Material read_material(const Entries& part);
[[nodiscard]] std::vector<Column> contact_columns(const Field& part);
[[nodiscard]] std::vector<Column> joint_columns(const Field& part);
void read_joint(const Vector2& force, double torque, std::span<Cell> cells);

}  // namespace spinlab::mechanism
