#pragma once

#include <QMessageBox>

namespace spinlab::window {

struct Reply {
    /// It also names the button.
    std::string_view name;
    QString label;
    QMessageBox::ButtonRole role = QMessageBox::AcceptRole;
    /// Enter gives it.
    bool is_default = false;
};

/// Shows the text as it is, and gives the name of the reply. Escape gives the one that has the RejectRole.
[[nodiscard]] std::string ask(QWidget* parent, const QString& text, std::initializer_list<Reply> replies);

}  // namespace spinlab::window
