#include "app/window/export/tables.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include <QSettings>

#include "app/files/run_tables.hpp"
#include "app/lessons/lesson.hpp"
#include "app/window/controls/option_dialog.hpp"
#include "app/window/export/stepwise_task.hpp"
#include "app/window/support/file_dialogs.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/question.hpp"
#include "app/window/support/words.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::window {
namespace {

using Write = std::function<void(Dialect, OutputFile&, const Progress&)>;

bool may_write(QWidget* parent, const QString& path) {
    return !QFileInfo::exists(path) ||
           ask(parent, ui("The settings would replace %1.", {QFileInfo(path).fileName().toStdString()}),
               {{"overwrite", ui("Overwrite"), QMessageBox::DestructiveRole},
                {"cancel", ui("Cancel"), QMessageBox::RejectRole}}) == "overwrite";
}

/// If the table is of a run, that run's settings can be saved beside it.
void ask_and_write(OptionDialog& dialog, const QString& name, const std::function<void()>& check, const Write& write,
                   const Run* run = nullptr) {
    auto* choice = dialog.add("dialect", ui("Numbers"), new QComboBox);
    choice->addItems({ui("0.25,1.5 (commas and decimal points)"), ui("0,25;1,5 (semicolons and decimal commas)")});
    choice->setCurrentIndex(QSettings().value("semicolons", QLocale().decimalPoint() == ",").toBool() ? 1 : 0);
    QCheckBox* beside =
        run ? dialog.add("with_settings", {}, new QCheckBox(ui("Save the settings beside it, as a lesson"))) : nullptr;
    if (beside) beside->setChecked(QSettings().value("with_settings").toBool());
    if (!dialog.ask(check)) return;
    const bool with_settings = beside && beside->isChecked();
    if (beside) QSettings().setValue("with_settings", with_settings);
    const auto dialect = static_cast<Dialect>(choice->currentIndex());
    QSettings().setValue("semicolons", dialect == Dialect::semicolon);

    const QString path = ask_save_path(dialog.parentWidget(), dialog.windowTitle(), name, {ui("Tables (*.csv)")});
    const QString lesson_path = path + ".spinlab";
    if (path.isEmpty() || (with_settings && !may_write(dialog.parentWidget(), lesson_path))) return;
    attempt_long(dialog.parentWidget(), dialog.windowTitle(), [&](const Progress& progress) {
        OutputFile file(path.toStdString());
        write(dialect, file, progress);
        file.flush();
        if (with_settings) write_whole_file(lesson_path.toStdString(), lesson_text(Lesson(run->settings())));
        file.commit();
    });
}

}  // namespace

void export_table(QWidget* parent, const QString& title, const QString& name, const Write& write) {
    OptionDialog dialog(parent, title, ui("Export…"));
    ask_and_write(dialog, name, {}, write);
}

void export_trajectory(QWidget* parent, Session& session) {
    if (!wait_for_runs(parent, session)) return;
    const std::shared_ptr<const Run> run = session.runner.shown()->run;
    OptionDialog dialog(parent, ui("Export the trajectory"), ui("Export…"));
    auto* interval = dialog.add("interval", ui("Time between rows (s)"), new QLineEdit(qt(brief(default_interval))));
    std::optional<RowTimes> times;
    ask_and_write(
        dialog, qt(run->scene().name),
        [&] { times.emplace(run->end(), number_for("interval", interval->text().toStdString(), "s")); },
        [&](Dialect dialect, OutputFile& file, const Progress& progress) {
            write_trajectory(*run, *times, dialect, file, progress);
        },
        run.get());
}

void export_events(QWidget* parent, Session& session) {
    if (!wait_for_runs(parent, session)) return;
    const std::shared_ptr<const Run> run = session.runner.shown()->run;
    OptionDialog dialog(parent, ui("Export the events"), ui("Export…"));
    ask_and_write(
        dialog, qt(run->scene().name) + "-events", {},
        [&](Dialect dialect, OutputFile& file, const Progress&) { write_events(*run, dialect, file); }, run.get());
}

}  // namespace spinlab::window
