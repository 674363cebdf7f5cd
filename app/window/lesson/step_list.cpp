#include "app/window/lesson/step_list.hpp"

#include <QBoxLayout>
#include <QDialog>
#include <QListWidget>
#include <QMessageBox>
#include <QPushButton>
#include <QStyledItemDelegate>

#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

void take_steps(Lecture& lecture, std::vector<Step> steps, std::size_t index) {
    const bool concealed = !lecture.step() || lecture.progression().phase() != presenter::Phase::explain;
    lecture.edit(lecture.title(), std::move(steps), index);
    if (!lecture.steps().empty()) lecture.show_step(lecture.index(), concealed);
}

void move_step(Lecture& lecture, std::size_t to) {
    std::vector<Step> steps = lecture.steps();
    std::swap(steps.at(lecture.index()), steps.at(to));
    take_steps(lecture, std::move(steps), to);
}

void remove_step(QWidget* parent, Lecture& lecture) {
    if (QMessageBox::question(parent, "Spinlab", ui("Remove this step and its text?")) != QMessageBox::Yes) return;
    std::vector<Step> steps = lecture.steps();
    // The lesson's file may have been reloaded while the question was open.
    if (steps.empty()) return;
    steps.erase(steps.begin() + static_cast<long>(lecture.index()));
    take_steps(lecture, std::move(steps), lecture.index());
}

/// Qt works out a row's height for more width than it then gives the text, which loses its last line.
class WrappedRows final : public QStyledItemDelegate {
public:
    explicit WrappedRows(QListView& list) : QStyledItemDelegate(&list), list_(list) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const int width = list_.viewport()->width() - 2 * list_.spacing();
        const QRect text = option.fontMetrics.boundingRect(QRect(0, 0, width - em(list_, 1.5), 0), Qt::TextWordWrap,
                                                           index.data().toString());
        return {width, text.height() + em(list_, 0.3)};
    }

private:
    const QListView& list_;
};

class StepList final : public QDialog {
public:
    StepList(QWidget* parent, Lecture& lecture) : QDialog(parent), lecture_(lecture) {
        setWindowTitle(ui("Steps"));
        resize(em(*this, 46), em(*this, 22));
        list_->setObjectName("steps");
        list_->setAccessibleName(ui("Steps"));
        list_->setWordWrap(true);
        list_->setItemDelegate(new WrappedRows(*list_));
        list_->setSpacing(3);
        list_->setResizeMode(QListView::Adjust);
        list_->setTextElideMode(Qt::ElideNone);
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        auto* column = new QVBoxLayout(this);
        column->addWidget(list_);
        column->addLayout(buttons_);
        earlier_ = add_button("earlier", ui("Move up"), [this] { move_step(lecture_, lecture_.index() - 1); });
        later_ = add_button("later", ui("Move down"), [this] { move_step(lecture_, lecture_.index() + 1); });
        remove_ = add_button("remove", ui("Remove"), [this] { remove_step(this, lecture_); });
        buttons_->addStretch();
        add_button("close", ui("Close"), [this] { accept(); })->setDefault(true);
        connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
            if (row >= 0) lecture_.show_step(static_cast<std::size_t>(row), true);
        });
        connect(list_, &QListWidget::itemDoubleClicked, this, &QDialog::accept);
        connect(&lecture, &Lecture::changed, this, [this] { refresh(); });
        refresh();
    }

private:
    QPushButton* add_button(const char* name, const QString& text, std::function<void()> act) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, std::move(act));
        buttons_->addWidget(button);
        return button;
    }

    // The rows are kept, since this may be called while the list is dealing with a click on one.
    void refresh() {
        const QSignalBlocker quiet(list_);
        const std::vector<Step>& steps = lecture_.steps();
        while (list_->count() > std::ssize(steps)) delete list_->item(list_->count() - 1);
        while (list_->count() < std::ssize(steps)) list_->addItem(QString());
        for (int row = 0; const Step& step : steps) {
            const presenter::RunOf no_runs = [](const Settings&) { return nullptr; };
            const presenter::Quoter quoter(steps, row, step.settings, no_runs);
            const QString words =
                qt(step.settings.topic().title) + ": " + without_subscripts(quoter.filled(step.question));
            list_->item(row)->setText(QString::number(row + 1) + ".  " + words.simplified());
            ++row;
        }
        list_->setCurrentRow(static_cast<int>(lecture_.index()));
        earlier_->setEnabled(lecture_.index() > 0);
        later_->setEnabled(lecture_.index() + 1 < steps.size());
        remove_->setEnabled(!steps.empty());
    }

    Lecture& lecture_;
    QListWidget* list_ = new QListWidget;
    QHBoxLayout* buttons_ = new QHBoxLayout;
    QPushButton* earlier_ = nullptr;
    QPushButton* later_ = nullptr;
    QPushButton* remove_ = nullptr;
};

}  // namespace

void list_steps(QWidget* parent, Lecture& lecture) { StepList(parent, lecture).exec(); }

}  // namespace spinlab::window
