#include "app/window/lesson/lesson_bar.hpp"

#include <QBoxLayout>
#include <QEvent>

#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

LessonBar::LessonBar(Lecture& lecture) : lecture_(lecture) {
    text_->setObjectName("lesson_text");
    text_->setTextFormat(Qt::RichText);
    text_->setWordWrap(true);
    text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    scroller_->setWidget(text_);
    text_->setAutoFillBackground(false);
    scroller_->viewport()->setAutoFillBackground(false);
    scroller_->setWidgetResizable(true);
    scroller_->setFrameShape(QFrame::NoFrame);
    scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller_->installEventFilter(this);
    back_->setObjectName("lesson_back");
    back_->setAccessibleName(ui("Back"));
    back_->setToolTip(ui("Back (Page Up)"));
    back_->setMaximumWidth(em(*this, 2.4));
    forward_->setObjectName("lesson_forward");
    forward_->setToolTip(ui("Reveal, or next step (Page Down)"));
    setBackgroundRole(QPalette::AlternateBase);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 4, 6, 4);
    row->setSpacing(5);
    row->addWidget(scroller_, 1);
    row->addWidget(count_);
    for (QPushButton* button : {back_, forward_}) {
        button->setFocusPolicy(Qt::TabFocus);
        row->addWidget(button);
    }
    connect(back_, &QPushButton::clicked, &lecture, &Lecture::go_back);
    connect(forward_, &QPushButton::clicked, &lecture, &Lecture::advance);
    connect(&lecture, &Lecture::changed, this, &LessonBar::refresh);
    connect(&lecture.session().document, &Document::settings_changed, this, &LessonBar::refresh);
    refresh();
}

void LessonBar::refresh() {
    const Session& session = lecture_.session();
    const Step* step = lecture_.step();
    const bool concealed = session.view.options().concealed;
    QString text;
    if (step) {
        text = "<b>" + with_subscripts(step->question) + "</b>";
        if (!concealed && !step->answer.empty()) text += "<br>" + with_subscripts(step->answer);
        count_->setText(QString("%1/%2").arg(lecture_.index() + 1).arg(lecture_.steps().size()));
    } else if (concealed) {
        text = "<b>" + with_subscripts(i18n("What will happen? The results are hidden.")) + "</b>";
    } else {
        text = with_subscripts(session.document.sentence());
    }
    text_->setText("<div style='white-space:pre-wrap'>" + text + "</div>");
    setAutoFillBackground(step || concealed);
    count_->setVisible(step);
    back_->setVisible(step);
    back_->setEnabled(!concealed || lecture_.index() > 0);
    forward_->setVisible(step || concealed);
    forward_->setText(concealed ? ui("Reveal") : ui("Next"));
    forward_->setEnabled(concealed || lecture_.index() + 1 < lecture_.steps().size());
    fit_text();
}

bool LessonBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) fit_text();
    return false;
}

// A very long text scrolls, and leaves the picture its room.
void LessonBar::fit_text() {
    const int needed = text_->heightForWidth(scroller_->width());
    const bool scrolls = needed > em(*this, 9);
    scroller_->setFixedHeight(std::min(needed, em(*this, 9)));
    scroller_->setVerticalScrollBarPolicy(scrolls ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    scroller_->setFocusPolicy(scrolls ? Qt::TabFocus : Qt::NoFocus);
}

}  // namespace spinlab::window
