#pragma once

#include "app/presenter/shown_run.hpp"

namespace spinlab::presenter {

/// Leaves the apparatus whole, and takes out what tells how the run goes: its tracks, the colours of its regimes, its
/// gauges and its board.
void conceal(Stage& stage);
void conceal(Picture& picture);
void remove_forces(Picture& picture);
/// Makes a camera that frames the stage with only the run's `first` picture on it give nothing away.
void frame_start_alone(Stage& stage, const Picture& first, const Scene& scene);

}  // namespace spinlab::presenter
