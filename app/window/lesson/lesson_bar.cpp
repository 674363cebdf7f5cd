#include "app/window/lesson/lesson_bar.hpp"

#include <QBoxLayout>
#include <QEvent>
#include <QTextDocument>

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
    connect(&lecture.session().runner, &Runner::run_changed, this, &LessonBar::refresh);
    connect(&lecture.playback(), &Playback::changed, this, &LessonBar::refresh);
    refresh();
}

void LessonBar::refresh() {
    const Session& session = lecture_.session();
    const Step* step = lecture_.step();
    const bool concealed = session.view.options().concealed;
    const presenter::Progression now = lecture_.progression();
    QString text = with_subscripts(session.document.sentence());
    const presenter::StepText words = now.text(session.document.settings(), [&](const Settings& settings) {
        if (settings != session.document.settings()) return other_runs_(settings);
        return session.runner.is_current() ? session.runner.shown() : nullptr;
    });
    if (step || concealed) text = "<b>" + with_subscripts(words.question) + "</b>";
    for (const std::string& choice : words.answer.empty() ? words.choices : std::vector<std::string>())
        text += (choice == words.choices.front() ? "<br>" : "     ") + with_subscripts(choice);
    if (!words.answer.empty()) text += "<br>" + with_subscripts(words.answer);
    if (!words.caution.empty())
        text += "<br><i>" + with_subscripts(words.caution + ' ' + i18n("Page Up goes back to them.")) + "</i>";
    count_->setText(QString("%1/%2").arg(now.index + 1).arg(now.steps.size()));
    text_->setText("<div style='white-space:pre-wrap'>" + text + "</div>");
    setAutoFillBackground(step || concealed);
    count_->setVisible(step);
    back_->setVisible(step);
    back_->setEnabled(now.back() != presenter::Progression::Move::none);
    forward_->setVisible(step || concealed);
    forward_->setText(qt(now.forward_label()));
    forward_->setEnabled(now.forward() != presenter::Progression::Move::none);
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
