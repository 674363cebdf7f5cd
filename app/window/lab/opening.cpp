#include "app/window/lab/opening.hpp"

#include <QComboBox>
#include <QFileInfo>

#include "app/window/controls/option_dialog.hpp"
#include "app/window/support/file_dialogs.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

bool settle_doubt(QWidget* parent, const AmbiguousTable& doubt, ReadOptions& options) {
    OptionDialog dialog(parent, ui("This file can be read in two ways"), ui("Open"));
    auto* choice = dialog.add("reading", ui("It has"), new QComboBox);
    dialog.add("doubt", {}, plain_label(qt(doubt.doubt())));
    const bool decimal = doubt.choice() == AmbiguousTable::Choice::decimal;
    choice->addItems(decimal ? QStringList{ui("decimal points, as in 0.25"), ui("decimal commas, as in 0,25")}
                             : QStringList{ui("tabs between columns"), ui("semicolons between columns"),
                                           ui("commas between columns"), ui("spaces between columns"),
                                           ui("only one column")});
    if (!dialog.ask()) return false;
    if (decimal)
        options.decimal = static_cast<DecimalSign>(choice->currentIndex());
    else
        options.separator = static_cast<Separator>(choice->currentIndex());
    return true;
}

}  // namespace

void open_recording(QWidget* parent, Session& session, const QString& path) {
    const Settings settings = session.document.settings();
    ReadOptions options;
    std::optional<Recording> recording;
    while (!recording) {
        std::optional<AmbiguousTable> doubt;
        const bool read = attempt_long(parent, ui("Reading the file"), [&](const Progress& progress) {
            try {
                auto table = std::make_shared<const Table>(read_table(path.toStdString(), options));
                progress(1);
                recording = proposed_recording(QFileInfo(path).fileName().toStdString(), std::move(table), 0, settings);
            } catch (const AmbiguousTable& error) {
                doubt = error;
            }
        });
        if (!read || (doubt && !settle_doubt(parent, *doubt, options))) return;
    }
    if (!attempt(parent, [&] { session.document.set_recording(recording); })) return;
    Settings long_enough = session.document.settings();
    const double span = (recording->stretch.high - recording->time_zero) * size_of_unit(recording->time_unit);
    long_enough.duration = std::clamp(span, long_enough.duration, duration_limits.high);
    session.document.change(long_enough);
    ViewOptions view = session.view.options();
    std::vector<std::string> matched;
    for (const Match& match : recording->matches) {
        const auto own = std::ranges::find(settings.scene().columns, match.column, &Column::name);
        if (own != settings.scene().columns.end()) matched.emplace_back(own->name);
    }
    if (!matched.empty()) view.plotted = matched;
    session.view.set_options(view);
    session.view.set_panel(Panel::data);
}

void ask_for_recording(QWidget* parent, Session& session) {
    const QString path =
        ask_open_path(parent, ui("Open a recording"), ui("Tables (*.csv *.txt *.tsv)") + ";;" + ui("All files (*)"));
    if (!path.isEmpty()) open_recording(parent, session, path);
}

}  // namespace spinlab::window
