#pragma once

#include <QWidget>

#include "app/lab/fit/fit.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// Asks for a title and a file, and saves one page of PDF to hand in. The session must show the result.
void export_lab_page(QWidget* parent, Session& session, const FitResult& result);
/// Of the recording on show against the settings on show.
void export_residuals(QWidget* parent, const Session& session);

}  // namespace spinlab::window
