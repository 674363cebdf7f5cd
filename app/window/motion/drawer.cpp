#include "app/window/motion/drawer.hpp"

#include <QEvent>
#include <QTimer>

#include "app/window/controls/commands.hpp"
#include "app/window/lab/data_panel.hpp"
#include "app/window/map/map_panel.hpp"
#include "app/window/panels/energy_panel.hpp"
#include "app/window/panels/momentum_panel.hpp"
#include "app/window/panels/theory_panel.hpp"
#include "app/window/plots/plot_panel.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

Drawer::Drawer(Session& session, QWidget* picture, QBoxLayout& page)
    : QSplitter(Qt::Vertical), session_(session), page_(page) {
    page.addWidget(this, 1);
    auto* lower = new QWidget;
    auto* column = new QVBoxLayout(lower);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(strip_);
    column->addWidget(panels_, 1);
    panels_->setObjectName("panels");
    panels_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    strip_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    row_->setContentsMargins({});
    row_->setSpacing(2);
    addWidget(picture);
    addWidget(lower);
    setChildrenCollapsible(false);
    setHandleWidth(4);

    add_panel(spinlab::Panel::plots, ui("Plots"), [&session] { return new PlotPanel(session); });
    add_panel(spinlab::Panel::energy, ui("Energy"), [&session] { return new EnergyPanel(session); });
    add_panel(spinlab::Panel::momentum, ui("Momentum"), [&session] { return new MomentumPanel(session); });
    add_panel(spinlab::Panel::map, ui("Map"), [&session] { return new MapPanel(session); });
    add_panel(spinlab::Panel::theory, ui("Theory"), [&session] { return new TheoryPanel(session); });
    add_panel(spinlab::Panel::data, ui("Data"), [&session] { return new DataPanel(session); });
    row_->addStretch();

    connect(&session.view, &ViewState::panel_changed, this, &Drawer::fit);
    connect(&session.view, &ViewState::options_changed, this, &Drawer::fit);
    connect(this, &QSplitter::splitterMoved, this,
            [this] { chosen_share_ = 1.0 * sizes().at(1) / (sizes().at(0) + sizes().at(1)); });
}

void Drawer::add_panel(spinlab::Panel panel, const QString& title, std::function<QWidget*()> make) {
    auto* tab = new QAction(title, this);
    tab->setObjectName(qt(panel_names.at(static_cast<std::size_t>(panel))));
    tab->setCheckable(true);
    tab->setShortcut(QKeySequence(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_0 + static_cast<int>(panel))));
    tab->setToolTip(title + " (" + tab->shortcut().toString(QKeySequence::NativeText) + ")");
    connect(tab, &QAction::triggered, this,
            [this, panel](bool open) { session_.view.set_panel(open ? panel : Panel::none); });
    const auto made = std::make_shared<QWidget*>();
    connect(&session_.view, &ViewState::panel_changed, this, [this, tab, panel, made, make = std::move(make)] {
        tab->setChecked(session_.view.panel() == panel);
        if (!tab->isChecked()) return;
        if (!*made) panels_->addWidget(*made = make());
        panels_->setCurrentWidget(*made);
    });
    tabs_.push_back(tab);
    QToolButton* button = button_for(tab, 0);
    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    tab_buttons_.push_back(button);
    row_->addWidget(button);
}

void Drawer::add_tool(QAction* action) {
    QToolButton* button = tools_.emplace_back(button_for(action, 1.35));
    row_->addWidget(button);
    connect(action, &QAction::changed, this, &Drawer::fit);
}

void Drawer::settle() {
    if (auto* plots = findChild<PlotPanel*>()) plots->settle();
    if (auto* energy = findChild<EnergyPanel*>()) energy->settle();
    if (auto* theory = findChild<TheoryPanel*>()) theory->settle();
    if (auto* lab = findChild<DataPanel*>()) lab->settle();
    if (auto* map = findChild<MapPanel*>()) map->settle();
}

