#pragma once

#include <QWidget>

#include "app/files/csv.hpp"
#include "app/files/output_file.hpp"
#include "app/files/progress.hpp"
#include "app/window/controls/export_dialog.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// It is called off the window's thread.
using TableWriter = std::function<void(Dialect, OutputFile&, const Progress&)>;

/// Adds the choice of a dialect to the dialog. `name` is proposed for the file.
[[nodiscard]] ExportPlan table_plan(OptionDialog& dialog, const QString& title, const QString& name, TableWriter write);
/// The same in a dialog of its own, for a panel's button.
void export_table(QWidget* parent, const QString& title, const QString& name, TableWriter write);

[[nodiscard]] ExportChoice trajectory_export(Session& session);
[[nodiscard]] ExportChoice events_export(Session& session);

}  // namespace spinlab::window
