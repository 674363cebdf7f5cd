// The words and numbers that stand over a picture.
#pragma once

#include "app/figure/page/subject.hpp"
#include "app/presenter/shown_run.hpp"

namespace spinlab::presenter {

/// With as many decimals as suit a run of this length.
[[nodiscard]] std::string clock_text(double t, double length);
/// What the run's only contact is doing. `picture` is the run's at that time.
[[nodiscard]] figure::LegendKey state_at(const ShownRun& shown, double t, const Picture& picture);
[[nodiscard]] std::vector<figure::Readout> readouts_at(const ShownRun& shown, double t);
/// The run's warnings, and why it ends early or what one must know of its forces.
[[nodiscard]] std::vector<std::string> notices_at(const ShownRun& shown, double t, bool shows_forces);

}  // namespace spinlab::presenter
