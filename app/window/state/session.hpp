#pragma once

#include "app/window/state/clock.hpp"

namespace spinlab::window {

/// The four pieces of the window's state. Widgets change them and listen to them, and never speak to each other.
///
/// Each piece follows those above it. It has connected to them before any widget has, so it is up to date first.
struct Session {
    explicit Session(const Settings& settings) : document(settings) {}

    Document document;
    ViewState view{document};
    Runner runner{document, view};
    Clock clock{document, view, runner};
};

}  // namespace spinlab::window
