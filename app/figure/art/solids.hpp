#pragma once

#include "app/figure/page/figure.hpp"
#include "app/figure/page/subject.hpp"

namespace spinlab::figure {

/// The scene as lit triangles. The floor's squares are `spacing` metres wide. A close-up has no ghosts or flashes.
[[nodiscard]] SolidView solid_view(const Lens& lens, const Theme& theme, const Subject& subject, const Moment& moment,
                                   double spacing, bool is_close_up);

}  // namespace spinlab::figure
