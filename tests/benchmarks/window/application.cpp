#include "tests/benchmarks/window/application.hpp"

#include <QApplication>

#include "app/window/support/look.hpp"
#include "app/window/view3d/renderer.hpp"

namespace spinlab::bench {

void need_application() {
    if (QApplication::instance()) return;
    static int count = 1;
    static std::string name = "spinlab-bench";
    static char* words = name.data();
    view3d::Renderer::prepare();
    // It lasts until the program ends, which is too late for Qt to tidy up.
    new QApplication(count, &words);
    window::set_look({});
}

}  // namespace spinlab::bench
