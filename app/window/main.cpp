#include <QApplication>
#include <QBuffer>
#include <QCommandLineParser>
#include <iostream>

#include "app/core/input_error.hpp"
#include "app/core/output_file.hpp"
#include "app/core/system.hpp"
#include "app/core/typed_settings.hpp"
#include "app/core/typed_text.hpp"
#include "app/window/main_window.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

void parse(QCommandLineParser& parser) {
    parser.setApplicationDescription("A demonstrator of rolling, slipping and spinning.");
    parser.addPositionalArgument("SCENE", "A scene from `spinlab-cli list`.", "[SCENE]");
    parser.addOptions({{"preset", "Start from a preset.", "NAME"},
                       {"set", "Change a setting; may be repeated.", "NAME=VALUE"},
                       {"duration", "How long to run.", "SECONDS"},
                       {"at", "Start at this time.", "SECONDS"},
                       {"screenshot", "Save a picture of the whole window, and exit.", "FILE.png"}});
    parser.addHelpOption();
    parser.addVersionOption();
    if (!parser.parse(QApplication::arguments())) throw InputError(parser.errorText().toStdString() + " See --help");
    if (parser.positionalArguments().size() > 1) throw InputError("give only one scene. See --help");
    parser.process(QApplication::arguments());
}

int start() {
    QCommandLineParser parser;
    parse(parser);
    const auto text = [&](const char* flag) { return parser.value(flag).toStdString(); };
    const QStringList named_scene = parser.positionalArguments();
    Settings settings(named_scene.isEmpty() ? catalogue().front() : scene_named(named_scene.front().toStdString()));
    const Scene& scene = settings.scene();
    if (parser.isSet("preset"))
        settings = scene.settings_for(named(text("preset"), scene.presets, "there is no preset"));
    for (const QString& assignment : parser.values("set")) assign_all(settings, std::array{assignment.toStdString()});
    if (parser.isSet("duration")) settings.duration = number_for("duration", text("duration"), "s");
    require_possible(settings);
    const double at = parser.isSet("at") ? number_for("--at", text("at"), "s") : 0;
    if (at < 0) throw InputError("--at must be 0 s or more");

    set_look({});
    MainWindow window(settings);
    window.session().set_time(at);
    window.show();
    if (!parser.isSet("screenshot")) return QApplication::exec();
    QBuffer png;
    window.screenshot().save(&png, "PNG");
    write_whole_file(text("screenshot"), png.data().toStdString());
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
