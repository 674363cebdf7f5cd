#pragma once

#include "app/window/main_window.hpp"

namespace spinlab::window {

/// Every command of the window, with its key, but for those of the time slider and of lessons.
void add_file_menu(MainWindow& window, LessonFiles& files);
void add_edit_menu(MainWindow& window);
void add_view_menu(MainWindow& window);
void add_workbench_menu(MainWindow& window);

/// On the user's own mechanism, or else on a copy of the scene, for which `can_be_edited` must hold.
void open_workbench(MainWindow& window);

}  // namespace spinlab::window
