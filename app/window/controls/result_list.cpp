#include "app/window/controls/result_list.hpp"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QPainter>

#include "app/figure/text/markup.hpp"
#include "app/window/controls/fields.hpp"
#include "app/window/controls/solve_dialog.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// It looks like plain text until the mouse or the focus is on it.
class ResultRow final : public QAbstractButton {
public:
    ResultRow(Session& session, const Column& outcome, std::size_t index) {
        setObjectName("solve_" + qt(outcome.name));
        setAccessibleName(without_subscripts(outcome.label) + ": " + ui("Solve for…"));
        setToolTip(ui("Solve for…"));
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
        connect(this, &QAbstractButton::clicked, this,
                [this, &session, index] { solve_for(window(), session.document, index); });

        auto* value = new QLabel;
        value->setObjectName(qt(outcome.name));
        QFont bold;
        bold.setBold(true);
        value->setFont(bold);
        const auto show = [this, &session, value, index, outcome, scene = session.document.topic().shared()] {
            const SharedRun results = session.results();
            const bool known = results && &results->run->scene() == scene.get();
            value->setText(known ? qt(shown_cell(outcome, results->outcomes.at(index))) : "?");
            setAccessibleDescription(value->text());
            // The result of other settings is greyed.
            value->setEnabled(session.runner.is_current());
        };
        show();
        connect(&session.runner, &Runner::run_changed, value, show);
        connect(&session.document, &Document::settings_changed, value, show);
        connect(&session.view, &ViewState::options_changed, value, show);

        QLabel* name = symbol_label(presenter::spoken_name(*session.document.scene(), outcome));
        name->setWordWrap(true);
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(4, 0, 4, 0);
        row->addWidget(name, 1);
        row->addWidget(value);
        for (QLabel* label : {name, value}) {
            label->setForegroundRole(QPalette::Text);
            label->setAttribute(Qt::WA_TransparentForMouseEvents);
        }
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (!underMouse() && !hasFocus()) return;
        QPainter painter(this);
        QColor tint = palette().color(QPalette::Highlight);
        painter.setPen(hasFocus() ? QPen(tint) : QPen(Qt::NoPen));
        tint.setAlpha(50);
        painter.setBrush(tint);
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }
};

}  // namespace

ResultList::ResultList(Session& session) {
    setObjectName("results");
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(4, 4, 4, 4);
    rows->setSpacing(1);
    const auto listed = std::make_shared<std::optional<std::vector<std::string>>>();
    const auto fill = [this, &session, rows, listed, topic = session.document.topic().shared()] {
        if (&session.document.topic() != topic.get()) return;
        const Scene& scene = *session.document.scene();
        const auto names = &session.runner.shown()->run->scene() == &scene ? session.show().headline() : scene.headline;
        if (std::exchange(*listed, names) == names) return;
        // One of them may be waiting for its dialog.
        for (QAbstractButton* row : findChildren<QAbstractButton*>()) {
            rows->removeWidget(row);
            row->hide();
            row->deleteLater();
        }
        for (std::size_t index = 0; const Column& outcome : scene.outcomes) {
            if (names.empty() || std::ranges::count(names, outcome.name) > 0)
                rows->addWidget(new ResultRow(session, outcome, index));
            ++index;
        }
    };
    fill();
    connect(&session.runner, &Runner::run_changed, this, fill);
    connect(&session.view, &ViewState::options_changed, this, fill);

    auto* marked = new QLabel;
    marked->setObjectName("marked");
    marked->setTextFormat(Qt::RichText);
    marked->setWordWrap(true);
    marked->setForegroundRole(QPalette::Text);
    marked->setContentsMargins(4, 0, 4, 0);
    rows->insertWidget(0, marked);
    const auto show_marks = [&session, marked] {
        std::string text;
        if (const SharedRun results = session.results()) {
            for (const presenter::MarkedReading& mark : results->marks)
                text += "<div>" + figure::html_of(mark.label) + ": <b>" + figure::html_of(mark.value) + "</b></div>";
        }
        marked->setText(qt(text));
        marked->setVisible(!text.empty());
    };
    show_marks();
    connect(&session.runner, &Runner::run_changed, marked, show_marks);
    connect(&session.view, &ViewState::options_changed, marked, show_marks);
}

}  // namespace spinlab::window
