#pragma once

#include "app/lessons/recording/recording.hpp"

namespace spinlab {

/// A row for each row of the recording that counts: its line, its time, and for each match the measurement, the model
/// and their difference. All are in the scene's frame and units. The caller commits the file.
void write_residuals(Settings settings, const Recording& recording, Dialect dialect, OutputFile& file);

}  // namespace spinlab
