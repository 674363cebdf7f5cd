#pragma once

#include <QComboBox>

#include "scenes/scene.hpp"

namespace spinlab::window {

/// Lists a topic's settings, outcomes and columns by their labels. For a column it also asks when.
class QuotationPicker final : public QWidget {
public:
    /// Its lists are called `name` and `name`_when.
    QuotationPicker(const Topic& topic, const QString& name, const std::string& chosen);

    /// As a lesson names it, or nothing.
    [[nodiscard]] std::string text() const;

private:
    QComboBox* what_ = new QComboBox;
    QComboBox* when_ = new QComboBox;
};

}  // namespace spinlab::window
