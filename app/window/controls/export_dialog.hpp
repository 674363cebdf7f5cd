#pragma once

#include "app/window/controls/option_dialog.hpp"

namespace spinlab::window {

/// What an export does once its options are in the dialog.
struct ExportPlan {
    /// Throws an InputError if they are wrong.
    std::function<void()> check;
    /// Asks for the file and writes it.
    std::function<void()> write;
};

/// One of the things that can be exported.
struct ExportChoice {
    const char* name;
    QString title;
    /// Adds its options to the dialog.
    std::function<ExportPlan(OptionDialog&)> offer;
};

/// Lists the choices, each with its own options, and carries out the one that is taken. It starts at the last one.
void ask_to_export(QWidget* parent, const std::vector<ExportChoice>& choices);

}  // namespace spinlab::window
