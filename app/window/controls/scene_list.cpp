#include "app/window/controls/scene_list.hpp"

#include <QBoxLayout>
#include <QScrollBar>
#include <QToolButton>

#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

SceneList::SceneList(Session& session) : session_(session) {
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
    fill();
    connect(&session.document, &Document::topics_changed, this, &SceneList::fill);
    connect(&session.document, &Document::topic_changed, this, &SceneList::show_choice);
}

void SceneList::fill() {
    qDeleteAll(buttons_.buttons());
    for (const SharedTopic& topic : session_.document.topics()) add(*topic);
    show_choice();
    fit_icons();
}

void SceneList::add(const Topic& topic) {
    auto* button = new QToolButton;
    button->setObjectName("scene_" + qt(topic.name));
    button->setText(qt(topic.title).replace('&', "&&"));
    button->setToolTip(qt(topic.summary));
    button->setIcon(icon(topic.name));
    button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    button->setCheckable(true);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(button, &QToolButton::clicked, this,
            [this, chosen = topic.shared()] { session_.document.choose_topic(*chosen); });
    const auto count = static_cast<int>(buttons_.buttons().size());
    buttons_.addButton(button, count);
    static_cast<QBoxLayout*>(widget()->layout())->insertWidget(count, button);
}

void SceneList::show_choice() {
    const std::vector<SharedTopic> topics = session_.document.topics();
    const auto chosen = std::ranges::find(topics, session_.document.topic().shared());
    buttons_.button(static_cast<int>(chosen - topics.begin()))->setChecked(true);
}

void SceneList::step(int direction) {
    const auto count = static_cast<int>(buttons_.buttons().size());
    buttons_.button((buttons_.checkedId() + direction + count) % count)->click();
}

QSize SceneList::sizeHint() const {
    int widest = 0;
    // The title of a lesson's own scene may be long, and is shortened to fit.
    for (const Topic* topic : builtin_topics())
        widest = std::max(widest, fontMetrics().horizontalAdvance(qt(topic->title)));
    return {widest + em(*this, 1.2), em(*this, 10)};
}

// The icons take whatever height the names leave, so that all scenes are in view.
void SceneList::fit_icons() {
    const int each =
        std::min((height() - 4) / std::max(1, static_cast<int>(buttons_.buttons().size())), em(*this, 5.2));
    const int side = std::max(each - fontMetrics().height() - 10, 14);
    for (QAbstractButton* button : buttons_.buttons()) {
        button->setIconSize({side, side});
        button->setFixedHeight(side + fontMetrics().height() + 10);
    }
}

void SceneList::resizeEvent(QResizeEvent* event) {
    fit_icons();
    QScrollArea::resizeEvent(event);
}

}  // namespace spinlab::window
