#pragma once

// A body stands on a plate by way of a face: a track along one of its sides, which the plate carries. So the body has
// its columns along the slope, and follows a slider that changes the plate.

#include "app/workbench/revision.hpp"

namespace spinlab::workbench {

/// From one corner of a block or a plate to the next, with the outside on the left.
[[nodiscard]] Outline line_of_side(const Draft& draft, const Solid& body, std::size_t side);

/// The number of its carrier's side that a track lies along, if it is a face.
[[nodiscard]] std::optional<std::size_t> face_of(const Draft& draft, const Field& track);
/// Gives the new track's name.
[[nodiscard]] std::string add_face(Revision& revision, std::string_view plate, std::size_t side);
/// Lays each face along its side again, with the same formulas. Gives their names.
Names keep_faces_on_sides(const Draft& before, Design& design);
/// Removes those that the last part has left.
void drop_idle_faces(Revision& revision);

/// A triangle with a level base and an upright back, by the numbers of its corners.
struct Wedge {
    std::size_t top = 0;
    Vector2 toe;
    Vector2 heel;
    double degrees = 0;
};

[[nodiscard]] std::optional<Wedge> wedge_of(const Draft& draft, const Field& part);

}  // namespace spinlab::workbench
