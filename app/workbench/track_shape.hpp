#pragma once

// A track as a line through corners, some of them rounded, which is how it is drawn and dragged.

#include "app/workbench/revision.hpp"

namespace spinlab::workbench {

/// The keys of a track through these corners, which has bodies above it. A shallow valley is rounded, so that they
/// meet no impact there. An upright one is free on the side of `inside`.
[[nodiscard]] Field track_through(Polyline corners, bool ends_exactly, const Vector2& inside, const Scale& scale);

/// Gives a straight track a heading and a path in place of its end, which lies `span` from its start.
void write_as_path(Field& track, const Vector2& span);

/// Its start, the places where its straight lines would meet, and its end. Nothing if it is no such line.
[[nodiscard]] Polyline corners_of_track(const Draft& draft, const Field& track);
/// The other corners stay where they are.
void move_corner(Revision& revision, std::string_view track, std::size_t corner, const Vector2& place);

/// An arc or a loop, with the place at which it is sized.
struct Bend {
    /// Among the track's pieces.
    std::size_t piece = 0;
    Vector2 handle;
};
[[nodiscard]] std::vector<Bend> bends_of(const Draft& draft, const Field& track);
/// Gives the new radius.
double size_bend(Revision& revision, std::string_view track, std::size_t piece, const Vector2& pointer,
                 const Scale& scale);

/// False if the track is not straight there.
[[nodiscard]] bool insert_loop(Revision& revision, std::string_view track, double along, double radius);
/// Makes the other side the free one. A smooth curve has no other.
void turn_over(Revision& revision, std::string_view track);

}  // namespace spinlab::workbench
