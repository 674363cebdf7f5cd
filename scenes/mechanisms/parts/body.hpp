#pragma once

// What the five kinds of body share.

#include "scenes/mechanisms/parts/kind.hpp"

namespace spinlab::mechanism {

/// A body's shape, in the room at t = 0.
struct BodyShape {
    /// Of its area.
    Vector2 centre = Vector2::Zero();
    /// Counter-clockwise. With none it is a circle about the centre.
    std::vector<Vector2> corners;
    double radius = 0;
    /// Its moment of inertia about the centre, for each kilogram.
    double gyration = 0;
    double angle = 0;
    Form form = Form::box;
    std::vector<std::pair<std::string_view, Vector2>> landmarks;
};

/// Where a body stands `on` a track.
struct Footing {
    int track = 0;
    double along = 0;
    TrackPlace place;
};

[[nodiscard]] std::optional<Footing> footing_of(const Workpiece& part);
/// Reads the keys that all bodies have, and adds it.
void add_body(const Workpiece& part, const BodyShape& shape, const std::optional<Footing>& footing = {});

/// Its own keys, and then the shared ones.
[[nodiscard]] std::vector<Key> body_keys(std::vector<Key> own, bool stands_on_tracks, bool turns = true);

/// The first of a body's columns. Those that are about its contact with the track that it is `on` follow them.
enum BodyColumn : std::uint8_t { first_needing_forces = 10, first_on_track = 13, first_along_track = 16 };
[[nodiscard]] std::vector<Column> body_columns(const Field& part);
/// One of the first seven, which tell its place and its velocity.
[[nodiscard]] double body_motion_column(const Body& body, const Pose& pose, std::size_t column);
void read_body(const Body& body, const Pose& pose, const Vector3& acceleration, std::span<Cell> cells);

}  // namespace spinlab::mechanism
