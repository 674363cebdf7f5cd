#include <QApplication>
#include <QBuffer>
#include <QCommandLineParser>
#include <QScreen>
#include <QSettings>
#include <iostream>

#include "app/core/input_error.hpp"
#include "app/core/output_file.hpp"
#include "app/core/system.hpp"
#include "app/core/typed_settings.hpp"
#include "app/core/typed_text.hpp"
#include "app/window/main_window.hpp"
#include "app/window/support/language.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

void parse(QCommandLineParser& parser) {
    parser.setApplicationDescription("A demonstrator of rolling, slipping and spinning.");
    parser.addPositionalArgument("SCENE", "A scene from `spinlab-cli list`, or a lesson file.",
                                 "[SCENE | FILE.spinlab]");
    parser.addOptions({{"preset", "Start from a preset.", "NAME"},
                       {"set", "Change a setting; may be repeated.", "NAME=VALUE"},
                       {"duration", "How long to run.", "SECONDS"},
                       {"at", "Start at this time.", "SECONDS"},
                       {"panel", "Open plots, energy, map, theory or data.", "NAME"},
                       {"viewpoint", "Look at the scene in another of its ways.", "NAME"},
                       {"forces", "Show the free-body arrows."},
                       {"dark", "Use the dark theme."},
                       {"projector", "Full screen, with large text and thick lines."},
                       {"language", "Such as de. The system's unless given.", "CODE"},
                       {"screenshot", "Save a picture of the whole window, and exit.", "FILE.png"}});
    parser.addHelpOption();
    parser.addVersionOption();
    if (!parser.parse(QApplication::arguments())) throw InputError(parser.errorText().toStdString() + " See --help");
    if (parser.positionalArguments().size() > 1) throw InputError("give only one scene or lesson. See --help");
    parser.process(QApplication::arguments());
}

/// What is named, changed as the flags say.
Lesson lesson_from(const QCommandLineParser& parser) {
    const auto text = [&](const char* flag) { return parser.value(flag).toStdString(); };
    const std::string word = parser.positionalArguments().value(0, qt(catalogue().front().name)).toStdString();
    Lesson lesson = names_a_lesson(word) ? read_lesson(word) : Lesson(Settings(scene_named(word)));
    Settings& settings = lesson.settings;
    const Scene& scene = settings.scene();
    // The flags change the first step for now, and leave it as it is in the lesson.
    if (!lesson.steps.empty() && !lesson.step &&
        (parser.isSet("set") || parser.isSet("preset") || parser.isSet("duration"))) {
        settings = lesson.steps.front().settings;
        lesson.step = 0;
        lesson.view.concealed = true;
    }
    if (parser.isSet("preset"))
        settings = scene.settings_for(named(text("preset"), scene.presets, i18n("there is no preset")));
    for (const QString& assignment : parser.values("set")) assign_all(settings, std::array{assignment.toStdString()});
    if (parser.isSet("duration")) settings.duration = number_for("duration", text("duration"), "s");
    require_possible(settings);
    if (parser.isSet("at")) lesson.time = number_for("--at", text("at"), "s");
    if (lesson.time < 0) throw InputError(i18n("--at must be 0 s or more"));
    if (parser.isSet("panel"))
        lesson.panel = static_cast<Panel>(index_of_name(text("panel"), panel_names, i18n("there is no panel")));
    if (parser.isSet("viewpoint"))
        lesson.view.viewpoint = static_cast<int>(
            index_of_name(text("viewpoint"), names_of(scene.viewpoints), i18n("there is no viewpoint")));
    if (parser.isSet("forces")) lesson.view.free_body = true;
    return lesson;
}

int start() {
    QCommandLineParser parser;
    parse(parser);
    install_language(parser.isSet("language") ? QLocale(parser.value("language")) : QLocale::system());
    const Lesson lesson = lesson_from(parser);
    const QString first = parser.positionalArguments().value(0);
    const QString path = names_a_lesson(first.toStdString()) ? first : QString();
    const std::string picture = parser.value("screenshot").toStdString();
    if (!path.isEmpty() && same_file(path.toStdString(), picture))
        throw InputError(i18n("the screenshot would overwrite the lesson"));

    const bool system_is_dark = QApplication::palette().window().color().lightness() < 100;
    set_look({parser.isSet("dark") || QSettings().value("dark", system_is_dark).toBool(), parser.isSet("projector")});
    MainWindow window(lesson.settings);
    window.lecture().open(lesson, path);
    if (!parser.isSet("screenshot")) {
        // On a small screen the title bar would push the time slider out of sight. Its size is not known yet.
        constexpr QSize frame_room(16, 48);
        window.resize(window.size().boundedTo(window.screen()->availableSize() - frame_room));
        if (look().projector) window.set_projector(true);
    }
    window.show();
    if (!parser.isSet("screenshot")) return QApplication::exec();
    QBuffer png;
    window.screenshot().save(&png, "PNG");
    write_whole_file(picture, png.data().toStdString());
    return 0;
}

}  // namespace
}  // namespace spinlab::window

int main(int argc, char** argv) {
    spinlab::system::handle_signals();
    spinlab::view3d::Renderer::prepare();
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("spinlab");
    QApplication::setApplicationName("spinlab");
    QApplication::setApplicationVersion(SPINLAB_VERSION);
    try {
        return spinlab::window::start();
    } catch (const std::exception& error) {
        std::cerr << "spinlab: " << error.what() << '\n';
        return dynamic_cast<const spinlab::InputError*>(&error) ? 2 : 1;
    }
}
