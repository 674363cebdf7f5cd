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

bool is_main(const Topic& topic) {
    constexpr std::array<std::string_view, 7> names{"sphere", "incline", "atwood", "flywheel",
                                                    "seesaw", "top",     "grain"};
    return is_builtin(topic) && std::ranges::count(names, topic.name) > 0;
}

/// It is offered in the gallery, and here only for a while after it has been chosen there.
bool is_a_visitor(const Topic& topic) { return is_in_gallery(topic) || (is_builtin(topic) && !is_main(topic)); }

/// On as many as three lines. Only the last is cut short.
QString broken_into_lines(const QString& title, const QFontMetrics& metrics, int room) {
    QStringList lines{""};
    for (const QString& word : title.simplified().split(' ')) {
        const QString longer = (lines.back() + ' ' + word).trimmed();
        if (lines.size() < 3 && !lines.back().isEmpty() && metrics.horizontalAdvance(longer) > room)
            lines << word;
        else
            lines.back() = longer;
    }
    for (QString& line : lines) line = metrics.elidedText(line, Qt::ElideRight, room);
    return lines.join('\n').replace('&', "&&");
}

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
    column->addStretch();
    column->addWidget(gallery_);
    ways_ = {gallery_};
    fill();
    connect(&session.document, &Document::topics_changed, this, &SceneList::fill);
    connect(&session.document, &Document::topic_changed, this, &SceneList::fill);
}

void SceneList::add_way(QAction* action) {
    QToolButton* button = strip_button();
    button->setDefaultAction(action);
    button->setObjectName(action->objectName() + "_button");
    widget()->layout()->addWidget(button);
    ways_ << button;
    fit_buttons();
}

void SceneList::note_recent(const Topic& topic) {
    const QString name = qt(topic.name);
    if (!is_a_visitor(topic) || recent_.value(0) == name) return;
    recent_.removeAll(name);
    recent_ = (QStringList(name) + recent_).mid(0, spare_places);
    QSettings().setValue("recent_scenes", recent_);
}

std::vector<SharedTopic> SceneList::topics_to_offer() const {
    std::vector<SharedTopic> topics = session_.document.topics();
    std::erase_if(topics, [](const SharedTopic& topic) { return is_a_visitor(*topic); });
    const std::size_t brought =
        std::ranges::count_if(topics, [](const SharedTopic& topic) { return !is_builtin(*topic); });
    const QStringList recent = recent_.mid(0, brought < spare_places ? static_cast<int>(spare_places - brought) : 1);
    for (const Topic* topic : builtin_topics()) {
        if (is_a_visitor(*topic) && recent.contains(qt(topic->name))) topics.push_back(topic->shared());
    }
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
    int widest = em(*this, 7.5);
    for (const Topic* topic : builtin_topics()) {
        if (is_main(*topic)) widest = std::max(widest, fontMetrics().horizontalAdvance(qt(topic->title)));
    }
    return {widest + em(*this, icon_side + 1.5), em(*this, 10)};
}

// The buttons share the height, so that all scenes are in view.
void SceneList::fit_buttons() {
    const QList<QAbstractButton*> all = buttons_.buttons() + ways_;
    const int each =
        std::clamp((height() - 4) / static_cast<int>(all.size()), fontMetrics().height() + 2, em(*this, 3));
    const int side = std::min(each - 4, em(*this, icon_side));
    for (QAbstractButton* button : all) {
        button->setIconSize({side, side});
        button->setFixedHeight(each);
    }
    const int room = sizeHint().width() - em(*this, icon_side + 1.4);
    for (int i = 0; const SharedTopic& topic : offered_) {
        QAbstractButton& button = *buttons_.button(i++);
        button.setText(broken_into_lines(qt(topic->title), fontMetrics(), room));
        button.setFixedHeight(std::max(each, fontMetrics().size(0, button.text()).height() + 6));
    }
}

void SceneList::resizeEvent(QResizeEvent* event) {
    fit_buttons();
    QScrollArea::resizeEvent(event);
}

}  // namespace spinlab::window
