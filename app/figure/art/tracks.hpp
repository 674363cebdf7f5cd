#pragma once

#include "app/figure/art/mesh_builder.hpp"

namespace spinlab::figure {

// However long the run, its tracks take a bounded number of triangles and pixels. A ghost's have one colour.
void add_tracks(MeshBuilder& mesh, const Theme& theme, const Stage& stage, std::optional<Colour> ghost);
[[nodiscard]] Item tracks_item(const Lens& lens, const Theme& theme, const Stage& stage, std::optional<Colour> ghost);

}  // namespace spinlab::figure
