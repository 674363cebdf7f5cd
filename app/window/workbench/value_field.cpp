#include "app/window/workbench/value_field.hpp"

#include <QKeyEvent>
#include <QTimer>

#include "app/window/support/look.hpp"

namespace spinlab::window {

ValueField::ValueField(Accept accept) : accept_(std::move(accept)) {
    setMinimumWidth(em(*this, 2.5));
    connect(this, &QLineEdit::editingFinished, this, [this] {
        if (!isModified()) return;
        setModified(false);
        setModified(!accept_(text().toStdString()));
        if (!isModified()) show_text(kept_);
    });
}

void ValueField::show_text(const QString& text) {
    kept_ = text;
    if (isModified()) return;
    setText(text);
    hasFocus() ? selectAll() : setCursorPosition(0);
}

QSize ValueField::sizeHint() const { return {em(*this, 4), QLineEdit::sizeHint().height()}; }

bool ValueField::event(QEvent* event) {
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    // Unless something is being typed, undo is that of the mechanism.
    const bool is_undo = key && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo) ||
                                 key->keyCombination() == (Qt::CTRL | Qt::Key_Y));
    if (event->type() == QEvent::ShortcutOverride && is_undo && !isModified()) return false;
    if (event->type() == QEvent::KeyPress && key->key() == Qt::Key_Escape && text() != kept_) {
        setModified(false);
        show_text(kept_);
        emit abandoned();
        return true;
    }
    if (event->type() == QEvent::FocusIn) QTimer::singleShot(0, this, [this] { show_text(kept_); });
    return QLineEdit::event(event);
}

}  // namespace spinlab::window
