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

bool may_write(QWidget* parent, const QString& path) {
    return !QFileInfo::exists(path) ||
           ask(parent, ui("The settings would replace %1.", {QFileInfo(path).fileName().toStdString()}),
               {{"overwrite", ui("Overwrite"), QMessageBox::DestructiveRole},
                {"cancel", ui("Cancel"), QMessageBox::RejectRole}}) == "overwrite";
}

/// Adds the field, and gives what reads it.
std::function<Dialect()> add_dialect(OptionDialog& dialog) {
    auto* choice = dialog.add("dialect", ui("Numbers"), new QComboBox);
    choice->addItems({ui("0.25,1.5 (commas and decimal points)"), ui("0,25;1,5 (semicolons and decimal commas)")});
    choice->setCurrentIndex(QSettings().value("semicolons", QLocale().decimalPoint() == ",").toBool() ? 1 : 0);
    return [choice] {
        const auto dialect = static_cast<Dialect>(choice->currentIndex());
        QSettings().setValue("semicolons", dialect == Dialect::semicolon);
        return dialect;
    };
}

/// The `settings`, if there are any, are saved beside it.
void ask_and_write(QWidget* parent, const QString& title, const QString& name, Dialect dialect,
                   const TableWriter& write, const Settings* settings) {
    const QString path = ask_save_path(parent, title, name, {ui("Tables (*.csv)")});
    const QString lesson_path = path + ".spinlab";
    if (path.isEmpty() || (settings && !may_write(parent, lesson_path))) return;
    attempt_long(parent, title, [&](const Progress& progress) {
        OutputFile file(path.toStdString());
        write(dialect, file, progress);
        file.flush();
        if (settings) write_whole_file(lesson_path.toStdString(), lesson_text(Lesson(*settings)));
        file.commit();
    });
}

/// For a table of the present run, which is waited for. `writer` gives what writes it.
std::function<void()> run_table_writer(OptionDialog& dialog, Session& session, const QString& title,
                                       const QString& ending, const std::function<TableWriter(const Run&)>& writer) {
    const auto dialect = add_dialect(dialog);
    auto* beside = dialog.add("with_settings", {}, new QCheckBox(ui("Save the settings beside it, as a lesson")));
    beside->setChecked(QSettings().value("with_settings").toBool());
    return [=, &session, parent = dialog.parentWidget()] {
        QSettings().setValue("with_settings", beside->isChecked());
        if (!wait_for_runs(parent, session)) return;
        const std::shared_ptr<const Run> run = session.runner.shown()->run;
        attempt(parent, [&] {
            ask_and_write(parent, title, qt(run->scene().name) + ending, dialect(), writer(*run),
                          beside->isChecked() ? &run->settings() : nullptr);
        });
    };
}

}  // namespace

ExportPlan table_plan(OptionDialog& dialog, const QString& title, const QString& name, TableWriter write) {
    return {{}, [=, write = std::move(write), parent = dialog.parentWidget(), dialect = add_dialect(dialog)] {
                ask_and_write(parent, title, name, dialect(), write, nullptr);
            }};
}

void export_table(QWidget* parent, const QString& title, const QString& name, TableWriter write) {
    OptionDialog dialog(parent, title, ui("Export…"));
    const ExportPlan plan = table_plan(dialog, title, name, std::move(write));
    if (dialog.ask()) plan.write();
}

ExportChoice trajectory_export(Session& session) {
    return {"trajectory", ui("The trajectory, as a table"), [&session](OptionDialog& dialog) -> ExportPlan {
                auto* interval =
                    dialog.add("interval", ui("Time between rows (s)"), new QLineEdit(qt(brief(default_interval))));
                const auto times = [interval](double end) {
                    return RowTimes(end, number_for("interval", interval->text().toStdString(), "s"));
                };
                return {[times, &session] {
                            std::ignore = times(session.runner.is_current() ? session.runner.shown()->run->end() : 0);
                        },
                        run_table_writer(dialog, session, ui("Export the trajectory"), {},
                                         [times](const Run& run) -> TableWriter {
                                             return [&run, rows = times(run.end())](Dialect dialect, OutputFile& file,
                                                                                    const Progress& progress) {
                                                 write_trajectory(run, rows, dialect, file.sink(), progress);
                                             };
                                         })};
            }};
}

ExportChoice events_export(Session& session) {
    return {"events", ui("The events, as a table"), [&session](OptionDialog& dialog) -> ExportPlan {
                return {{},
                        run_table_writer(dialog, session, ui("Export the events"), "-events",
                                         [](const Run& run) -> TableWriter {
                                             return [&run](Dialect dialect, OutputFile& file, const Progress&) {
                                                 write_events(run, dialect, file);
                                             };
                                         })};
            }};
}

}  // namespace spinlab::window
