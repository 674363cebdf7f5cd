#include "app/window/plots/plot_choice.hpp"

#include <QMenu>
#include <QMouseEvent>

#include "app/presenter/panels/plots.hpp"
#include "app/window/plots/plot_measuring.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// It stays open while entries are ticked with the mouse.
class TickMenu final : public QMenu {
public:
    using QMenu::QMenu;

protected:
    void mouseReleaseEvent(QMouseEvent* event) override {
        QAction* entry = actionAt(event->position().toPoint());
        if (entry && entry->isCheckable())
            entry->trigger();
        else
            QMenu::mouseReleaseEvent(event);
    }
};

}  // namespace

PlotChoice::PlotChoice(Session& session, QWidget* parent) : QToolButton(parent), session_(session) {
    setObjectName("plot_choice");
    setText(ui("Choose") + ' ');
    setAccessibleName(ui("Quantities to plot"));
    setToolTip(accessibleName());
    setFocusPolicy(Qt::TabFocus);
    setPopupMode(InstantPopup);
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &PlotChoice::fill_menu);
    connect(&session.document, &Document::topic_changed, this, [this] {
        menu()->close();
        empty_menu();
    });
}

void PlotChoice::empty_menu() {
    qDeleteAll(menu()->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu()->clear();
}

void PlotChoice::plot(std::vector<std::string> names) {
    ViewOptions options = session_.view.options();
    const std::vector<Column> columns = session_.document.scene()->all_columns();
    std::erase_if(options.inspection.formulas,
                  [&](const std::string& formula) { return std::ranges::count(names, formula) == 0; });
    std::erase_if(names,
                  [&](const std::string& name) { return std::ranges::count(columns, name, &Column::name) == 0; });
    options.plotted = std::move(names);
    options.inspection.body.clear();
    session_.view.set_options(options);
}

void PlotChoice::fill_menu() {
    empty_menu();
    std::vector<Column> columns = session_.document.scene()->all_columns();
    columns.erase(columns.begin());
    std::erase_if(columns, [](const Column& column) { return !column.words.empty(); });
    // Columns that belong to no part go by their unit.
    std::map<QString, QMenu*> lists;
    for (const Column& column : columns) {
        const QString unit = column.unit.empty() ? ui("no unit") : qt(presenter::plotted_unit(column));
        const QString label = without_subscripts(column.label).replace('&', "&&");
        const bool has_part = !column.part.empty();
        QMenu*& list = lists[has_part ? qt(column.part) + ':' : unit];
        if (!list)
            menu()->addMenu(list = new TickMenu(has_part ? label.section(": ", 0, 0) : label + ", …\t" + unit, menu()));
        const std::string& name = column.name;
        QAction* entry = list->addAction(has_part ? label.section(": ", 1) + '\t' + unit : label);
        entry->setObjectName("plot_" + qt(name));
        entry->setCheckable(true);
        entry->setChecked(std::ranges::count(session_.show().plotted(), name) > 0);
        connect(entry, &QAction::triggered, this, [this, name](bool wanted) {
            auto plotted = session_.show().plotted();
            std::erase(plotted, name);
            if (wanted) plotted.push_back(name);
            plot(plotted);
        });
    }
    menu()->addSeparator();
    for (const presenter::MenuGroup& group : presenter::hand_menu(session_.show(), session_.clock.time())) {
        if (group.is_of_plots) add_entries(*menu()->addMenu(ui("&Measure")), session_, group);
    }
    QMenu* against = menu()->addMenu(ui("&Against"));
    for (const Column& column : session_.document.scene()->all_columns()) {
        if (!column.words.empty()) continue;
        QAction* entry = against->addAction(without_subscripts(column.label), this, [this, name = column.name] {
            session_.view.inspect(&Inspection::abscissa, name);
        });
        entry->setObjectName("against_" + qt(column.name));
        entry->setCheckable(true);
        entry->setChecked(column.name == session_.view.inspection().abscissa);
    }
    menu()
        ->addAction(ui("The &usual ones"), this, [this] { plot(session_.document.scene()->plotted); })
        ->setObjectName("plot_usual");
    menu()->addAction(ui("&None"), this, [this] { plot({}); })->setObjectName("plot_none");
}

}  // namespace spinlab::window
