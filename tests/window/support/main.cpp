#include <gtest/gtest.h>

#include <QApplication>

#include "app/window/support/language.hpp"
#include "app/window/support/look.hpp"
#include "app/window/view3d/renderer.hpp"
#include "tests/support/files.hpp"

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    // The tests, and the programs that they start, leave the user's preferences alone.
    const spinlab::test::TemporaryFolder preferences;
    qputenv("XDG_CONFIG_HOME", preferences.path().c_str());
    qputenv("XDG_DATA_HOME", preferences.path().c_str());
    qputenv("LC_ALL", "C.UTF-8");
    spinlab::view3d::Renderer::prepare();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("spinlab");
    QApplication::setApplicationName("spinlab");
    // The scenes' words are made once, so another language takes a process of its own.
    if (const QString language = qEnvironmentVariable("SPINLAB_TEST_LANGUAGE"); !language.isEmpty())
        spinlab::window::install_language(QLocale(language));
    spinlab::window::set_look({});
    return RUN_ALL_TESTS();
}
