#pragma once

#include "app/window/picture/mesh_builder.hpp"

namespace spinlab::window {

/// It is given in pixels.
[[nodiscard]] double track_width();

/// However long the run, its tracks take a bounded number of triangles and pixels. A ghost's have one colour.
void add_tracks(MeshBuilder& mesh, const Stage& stage, std::optional<Colour> ghost);

}  // namespace spinlab::window
