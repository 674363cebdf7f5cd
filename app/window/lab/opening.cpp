#include "app/window/lab/opening.hpp"

#include <QComboBox>
#include <QFileInfo>

#include "app/lab/models/proposals.hpp"
#include "app/lessons/recording/readings.hpp"
#include "app/window/controls/option_dialog.hpp"
#include "app/window/lab/keeping.hpp"
#include "app/window/lab/laying.hpp"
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

/// False if the user gives up.
bool choose_sheet(QWidget* parent, const QString& path, ReadOptions& options) {
    std::vector<std::string> sheets;
    if (!attempt_long(parent, ui("Reading the file"), [&](const Progress&) { sheets = sheets_of(path.toStdString()); }))
        return false;
    if (sheets.size() < 2) return true;
    OptionDialog dialog(parent, ui("This file has several sheets"), ui("Open"));
    auto* choice = dialog.add("sheet", ui("Sheet"), new QComboBox);
    for (const std::string& name : sheets) choice->addItem(qt(name).left(100));
    if (!dialog.ask()) return false;
    options.sheet = sheets.at(choice->currentIndex());
    return true;
}

}  // namespace

void open_recording(QWidget* parent, Session& session, const QString& path) {
    const Settings settings = session.document.settings();
    ReadOptions options;
    if (!choose_sheet(parent, path, options)) return;
    std::optional<Recording> recording;
    const LabModel* other_model = nullptr;
    while (!recording) {
        std::optional<AmbiguousTable> doubt;
        const bool read = attempt_long(parent, ui("Reading the file"), [&](const Progress& progress) {
            try {
                auto table = std::make_shared<const Table>(read_table(path.toStdString(), options));
                progress(1);
                recording = proposed_recording(QFileInfo(path).fileName().toStdString(), std::move(table), 0, settings);
                require_forward(*recording);
                const bool suits = !recording->matches.empty() || place_or_angle(*recording, settings.scene());
                const auto models = suits ? std::vector<const LabModel*>() : models_for(*recording);
                if (!models.empty()) other_model = models.front();
            } catch (const AmbiguousTable& error) {
                doubt = error;
            }
        });
        if (!read || (doubt && !settle_doubt(parent, *doubt, options))) return;
    }
    // A scene that has none of the measured quantities could show nothing of them.
    const SharedTopic topic = other_model ? topic_for(session.document, *other_model) : settings.topic().shared();
    const Arrival arrival = ask_about_arrival(parent, session.document, *topic, *recording);
    if (arrival == Arrival::cancelled) return;
    attempt(parent, [&] {
        if (arrival == Arrival::joins) return add_trial(session, *topic, *recording);
        other_model ? take_model(session, *other_model, *recording) : start_recording(session, *recording);
    });
}

void ask_for_recording(QWidget* parent, Session& session) {
    const QString path =
        ask_open_path(parent, ui("Open a recording"),
                      ui("Recordings (*.csv *.txt *.tsv *.xlsx *.xls *.zip)") + ";;" + ui("All files (*)"));
    if (!path.isEmpty()) open_recording(parent, session, path);
}

}  // namespace spinlab::window
