#include "app/window/program.hpp"

#include <QApplication>
#include <QBuffer>
#include <QCommandLineParser>
#include <QScreen>
#include <QSettings>
#include <QTimer>
#include <iostream>

#include "app/files/output_file.hpp"
#include "app/files/system.hpp"
#include "app/lessons/typed/flags.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "app/window/menus.hpp"
#include "app/window/support/language.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::window {
namespace {

void parse(QCommandLineParser& parser) {
    parser.setApplicationDescription("A demonstrator of rolling, slipping and spinning.");
    parser.addPositionalArgument("SCENE", "A scene from `spinlab-cli list`, or a lesson file.",
                                 "[SCENE | FILE.spinlab]");
    const QList<QCommandLineOption> options{
        {"preset", "Start from a preset.", "NAME"},
        {"set", "Change a setting; may be repeated.", "NAME=VALUE"},
        {"duration", "How long to run.", "SECONDS"},
        {"at", "Start at this time.", "SECONDS"},
        {"panel", "Open plots, energy, momentum, map, theory or data.", "NAME"},
        {"viewpoint", "Look at the scene in another of its ways.", "NAME"},
        {"forces", "Show the forces."},
        {"apart", "Stand each body apart, with its forces and its equations."},
        {"workbench", "Open it in the workbench."},
        {"dark", "Use the dark theme."},
        {"projector", "Full screen, with large text and thick lines."},
        {"language", "Such as de. The system's unless given.", "CODE"},
        {"screenshot", "Save a picture of the whole window, and exit.", "FILE.png"}};
    parser.addOptions(options);
    parser.addHelpOption();
    parser.addVersionOption();
    if (!parser.parse(QApplication::arguments())) throw InputError(parser.errorText().toStdString() + " See --help");
    const QStringList words = QApplication::arguments();
    for (const QCommandLineOption& option : options) {
        const QString flag = "--" + option.names().constFirst();
        for (qsizetype i = 1; i < words.size() && !option.valueName().isEmpty(); ++i) {
            if (words[i - 1] == flag) require_value(flag.toStdString(), words[i].toStdString());
        }
    }
    if (parser.positionalArguments().size() > 1) throw InputError("give only one scene or lesson. See --help");
    parser.process(QApplication::arguments());
}

Lesson changed_by_flags(Lesson lesson, const QCommandLineParser& parser) {
    const auto text = [&](const char* flag) { return parser.value(flag).toStdString(); };
    Settings& settings = lesson.settings;
    // The flags change the first step for now, and leave it as it is in the lesson.
    if (!lesson.steps.empty() && !lesson.step &&
        (parser.isSet("set") || parser.isSet("preset") || parser.isSet("duration")))
        lesson = opened_at(lesson, 0);
    const Topic& topic = settings.topic();
    if (parser.isSet("preset"))
        settings = topic.settings_for(named(text("preset"), topic.presets, i18n("there is no preset")));
    for (const QString& assignment : parser.values("set")) assign_all(settings, std::array{assignment.toStdString()});
    if (parser.isSet("duration")) settings.duration = number_for("duration", text("duration"), "s");
    require_possible(settings);
    if (parser.isSet("at")) lesson.time = number_for("--at", text("at"), "s");
    if (lesson.time < 0) throw InputError(i18n("--at must be 0 s or more"));
    if (parser.isSet("panel"))
        lesson.panel = static_cast<Panel>(index_of_name(text("panel"), panel_names, i18n("there is no panel")));
    if (parser.isSet("viewpoint"))
        lesson.view.viewpoint = static_cast<int>(
            index_of_name(text("viewpoint"), names_of(topic.viewpoints), i18n("there is no viewpoint")));
    if (parser.isSet("forces")) lesson.view.free_body = true;
    if (parser.isSet("apart")) lesson.view.apart = true;
    if (parser.isSet("workbench") && !workbench::can_be_edited(topic))
        throw InputError(i18n("%1 is not a planar mechanism, so the workbench cannot open it", {topic.name}));
    return lesson;
}

/// Qt has fallen back on drawing into memory, though nobody has asked for that.
bool lacks_display() {
    return QApplication::platformName() == "offscreen" && qEnvironmentVariable("QT_QPA_PLATFORM").contains(';');
}

/// What the command line asks for.
struct Opening {
    Lesson shown = Lesson(Settings(catalogue().front()));
    std::optional<LessonSource> file;
    /// This is what the file holds, before the flags have changed it.
    std::optional<Lesson> lesson;
    /// Why the lesson that is named cannot be opened.
    QString fault;
};

Opening opening_from(const QCommandLineParser& parser) {
    Opening opening;
    const QString word = parser.positionalArguments().value(0, qt(catalogue().front().name));
    if (!names_a_lesson(word.toStdString())) {
        opening.shown = changed_by_flags(Lesson(Settings(topic_named(word.toStdString()))), parser);
        return opening;
    }
    try {
        opening.file = read_lesson_source(word);
        opening.lesson = lesson_in(*opening.file);
        // Nobody is there to mend a mechanism that cannot run.
        if ((parser.isSet("screenshot") || lacks_display()) && !parser.isSet("workbench"))
            std::ignore = parse_lesson(opening.file->text, word.toStdString());
    } catch (const InputError& error) {
        if (parser.isSet("screenshot") || lacks_display()) throw;
        // Whoever starts it from the desktop does not see standard error.
        std::cerr << "spinlab: " << error.what() << '\n';
        return {.fault = qt(error.what())};
    }
    if (parser.isSet("screenshot") && same_file(word.toStdString(), parser.value("screenshot").toStdString()))
        throw InputError(i18n("the screenshot would overwrite the lesson"));
    opening.shown = changed_by_flags(*opening.lesson, parser);
    return opening;
}

int start() {
    QCommandLineParser parser;
    parse(parser);
    const QLocale system = QLocale::system();
    install_language(parser.isSet("language") ? QLocale(parser.value("language"))
                                              : preferred_locale(system, system.uiLanguages()));
    Opening opening = opening_from(parser);
    if (!parser.isSet("screenshot") && lacks_display()) {
        throw std::runtime_error(
            i18n("there is no display to open the window on. Without one, use --screenshot or spinlab-cli"));
    }

    const bool system_is_dark = QApplication::palette().window().color().lightness() < 100;
    set_look({parser.isSet("dark") || QSettings().value("dark", system_is_dark).toBool(), parser.isSet("projector")});
    MainWindow window(opening.shown.settings);
    if (opening.file)
        window.files().open(*opening.file, *opening.lesson, opening.shown);
    else
        window.lecture().open(opening.shown, {}, opening.shown);
    // From here on only the window holds the lesson, so that its scene can be dropped.
    opening = {.fault = opening.fault};
    if (parser.isSet("workbench")) open_workbench(window);
    if (parser.isSet("screenshot")) {
        window.show();
        QBuffer png;
        window.screenshot().save(&png, "PNG");
        write_whole_file(parser.value("screenshot").toStdString(), png.data().toStdString());
        return 0;
    }
    // On a small screen the title bar would push the time slider out of sight. Its size is not known yet.
    constexpr QSize frame_room(16, 48);
    window.resize(window.size().boundedTo(window.screen()->availableSize() - frame_room));
    if (look().projector) window.set_projector(true);
    window.show();
    QTimer::singleShot(0, &window, [&] {
        if (!opening.fault.isEmpty()) show_problem(&window, opening.fault);
        window.files().offer_rescue();
    });
    return QApplication::exec();
}

}  // namespace

int run_program(int argc, char** argv, const char* version) {
    system::prepare_process();
    view3d::Renderer::prepare();
    // Qt aborts if the platform that the user's environment names has no display, unless it has one to fall back on.
    if (const QByteArray platform = qgetenv("QT_QPA_PLATFORM"); !platform.isEmpty() && !platform.contains("offscreen"))
        qputenv("QT_QPA_PLATFORM", platform + ";offscreen");
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("spinlab");
    QApplication::setApplicationName("spinlab");
    QApplication::setApplicationVersion(version);
    try {
        return start();
    } catch (const std::exception& error) {
        std::cerr << "spinlab: " << error.what() << '\n';
        if (system::messages_are_lost()) show_problem(nullptr, error.what());
        return dynamic_cast<const InputError*>(&error) ? 2 : 1;
    }
}

}  // namespace spinlab::window
