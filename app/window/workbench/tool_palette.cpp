#include "app/window/workbench/tool_palette.hpp"

#include <QGridLayout>
#include <QToolButton>

#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {
constexpr int palette_columns = 2;
}  // namespace

ToolPalette::ToolPalette(Bench& bench) {
    setObjectName("palette");
    setAccessibleName(ui("Parts to place"));
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    setFocusPolicy(Qt::NoFocus);
    setWidget(new QWidget);
    auto* grid = new QGridLayout(widget());
    grid->setContentsMargins(3, 2, 3, 0);
    grid->setSpacing(0);
    const auto add = [&](const workbench::Tool* tool) {
        auto* button = new QToolButton;
        const std::string name = "tool_" + std::string(tool ? tool->name : "select");
        button->setObjectName(qt(name));
        button->setIcon(icon(name));
        button->setText(tool ? qt(tool->label) : ui("Select"));
        button->setToolTip(tool ? qt(tool->hint) : ui("Select and move parts (Esc)"));
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setCheckable(true);
        button->setChecked(!tool);
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::TabFocus);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(button, &QToolButton::clicked, &bench, [&bench, tool] { bench.choose_tool(tool); });
        for (const auto signal : {&Bench::tool_changed, &Bench::opened})
            connect(&bench, signal, button, [&bench, button, tool] { button->setChecked(bench.tool() == tool); });
        const int count = grid->count();
        grid->addWidget(button, count / palette_columns, count % palette_columns);
    };
    add(nullptr);
    for (const workbench::Tool& tool : workbench::tools()) add(&tool);
    grid->setRowStretch(grid->rowCount(), 1);
}

QSize ToolPalette::sizeHint() const {
    int widest = 0;
    for (const QToolButton* button : findChildren<QToolButton*>())
        widest = std::max(widest, fontMetrics().horizontalAdvance(button->text()));
    return {palette_columns * (widest + em(*this, 0.8)) + 6, em(*this, 10)};
}

// The icons take whatever height the names leave, so that all tools are in view.
void ToolPalette::resizeEvent(QResizeEvent* event) {
    const QList<QToolButton*> buttons = findChildren<QToolButton*>();
    const int each =
        std::min((height() - 4) / ((static_cast<int>(buttons.size()) - 1) / palette_columns + 1), em(*this, 4.4));
    const int side = std::max(each - fontMetrics().height() - 10, 14);
    for (QToolButton* button : buttons) {
        button->setIconSize({side, side});
        button->setFixedHeight(side + fontMetrics().height() + 10);
    }
    QScrollArea::resizeEvent(event);
}

}  // namespace spinlab::window
