#pragma once

#include <QDialog>
#include <QFormLayout>

#include "app/window/controls/fields.hpp"

namespace spinlab::window {

/// A few rows of options. It stays open, with the reason, for as long as its check throws an InputError.
class OptionDialog final : public QDialog {
    Q_OBJECT
public:
    OptionDialog(QWidget* parent, const QString& title, const QString& go_on);

    template <typename Field>
    Field* add(const char* name, const QString& label, Field* field) {
        field->setObjectName(name);
        if (!label.isEmpty()) field->setAccessibleName(label);
        form_->addRow(label, field);
        return field;
    }
    /// Deletes all later ones, and the reason.
    void keep_rows(int count);
    [[nodiscard]] bool ask(std::function<void()> check = {});
    void accept() override;

private:
    QFormLayout* form_ = new QFormLayout;
    ProblemLabel* problem_ = new ProblemLabel;
    std::function<void()> check_;
};

}  // namespace spinlab::window
