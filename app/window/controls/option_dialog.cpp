#include "app/window/controls/option_dialog.hpp"

#include <QDialogButtonBox>

#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"
#include "scenes/language/input_error.hpp"

namespace spinlab::window {

OptionDialog::OptionDialog(QWidget* parent, const QString& title, const QString& go_on) : QDialog(parent) {
    setWindowTitle(title);
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(go_on, QDialogButtonBox::AcceptRole);
    buttons->addButton(ui("Cancel"), QDialogButtonBox::RejectRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &OptionDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* column = new QVBoxLayout(this);
    column->addStrut(em(*this, 29));
    column->addLayout(form_);
    column->addWidget(problem_);
    column->addWidget(buttons);
}

void OptionDialog::keep_rows(int count) {
    while (form_->rowCount() > count) form_->removeRow(count);
    problem_->show_problem({});
}

bool OptionDialog::ask(std::function<void()> check) {
    check_ = std::move(check);
    if (form_->rowCount() > 0) form_->itemAt(0, QFormLayout::FieldRole)->widget()->setFocus(Qt::TabFocusReason);
    return exec() == QDialog::Accepted;
}

void OptionDialog::accept() {
    try {
        if (check_) check_();
        QDialog::accept();
    } catch (const InputError& error) {
        problem_->show_problem(qt(error.what()));
        adjustSize();
    }
}

}  // namespace spinlab::window
