#include "app/window/lesson/lesson_bar.hpp"

#include <QBoxLayout>
#include <QEvent>
#include <QTextDocument>

#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

QString answer_text(const Step& step, const Settings& on_show) {
    if (step.answer.empty()) return {};
    if (step.settings == on_show) return "<br>" + with_subscripts(step.answer);
    return "<br><i>" + with_subscripts(i18n("The answer is for other settings. Page Up goes back to them.")) + "</i>";
}

QString forward_text(Lecture& lecture) {
    if (lecture.phase() == Lecture::Phase::explain) return ui("Next");
    if (lecture.phase() == Lecture::Phase::ask && lecture.session().document.scene()) return ui("Play");
    return lecture.step() ? ui("Explain") : ui("Reveal");
}

}  // namespace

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
    forward_->setToolTip(ui("Play, explain, or go on (Page Down)"));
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
    connect(&lecture.session().clock, &Clock::question_changed, this, &LessonBar::refresh);
    connect(&lecture.playback(), &Playback::changed, this, &LessonBar::refresh);
    refresh();
}

void LessonBar::refresh() {
    const Session& session = lecture_.session();
    const Step* step = lecture_.step();
    const bool concealed = session.view.options().concealed;
    const Lecture::Phase phase = lecture_.phase();
    QString text;
    if (step) {
        text = "<b>" + with_subscripts(step->question) + "</b>";
        if (phase == Lecture::Phase::explain) text += answer_text(*step, session.document.settings());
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
    back_->setEnabled(phase != Lecture::Phase::ask || lecture_.index() > 0);
    forward_->setVisible(step || concealed);
    forward_->setText(forward_text(lecture_));
    forward_->setEnabled(phase != Lecture::Phase::explain || lecture_.index() + 1 < lecture_.steps().size());
    fit_text();
}

bool LessonBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::Resize || type == QEvent::LayoutRequest || type == QEvent::FontChange) fit_text();
    return false;
}

// A long text leaves the picture its room. On a projector it is first set smaller, since a clicker cannot scroll.
void LessonBar::fit_text() {
    const int most = em(*this, look().projector ? 5.4 : 9);
    QTextDocument trial;
    trial.setDocumentMargin(0);
    trial.setHtml(text_->text());
    trial.setTextWidth(scroller_->width());
    for (const double size : {1.0, 0.9, 0.8}) {
        trial.setDefaultFont(scaled(font(), size));
        if (!look().projector || trial.size().height() <= most) break;
    }
    if (text_->font() != trial.defaultFont()) text_->setFont(trial.defaultFont());
    const int needed = text_->heightForWidth(scroller_->width());
    const bool scrolls = needed > most;
    scroller_->setFixedHeight(std::min(needed, most));
    scroller_->setVerticalScrollBarPolicy(scrolls ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    scroller_->setFocusPolicy(scrolls ? Qt::TabFocus : Qt::NoFocus);
}

}  // namespace spinlab::window
