#include "app/window/plots/plot_measuring.hpp"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QVBoxLayout>
#include "app/lessons/lesson_inspection.hpp"
#include "app/window/controls/fields.hpp"
#include "app/window/support/words.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::window {
namespace {

void ask_for_formula(QWidget* parent, Session& session) {
    QDialog dialog(parent);
    dialog.setWindowTitle(ui("Plot a formula"));
    auto* text = new QLineEdit;
    text->setObjectName("formula");
    text->setAccessibleName(dialog.windowTitle());
    auto* names = new QComboBox;
    names->setAccessibleName(ui("Insert a column"));
    names->addItem(names->accessibleName());
    for (const Column& column : numeric_columns(*session.document.scene()))
        names->addItem(qt(column.name) + " – " + without_subscripts(column.label), qt(column.name));
    QObject::connect(names, &QComboBox::activated, text, [=](int chosen) {
        text->insert(names->itemData(chosen).toString());
        names->setCurrentIndex(0);
        text->setFocus();
    });
    auto* problem = new ProblemLabel;
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        try {
            session.handle([&](presenter::Handled& now) { plot_formula(now, text->text().toStdString()); });
            session.view.set_panel(Panel::plots);
            dialog.accept();
        } catch (const InputError& error) {
            problem->show_problem(qt(error.what()));
        }
    });
    auto* rows = new QVBoxLayout(&dialog);
    for (QWidget* each : std::initializer_list<QWidget*>{
             plain_label(ui("It may have columns, settings and t, with + - * / ^ and functions such as sqrt.")), text,
             names, problem, buttons})
        rows->addWidget(each);
    dialog.exec();
}

}  // namespace

void add_entries(QMenu& menu, Session& session, const presenter::MenuGroup& group) {
    if (group.is_of_plots) {
        QAction* formula = menu.addAction(ui("Plot a formula…"), &menu, [&session, window = menu.parentWidget()] {
            ask_for_formula(window, session);
        });
        formula->setObjectName("plot_formula");
    }
    for (const presenter::MenuEntry& entry : group.entries) {
        QAction* action = menu.addAction(qt(entry.label).replace('&', "&&"), &menu,
                                         [&session, act = entry.act, opens = group.is_of_plots] {
                                             session.handle(act);
                                             if (opens) session.view.set_panel(Panel::plots);
                                         });
        action->setObjectName("hand_" + qt(entry.name));
        action->setEnabled(entry.act != nullptr);
        action->setCheckable(entry.is_on.has_value());
        action->setChecked(entry.is_on.value_or(false));
    }
}

}  // namespace spinlab::window
