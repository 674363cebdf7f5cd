#pragma once

#include <QWidget>

#include "app/window/controls/export_dialog.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// Asks for a file, and saves the chosen plots in it, or the data with their residuals if those are on show: as PDF if
/// its name ends so, and otherwise as PNG.
[[nodiscard]] ExportChoice plots_export(QWidget* parent, Session& session);

}  // namespace spinlab::window
