#include "app/window/controls/fields.hpp"

#include <QKeyEvent>
#include <QTimer>

#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"
#include "scenes/language/input_error.hpp"

namespace spinlab::window {

QLabel* plain_label(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

QLabel* symbol_label(std::string_view text) {
    auto* label = new QLabel(with_subscripts(text));
    label->setTextFormat(Qt::RichText);
    return label;
}

ProblemLabel::ProblemLabel() {
    setObjectName("problem");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    hide();
}

void ProblemLabel::show_problem(const QString& problem) {
    setVisible(!problem.isEmpty());
    if (problem.isEmpty()) return clear();
    setText("⚠ " + problem);
    QPalette colours;
    colours.setColor(QPalette::WindowText, look().dark ? ink(Colour::red) : ink(Colour::red).darker(120));
    setPalette(colours);
}

NumberField::NumberField(const QString& name, ProblemLabel* problem, Accept accept)
    : problem_(problem), accept_(std::move(accept)) {
    setAccessibleName(name);
    setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(this, &QLineEdit::editingFinished, this, &NumberField::commit);
}

QSize NumberField::sizeHint() const { return {em(*this, 5), QLineEdit::sizeHint().height()}; }

void NumberField::show_value(double value, bool inherited) {
    value_ = value;
    inherited_ = inherited;
    const QString number = qt(brief(value));
    setPlaceholderText(inherited ? number : QString());
    setText(inherited ? QString() : number);
    setCursorPosition(0);
    setAccessibleDescription({});
    problem_->show_problem({});
}

void NumberField::commit() {
    // The text is rounded, so merely passing through the field must not set it.
    if (!isModified()) return;
    try {
        accept_(text().toStdString());
        show_value(value_, inherited_);
        if (hasFocus()) selectAll();
    } catch (const InputError& error) {
        problem_->show_problem(qt(error.what()));
        setAccessibleDescription(qt(error.what()));
    }
}

// Unless something is being typed, Space still plays, and undo is that of the settings. After Enter the number is done
// with, so a letter is the window's command again.
bool NumberField::leaves_to_window(const QKeyEvent& event) const {
    if (isModified()) return false;
    const int key = event.key();
    if (event.modifiers().testFlag(Qt::ControlModifier)) return key == Qt::Key_Z || key == Qt::Key_Y;
    return key == Qt::Key_Space || (entered_ && key >= Qt::Key_A && key <= Qt::Key_Z);
}

bool NumberField::event(QEvent* event) {
    const int key = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress
                        ? static_cast<QKeyEvent*>(event)->key()
                        : 0;
    if (event->type() == QEvent::ShortcutOverride && leaves_to_window(*static_cast<QKeyEvent*>(event))) return false;
    if (event->type() == QEvent::FocusIn || (event->type() == QEvent::KeyPress && key != Qt::Key_Shift))
        entered_ = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (key == Qt::Key_Escape && isModified()) {
        if (event->type() == QEvent::KeyPress) show_value(value_, inherited_);
        event->accept();
        return true;
    }
    if (event->type() == QEvent::FocusIn)
        QTimer::singleShot(0, this, [this] {
            if (hasFocus() && !isModified()) selectAll();
        });
    return QLineEdit::event(event);
}

QLabel* spoken_label(QComboBox& box) {
    QLabel* name = plain_label(box.accessibleName());
    name->setBuddy(&box);
    name->hide();
    return name;
}

}  // namespace spinlab::window
