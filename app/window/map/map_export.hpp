#pragma once

#include <QWidget>

#include "app/window/map/map_state.hpp"

namespace spinlab::window {

/// Both ask for a file, and write the finished map however far the one on show has come.
void export_map_table(QWidget* parent, const MapState& state);
void export_map_picture(QWidget* parent, const MapState& state);

}  // namespace spinlab::window
