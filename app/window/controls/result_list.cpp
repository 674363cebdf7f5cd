#include "app/window/controls/result_list.hpp"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QPainter>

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
            const ShownRun& shown = *session.runner.shown();
            const bool known = &shown.run->scene() == scene.get() && !session.view.options().concealed;
            value->setText(known ? qt(shown_cell(outcome, shown.outcomes.at(index))) : "?");
            setAccessibleDescription(value->text());
            // The result of other settings is greyed.
            value->setEnabled(session.runner.is_current());
        };
        show();
        connect(&session.runner, &Runner::run_changed, value, show);
        connect(&session.document, &Document::settings_changed, value, show);
        connect(&session.view, &ViewState::options_changed, value, show);

        QLabel* name = symbol_label(outcome.label);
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
    const Scene& scene = *session.document.scene();
    for (std::size_t index = 0; const Column& outcome : scene.outcomes) {
        if (scene.headline.empty() || std::ranges::count(scene.headline, outcome.name) > 0)
            rows->addWidget(new ResultRow(session, outcome, index));
        ++index;
    }
}

}  // namespace spinlab::window
