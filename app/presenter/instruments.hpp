#pragma once

#include "app/figure/page/subject.hpp"
#include "app/presenter/body_points.hpp"

namespace spinlab::presenter {

[[nodiscard]] Vector3 drawn_place(const Pinpoint& point, const Picture& start, const Picture& now);
[[nodiscard]] std::vector<figure::Readout> instrument_readouts(const Inspection& inspection, const Picture& start,
                                                               const Picture& now);
/// The ruler and the protractor with their readings, as far as they are laid out.
void add_instruments(const Inspection& inspection, const Picture& start, Picture& now);

}  // namespace spinlab::presenter
