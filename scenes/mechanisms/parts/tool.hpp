#pragma once

// How a few clicks on the workbench become a new part.

#include <functional>

#include "scenes/mechanisms/assembly/assembly.hpp"
#include "scenes/mechanisms/description/fields.hpp"

namespace spinlab::mechanism {

using Names = std::vector<std::string>;
using Polyline = std::vector<Vector2>;

/// Whatever the letter case.
[[nodiscard]] bool has_name(const Names& names, std::string_view name);

/// How large things are on the screen, which decides what counts as near and how large a new part is.
struct Scale {
    /// These are in metres.
    double pixel = 0.005;
    double grid = 0.05;
    double body = 0.2;
    /// What an arrow as long as `body` stands for.
    double speed = 1;
    double force = 5;
    bool snaps = true;

    [[nodiscard]] double reach() const { return 9 * pixel; }
    [[nodiscard]] double step() const { return snaps ? grid : grid / 10; }
    /// The nearest length that is a multiple of this share of a step, and not 0.
    [[nodiscard]] double round_length(double length, double share = 1) const;
    /// To whole degrees, or to a multiple of 15° that is near.
    [[nodiscard]] double round_angle(double degrees) const;
    /// The vector that an arrow stands for, with a round size and direction. `per_body` is `speed` or `force`.
    [[nodiscard]] Vector2 arrow_value(const Vector2& arrow, double per_body) const;
    /// Whether a line has a round length and angle but no round end, so that those are the numbers to write.
    [[nodiscard]] bool is_polar(const Vector2& from, const Vector2& to) const;
};

inline constexpr double round_degrees = 15;

/// A place on a body, or in the room if `body` is empty.
struct End {
    std::string body;
    Vector2 place;
    /// Of a rope's pulley or drum. It is positive if the rope goes round counter-clockwise.
    double radius = 0;
};

/// The outline of a body that is being put somewhere.
struct Profile {
    /// From its middle.
    Polyline corners;
    double radius = 0;
    /// Of its middle, when it stands on a track.
    double height = 0;
    /// A rope would go round it, so it lines up by its rim and stands on nothing.
    bool is_pulley = false;
};

/// The clicks that have been made with a tool so far, of which a drag counts as two. The tool asks what they mean, and
/// adds its part if they are enough. The workbench answers, and shows what they have snapped to.
class Clicks {
public:
    /// The mechanism as it is without the new part.
    const Assembly& assembly;
    std::span<const Vector2> places;
    const Scale& scale;
    /// The number that is being chosen, which is shown beside the pointer.
    std::string reading;
    /// The last click is of no use, for this reason.
    std::string objection;
    /// No further click is needed. Adding a part sets it.
    bool is_complete = false;

    /// Two clicks on the same place, as of a double click, count as one.
    [[nodiscard]] Polyline distinct_places() const;
    /// The places, each snapped to the parts, and to a round angle from the one before.
    [[nodiscard]] virtual Polyline line() = 0;
    /// The end that each click means, up to the first after the start that is no pulley.
    [[nodiscard]] virtual std::vector<End> ends(bool takes_pulleys) = 0;
    /// The end that a place means. Anywhere inside a body stands for its centre, unless the end is to be `exact`.
    [[nodiscard]] virtual End end_at(const Vector2& place, bool exact) = 0;
    /// The centre, end or corner of another part that a place means, or else the nearest line or point of the grid.
    /// The flag tells which.
    [[nodiscard]] virtual std::pair<Vector2, bool> snapped(const Vector2& place, const Names& ignored) const = 0;
    /// Those under a place, or near it unless it is `exact`.
    [[nodiscard]] virtual Names bodies_at(const Vector2& place, bool exact) const = 0;
    /// For each click, the first solid there that will do and that no earlier click has taken. The list ends at a click
    /// with none.
    [[nodiscard]] virtual Names picked(const std::function<bool(const Solid&)>& will_do) = 0;

    /// A part of the mechanism as it will be.
    [[nodiscard]] virtual Field& part(std::string_view name) = 0;
    /// Adds a part under this name, or the next that is free, and gives that. The first that is added is selected.
    virtual std::string add(std::string_view name, std::string_view kind, const Field& keys) = 0;
    /// The same for a body of 1 kg. It stands on the track or the body that it is put on. With its middle on a rod or
    /// in a body, it is fixed to that.
    virtual std::string add_body(std::string_view name, std::string_view kind, const Field& keys,
                                 const Profile& profile, const Vector2& middle) = 0;
    void object_to_missing_body();

protected:
    Clicks(const Assembly& before, std::span<const Vector2> clicked, const Scale& on_screen)
        : assembly(before), places(clicked), scale(on_screen) {}
    ~Clicks() = default;
};

/// One button of the palette. Its icon is resources/icons/tool_NAME.svg.
struct Tool {
    std::string_view name;
    std::string label;
    /// What to do with it.
    std::string hint;
    std::function<void(Clicks&)> place;
    /// It takes any number of clicks, but a first drag is all of it.
    bool draws_lines = false;
};

/// An end as a person would type it: the body's name, one of its points, or a place on it. With no body, a place in the
/// room.
[[nodiscard]] Field end_field(const Assembly& assembly, const End& end);
[[nodiscard]] Field names_field(const Names& names);
/// Such as "1.5 m, 30°".
[[nodiscard]] std::string size_and_angle(const Vector2& vector, std::string_view unit);
[[nodiscard]] double degrees_of(const Vector2& direction);
[[nodiscard]] Vector2 direction_of(double degrees);

}  // namespace spinlab::mechanism
