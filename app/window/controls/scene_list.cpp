#include "app/window/controls/scene_list.hpp"

#include <QBoxLayout>
#include <QScrollBar>
#include <QToolButton>

#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

SceneList::SceneList() {
    setObjectName("scenes");
    setAccessibleName(ui("Scenes"));
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    setFocusPolicy(Qt::NoFocus);
    setWidget(new QWidget);
    auto* column = new QVBoxLayout(widget());
    column->setContentsMargins(3, 2, 3, 0);
    column->setSpacing(0);
    column->addStretch();
}

void SceneList::add(std::string_view name, const QString& title, const QString& summary, std::function<void()> choose) {
    auto* button = new QToolButton;
    button->setObjectName("scene_" + qt(name));
    button->setText(title);
    button->setToolTip(summary);
    button->setIcon(icon(name));
    button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    button->setCheckable(true);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(button, &QToolButton::clicked, this, std::move(choose));
    const auto count = static_cast<int>(buttons_.buttons().size());
    buttons_.addButton(button, count);
    static_cast<QBoxLayout*>(widget()->layout())->insertWidget(count, button);
}

void SceneList::mark(std::string_view name) { findChild<QToolButton*>("scene_" + qt(name))->setChecked(true); }

void SceneList::step(int direction) {
    const auto count = static_cast<int>(buttons_.buttons().size());
    buttons_.button((buttons_.checkedId() + direction + count) % count)->click();
}

QSize SceneList::sizeHint() const {
    int widest = 0;
    for (const QAbstractButton* button : buttons_.buttons())
        widest = std::max(widest, fontMetrics().horizontalAdvance(button->text()));
    return {widest + em(*this, 1.2), em(*this, 10)};
}

// The icons take whatever height the names leave, so that all scenes are in view.
void SceneList::resizeEvent(QResizeEvent* event) {
    const int each =
        std::min((height() - 4) / std::max(1, static_cast<int>(buttons_.buttons().size())), em(*this, 5.2));
    const int side = std::max(each - fontMetrics().height() - 10, 14);
    for (QAbstractButton* button : buttons_.buttons()) {
        button->setIconSize({side, side});
        button->setFixedHeight(side + fontMetrics().height() + 10);
    }
    QScrollArea::resizeEvent(event);
}

}  // namespace spinlab::window
