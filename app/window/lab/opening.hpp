#pragma once

#include <QWidget>

#include "app/window/state/session.hpp"

namespace spinlab::window {

/// Lays a file over the present scene. It asks where the file can be read in two ways, and tells the user if it cannot.
void open_recording(QWidget* parent, Session& session, const QString& path);
void ask_for_recording(QWidget* parent, Session& session);

}  // namespace spinlab::window
