#pragma once

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

namespace spinlab::window {

/// Text that is shown as it is and wraps.
[[nodiscard]] QLabel* plain_label(const QString& text = {});
/// A scene's own text, with subscripts.
[[nodiscard]] QLabel* symbol_label(std::string_view text);

/// Says why a value was refused, beside its field, and takes no room otherwise.
class ProblemLabel final : public QLabel {
    Q_OBJECT
public:
    ProblemLabel();
    void show_problem(const QString& problem);
};

/// A field for a number. Text that is refused stays, to be corrected.
class NumberField final : public QLineEdit {
    Q_OBJECT
public:
    /// Takes the typed text, or throws an InputError.
    using Accept = std::function<void(const std::string&)>;
    NumberField(const QString& name, ProblemLabel* problem, Accept accept);

    void show_value(double value, bool inherited = false);
    [[nodiscard]] QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;

private:
    void commit();
    [[nodiscard]] bool leaves_to_window(const QKeyEvent& event) const;

    ProblemLabel* problem_;
    Accept accept_;
    double value_ = 0;
    bool inherited_ = false;
    /// The last key that the field took was Enter.
    bool entered_ = false;
};

/// On Unix a screen reader takes a drop-down's name only from a label whose buddy it is. This is an unseen one with
/// its accessible name, which must get the same parent.
[[nodiscard]] QLabel* spoken_label(QComboBox& box);

}  // namespace spinlab::window
