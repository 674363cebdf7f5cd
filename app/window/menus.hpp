#pragma once

#include "app/window/main_window.hpp"

namespace spinlab::window {

/// Every command of the window, with its key, but for those of the time slider and of lessons.
void add_file_menu(MainWindow& window, LessonFiles& files);
void add_edit_menu(MainWindow& window);
void add_view_menu(MainWindow& window);
void add_workbench_menu(MainWindow& window);

}  // namespace spinlab::window
