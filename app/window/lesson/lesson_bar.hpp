#pragma once

#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

#include "app/window/lesson/lecture.hpp"

namespace spinlab::window {

/// The text over the picture: a step's question and answer, or else what to watch.
class LessonBar final : public QWidget {
    Q_OBJECT
public:
    explicit LessonBar(Lecture& lecture);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void fit_text();

    Lecture& lecture_;
    /// For values of the step before.
    presenter::RunOf other_runs_ = presenter::remembering_runs();
    QLabel* text_ = new QLabel;
    QScrollArea* scroller_ = new QScrollArea;
    QLabel* count_ = new QLabel;
    QPushButton* back_ = new QPushButton("‹");
    QPushButton* forward_ = new QPushButton;
};

}  // namespace spinlab::window
