#pragma once

#include <QWidget>

#include "app/files/csv.hpp"
#include "app/files/output_file.hpp"
#include "app/files/progress.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// Asks for the dialect and the file, then writes the table off the window's thread.
void export_table(QWidget* parent, const QString& title, const QString& name,
                  const std::function<void(Dialect, OutputFile&, const Progress&)>& write);

void export_trajectory(QWidget* parent, Session& session);
void export_events(QWidget* parent, Session& session);

}  // namespace spinlab::window
