#pragma once

// These ask for a file, starting in the folder that was used last. The path is empty if none is chosen.

#include <QWidget>

namespace spinlab::window {

/// Each filter names one type, as in "Pictures (*.png)". The path ends in the suffix of the chosen type, and if there
/// is such a file already, the user has agreed to replace it.
[[nodiscard]] QString ask_save_path(QWidget* parent, const QString& title, const QString& name,
                                    const QStringList& filters);
[[nodiscard]] QString ask_open_path(QWidget* parent, const QString& title, const QString& filter);

}  // namespace spinlab::window
