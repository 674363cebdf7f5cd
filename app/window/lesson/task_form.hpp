#pragma once

#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>

#include "app/lessons/homework/task.hpp"
#include "app/window/lesson/quotation_picker.hpp"

namespace spinlab::window {

/// The fields that make a step a problem for homework. They are folded away unless it is one.
class TaskForm final : public QWidget {
public:
    TaskForm(const Task& task, Settings settings);

    /// Throws an InputError that says what is wrong.
    [[nodiscard]] Task task() const;
    [[nodiscard]] QPlainTextEdit& choices_field() { return *choices_; }

private:
    struct VariedRow {
        QComboBox* setting = new QComboBox;
        QLineEdit* from = new QLineEdit;
        QLineEdit* to = new QLineEdit;
        QLineEdit* count = new QLineEdit;
    };

    /// There always is a last row that is empty.
    void add_row(const Variation& varied);
    void suggest_range(const VariedRow& row) const;

    Settings settings_;
    QFormLayout* form_ = new QFormLayout;
    QuotationPicker* asks_;
    QPlainTextEdit* choices_ = new QPlainTextEdit;
    QSpinBox* right_ = new QSpinBox;
    std::vector<VariedRow> rows_;
};

}  // namespace spinlab::window
