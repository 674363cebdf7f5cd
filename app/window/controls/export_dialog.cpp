#include "app/window/controls/export_dialog.hpp"

#include <QComboBox>
#include <QSettings>
#include "app/window/support/words.hpp"

namespace spinlab::window {

void ask_to_export(QWidget* parent, const std::vector<ExportChoice>& choices) {
    OptionDialog dialog(parent, ui("Export"), ui("Export…"));
    auto* what = dialog.add("what", ui("What"), new QComboBox);
    for (const ExportChoice& choice : choices) what->addItem(choice.title, choice.name);
    what->setCurrentIndex(std::max(0, what->findData(QSettings().value("export"))));
    ExportPlan plan;
    const auto offer = [&] {
        dialog.keep_rows(1);
        plan = choices.at(what->currentIndex()).offer(dialog);
    };
    offer();
    QObject::connect(what, &QComboBox::currentIndexChanged, &dialog, offer);
    const auto check = [&] {
        if (plan.check) plan.check();
    };
    if (!dialog.ask(check)) return;
    QSettings().setValue("export", what->currentData());
    plan.write();
}

}  // namespace spinlab::window
