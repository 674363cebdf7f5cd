#include "app/window/controls/scene_chooser.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QTabBar>

#include "app/lessons/gallery/gallery.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// Letter case and accents do not count in a search.
QString for_searching(const QString& text) {
    QString plain = text.normalized(QString::NormalizationForm_KD).toCaseFolded();
    return plain.removeIf([](QChar letter) { return letter.isMark() || letter == u'\'' || letter == u'’'; });
}

class SceneChooser final : public QDialog {
public:
    SceneChooser(QWidget* parent, const Topic& present) : QDialog(parent) {
        setObjectName("chooser");
        setWindowTitle(ui("Gallery"));
        lay_out();
        subjects_->addTab(ui("All"));
        for (const Word& subject : gallery_subjects()) {
            subjects_->addTab(qt(subject.label));
            for (const EmbeddedFile& file : gallery_files()) {
                if (file.folder == subject.name) add_card(gallery_scene(file));
            }
        }
        subjects_->addTab(ui("Main scenes"));
        for (const Topic* topic : builtin_topics()) add_card(*topic);

        connect(subjects_, &QTabBar::currentChanged, this, &SceneChooser::filter);
        connect(search_, &QLineEdit::textChanged, this, [this] {
            subjects_->setCurrentIndex(0);
            filter();
        });
        connect(grid_, &QListWidget::currentRowChanged, this, &SceneChooser::describe);
        connect(grid_, &QListWidget::itemDoubleClicked, this, &QDialog::accept);
        const auto shown = std::ranges::find(cards_, &present, &Card::topic);
        grid_->setCurrentRow(is_in_gallery(present) ? static_cast<int>(shown - cards_.begin()) : 0);
        search_->installEventFilter(this);
        search_->setFocus();
    }

    [[nodiscard]] const Topic* chosen() const {
        const int row = grid_->currentRow();
        return row < 0 ? nullptr : cards_.at(static_cast<std::size_t>(row)).topic;
    }

protected:
    // The arrow keys move among the pictures while one is typing.
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::KeyPress) return QDialog::eventFilter(watched, event);
        const int key = static_cast<QKeyEvent*>(event)->key();
        const bool is_sideways = key == Qt::Key_Left || key == Qt::Key_Right;
        const bool is_upright = key == Qt::Key_Up || key == Qt::Key_Down;
        if (!is_sideways && !is_upright) return false;
        if (is_sideways && static_cast<QKeyEvent*>(event)->modifiers().testFlag(Qt::ShiftModifier)) return false;
        QApplication::sendEvent(grid_, event);
        return true;
    }

private:
    struct Card {
        const Topic* topic = nullptr;
        int tab = 0;
        QString words;
    };

    void lay_out() {
        search_->setObjectName("search");
        search_->setAccessibleName(ui("Search"));
        search_->setPlaceholderText(ui("Search"));
        search_->setClearButtonEnabled(true);
        subjects_->setObjectName("subjects");
        subjects_->setAccessibleName(ui("Subject"));
        subjects_->setDrawBase(false);
        grid_->setObjectName("cards");
        grid_->setAccessibleName(ui("Scenes"));
        grid_->setViewMode(QListView::IconMode);
        grid_->setMovement(QListView::Static);
        grid_->setResizeMode(QListView::Adjust);
        grid_->setWordWrap(true);
        grid_->setIconSize({em(*this, 11.2), em(*this, 7)});
        grid_->setGridSize({em(*this, 12.6), em(*this, 10.8)});
        sentence_->setObjectName("sentence");
        sentence_->setTextFormat(Qt::RichText);
        sentence_->setWordWrap(true);
        sentence_->setFixedHeight(em(*this, 3));
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
        open_ = buttons->button(QDialogButtonBox::Open);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

        auto* top = new QHBoxLayout;
        top->addWidget(search_, 1);
        top->addWidget(subjects_);
        auto* bottom = new QHBoxLayout;
        bottom->addWidget(sentence_, 1);
        bottom->addWidget(buttons);
        auto* column = new QVBoxLayout(this);
        column->addLayout(top);
        column->addWidget(grid_, 1);
        column->addLayout(bottom);
        resize(QSize(em(*this, 80), em(*this, 52)).boundedTo(parentWidget()->size() * 0.94));
    }

    /// It goes under the last of the subjects.
    void add_card(const Topic& topic) {
        const int tab = subjects_->count() - 1;
        const QStringList words{qt(topic.name), qt(topic.title), qt(topic.summary), subjects_->tabText(tab)};
        cards_.push_back({&topic, tab, for_searching(words.join(' '))});
        auto* item = new QListWidgetItem(icon_of(topic), qt(topic.title), grid_);
        item->setSizeHint(grid_->gridSize() - QSize(4, 4));
        item->setData(Qt::AccessibleDescriptionRole, without_subscripts(topic.summary));
    }

    // Of those that match, the first with the words in its title is the likeliest.
    void filter() {
        const QStringList wanted = for_searching(search_->text()).simplified().split(' ');
        const auto matches = [&](const QString& words) {
            return std::ranges::all_of(wanted, [&](const QString& word) { return words.contains(word); });
        };
        int first = -1;
        int first_by_title = -1;
        for (int row = grid_->count() - 1; row >= 0; --row) {
            const Card& card = cards_.at(static_cast<std::size_t>(row));
            const int tab = subjects_->currentIndex();
            const bool is_shown = (tab == 0 || tab == card.tab) && matches(card.words);
            grid_->setRowHidden(row, !is_shown);
            if (is_shown) first = row;
            if (is_shown && matches(for_searching(qt(card.topic->title)))) first_by_title = row;
        }
        grid_->setCurrentRow(first_by_title < 0 ? first : first_by_title);
        describe();
    }

    void describe() {
        const Topic* topic = chosen();
        sentence_->setText(topic ? with_subscripts(topic->summary) : ui("No scene has these words."));
        open_->setEnabled(topic != nullptr);
    }

    std::vector<Card> cards_;
    QLineEdit* search_ = new QLineEdit;
    QTabBar* subjects_ = new QTabBar;
    QListWidget* grid_ = new QListWidget;
    QLabel* sentence_ = new QLabel;
    QPushButton* open_ = nullptr;
};

}  // namespace

void choose_scene(QWidget* parent, Document& document) {
    SceneChooser chooser(parent, document.topic());
    if (chooser.exec() == QDialog::Accepted && chooser.chosen()) document.choose_topic(*chooser.chosen());
}

QIcon icon_of(const Topic& topic) {
    if (is_in_gallery(topic)) return QIcon(":/docs/pictures/gallery/" + qt(topic.name) + ".png");
    return icon(is_builtin(topic) ? topic.name : "mechanism");
}

}  // namespace spinlab::window
