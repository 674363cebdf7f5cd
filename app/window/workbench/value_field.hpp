#pragma once

#include <QLineEdit>

namespace spinlab::window {

/// A field of the inspector, for a number, a formula or a name. Text that is refused stays, to be corrected.
class ValueField final : public QLineEdit {
    Q_OBJECT
public:
    /// Takes the typed text, and says whether it was good.
    using Accept = std::function<bool(const std::string&)>;
    explicit ValueField(Accept accept);

    /// What is being typed stays.
    void show_text(const QString& text);
    [[nodiscard]] QSize sizeHint() const override;

signals:
    /// What was typed has been given up.
    void abandoned();

protected:
    bool event(QEvent* event) override;

private:
    Accept accept_;
    QString kept_;
};

}  // namespace spinlab::window
