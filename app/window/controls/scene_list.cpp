#include "app/window/controls/scene_list.hpp"

#include <QBoxLayout>
#include <QSettings>

#include "app/lessons/gallery/gallery.hpp"
#include "app/window/controls/scene_chooser.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// So many recent scenes and scenes of a lesson find room beside the main topics on a projector.
constexpr std::size_t spare_places = 2;
/// In ems.
constexpr double icon_side = 1.7;

QToolButton* strip_button() {
    auto* button = new QToolButton;
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return button;
}

void show_topic_on(QAbstractButton& button, const Topic& topic) {
    const QString name = "scene_" + qt(topic.name);
    if (button.objectName() != name) button.setIcon(icon_of(topic));
    button.setObjectName(name);
    button.setAccessibleName(qt(topic.title));
    // A mechanism's sentence on what to watch could give the answer to its question away.
    button.setToolTip(is_builtin(topic) ? qt(topic.summary) : literal(qt(topic.title)));
}

}  // namespace

SceneList::SceneList(Session& session)
    : session_(session), recent_(QSettings().value("recent_scenes").toStringList()), gallery_(strip_button()) {
    setObjectName("scenes");
    setAccessibleName(ui("Scenes"));
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    setFocusPolicy(Qt::NoFocus);
    setWidget(new QWidget);
    gallery_->setObjectName("gallery_button");
    gallery_->setText(ui("Gallery"));
    gallery_->setToolTip(ui("Choose among all demonstrations."));
    gallery_->setIcon(icon("gallery"));
    connect(gallery_, &QToolButton::clicked, this, [this] { choose_scene(window(), session_.document); });
    auto* column = new QVBoxLayout(widget());
    column->setContentsMargins(3, 2, 3, 0);
    column->setSpacing(0);
    column->addWidget(gallery_);
    column->addStretch();
    fill();
    connect(&session.document, &Document::topics_changed, this, &SceneList::fill);
    connect(&session.document, &Document::topic_changed, this, &SceneList::fill);
}

void SceneList::note_recent(const Topic& topic) {
    const QString name = qt(topic.name);
    if (!is_in_gallery(topic) || recent_.value(0) == name) return;
    recent_.removeAll(name);
    recent_ = (QStringList(name) + recent_).mid(0, spare_places);
    QSettings().setValue("recent_scenes", recent_);
}

std::vector<SharedTopic> SceneList::topics_to_offer() const {
    std::vector<SharedTopic> topics = session_.document.topics();
    std::erase_if(topics, [](const SharedTopic& topic) { return is_in_gallery(*topic); });
    const std::size_t brought = topics.size() - builtin_topics().size();
    const QStringList recent = recent_.mid(0, brought < spare_places ? static_cast<int>(spare_places - brought) : 1);
    // They keep the gallery's order, so that a button does not move when it is clicked.
    for (const EmbeddedFile& file : gallery_files()) {
        if (recent.contains(qt(file.name))) topics.push_back(gallery_scene(file).shared());
    }
    return topics;
}

// Each edit of a mechanism brings a new topic, so the buttons are kept and only told what they stand for.
void SceneList::fill() {
    const Topic& present = session_.document.topic();
    note_recent(present);
    offered_ = topics_to_offer();
    while (buttons_.buttons().size() < std::ssize(offered_)) add_button();
    while (buttons_.buttons().size() > std::ssize(offered_)) delete buttons_.buttons().constLast();
    for (int i = 0; const SharedTopic& topic : offered_) {
        QAbstractButton& button = *buttons_.button(i++);
        show_topic_on(button, *topic);
        if (topic.get() == &present) button.setChecked(true);
    }
    fit_buttons();
}

void SceneList::add_button() {
    QToolButton* button = strip_button();
    button->setCheckable(true);
    const auto index = static_cast<int>(buttons_.buttons().size());
    connect(button, &QToolButton::clicked, this, [this, index] {
        const SharedTopic chosen = offered_.at(static_cast<std::size_t>(index));
        session_.document.choose_topic(*chosen);
    });
    buttons_.addButton(button, index);
    static_cast<QBoxLayout*>(widget()->layout())->insertWidget(index, button);
    setTabOrder(index == 0 ? gallery_ : buttons_.button(index - 1), button);
}

void SceneList::step(int direction) {
    const auto count = static_cast<int>(buttons_.buttons().size());
    buttons_.button((buttons_.checkedId() + direction + count) % count)->click();
}

QSize SceneList::sizeHint() const {
    int widest = fontMetrics().horizontalAdvance(gallery_->text());
    // The title of a mechanism may be long, and is shortened to fit.
    for (const Topic* topic : builtin_topics())
        widest = std::max(widest, fontMetrics().horizontalAdvance(qt(topic->title)));
    return {widest + em(*this, icon_side + 1.5), em(*this, 10)};
}

// The buttons share the height, so that all scenes are in view.
void SceneList::fit_buttons() {
    const QList<QAbstractButton*> all = buttons_.buttons() << gallery_;
    const int each =
        std::clamp((height() - 4) / static_cast<int>(all.size()), fontMetrics().height() + 2, em(*this, 3));
    const int side = std::min(each - 4, em(*this, icon_side));
    for (QAbstractButton* button : all) {
        button->setIconSize({side, side});
        button->setFixedHeight(each);
    }
    const int room = sizeHint().width() - em(*this, icon_side + 1.4);
    for (int i = 0; const SharedTopic& topic : offered_)
        buttons_.button(i++)->setText(
            fontMetrics().elidedText(qt(topic->title), Qt::ElideRight, room).replace('&', "&&"));
}

void SceneList::resizeEvent(QResizeEvent* event) {
    fit_buttons();
    QScrollArea::resizeEvent(event);
}

}  // namespace spinlab::window
