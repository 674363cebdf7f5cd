#include "app/window/support/question.hpp"

#include <QPushButton>

#include "app/window/support/words.hpp"

namespace spinlab::window {

std::string ask(QWidget* parent, const QString& text, std::initializer_list<Reply> replies) {
    QMessageBox box(QMessageBox::Question, "Spinlab", text, QMessageBox::NoButton, parent);
    box.setTextFormat(Qt::PlainText);
    for (const Reply& reply : replies) {
        QPushButton* button = box.addButton(reply.label, reply.role);
        button->setObjectName(qt(reply.name));
        if (reply.is_default) box.setDefaultButton(button);
        if (reply.role == QMessageBox::RejectRole) box.setEscapeButton(button);
    }
    box.exec();
    // No button is clicked if the box is closed from outside, as at a logout.
    return (box.clickedButton() ? box.clickedButton() : box.escapeButton())->objectName().toStdString();
}

}  // namespace spinlab::window