void Drawer::resizeEvent(QResizeEvent* event) {
    QSplitter::resizeEvent(event);
    // The page's layout is at work now, so the row of tabs cannot be moved into or out of it.
    if (belongs_beside() != (orientation() == Qt::Horizontal)) return QTimer::singleShot(0, this, &Drawer::fit);
    fit();
}

// There is room beside the picture once the settings are folded away. The Data panel needs width, so it stays under
// the picture for as long as that leaves it some height.
bool Drawer::belongs_beside() const {
    if (width() <= 0.9 * window()->width()) return false;
    const int height_with_tabs = height() + (orientation() == Qt::Horizontal ? row_->sizeHint().height() : 0);
    return session_.view.panel() != Panel::data || height_with_tabs - least_picture_area() / width() <
                                                       row_->sizeHint().height() + em(*this, 11) + handleWidth();
}

// On a projector the picture keeps two fifths of the screen.
int Drawer::least_picture_area() const {
    return look().projector ? qCeil(0.405 * window()->width() * window()->height()) : 0;
}

void Drawer::changeEvent(QEvent* event) {
    QSplitter::changeEvent(event);
    if (event->type() == QEvent::FontChange) QTimer::singleShot(0, this, &Drawer::fit);
}

void Drawer::orient(Qt::Orientation way) {
    if (way == orientation()) return;
    setOrientation(way);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    chosen_share_.reset();
    if (way == Qt::Horizontal)
        page_.addWidget(strip_);
    else
        static_cast<QBoxLayout*>(widget(1)->layout())->insertWidget(0, strip_);
}

// Before anything is clipped, the tools lose their names, and then go, since the View menu has them too. Last, the
// tabs are set smaller.
void Drawer::fit_strip() {
    for (const int squeeze : {0, 1, 2, 3, 4}) {
        for (QToolButton* tool : tools_) {
            tool->setToolButtonStyle(squeeze == 0 ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
            tool->setVisible(squeeze < 2 && tool->defaultAction()->isEnabled());
        }
        for (QToolButton* tab : tab_buttons_)
            tab->setFont(scaled(font(), 1 - 0.15 * std::max(0, squeeze - 2), squeeze < 2));
        row_->invalidate();
        if (row_->sizeHint().width() <= width()) break;
    }
}

void Drawer::fit() {
    fit_strip();
    const bool open = session_.view.panel() != Panel::none;
    const bool beside = belongs_beside();
    const bool alone = session_.view.is_picture_alone();
    orient(beside ? Qt::Horizontal : Qt::Vertical);
    const bool has_tabs = !alone && (open || !is_asking_the_class(session_));
    strip_->setVisible(has_tabs);
    widget(1)->setVisible(has_tabs && (open || !beside));
    panels_->setVisible(open);
    handle(1)->setEnabled(open);
    const int strip = row_->sizeHint().height();
    widget(1)->setMinimumSize(beside ? em(*this, 16) : 0, strip + (open ? em(*this, 11) : 0));
    widget(1)->setMaximumHeight(open ? QWIDGETSIZE_MAX : strip);
    if (beside) {
        const int spare = width() - handleWidth() - least_picture_area() / std::max(height(), 1);
        const int right = chosen_share_ ? qRound(*chosen_share_ * width()) : std::min(qRound(0.38 * width()), spare);
        return setSizes({width() - right - handleWidth(), right});
    }
    const bool is_lab = session_.view.panel() == Panel::data;
    const int wanted = strip + em(*this, is_lab ? 26 : 15.4);
    const int most = height() - handleWidth() - least_picture_area() / std::max(width(), 1);
    const int usual =
        std::min({most, qRound((is_lab ? 0.63 : 0.48) * height()), std::max(wanted, qRound(0.38 * height()))});
    const int lower = !open ? strip : chosen_share_ ? qRound(*chosen_share_ * height()) : usual;
    setSizes({height() - lower - handleWidth(), lower});
}

}  // namespace spinlab::window
