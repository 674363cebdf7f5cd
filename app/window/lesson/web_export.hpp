#pragma once

#include "app/window/controls/export_dialog.hpp"
#include "app/window/lesson/lecture.hpp"

namespace spinlab::window {

/// The open lesson, or else the scene on show, as a web page.
[[nodiscard]] ExportChoice web_page_export(Lecture& lecture);

}  // namespace spinlab::window
