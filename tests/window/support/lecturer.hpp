#pragma once

#include "tests/window/support/user.hpp"

namespace spinlab::test {

/// Leaves projector mode again, which is the whole application's.
struct Lecturer : User {
    using User::User;
    Lecturer(const Lecturer&) = delete;
    Lecturer& operator=(const Lecturer&) = delete;
    ~Lecturer() { window.set_projector(false); }

    spinlab::window::StageView& stage() { return find<spinlab::window::StageView>(); }
    void lay_out() {
        session().runner.settle();
        for (int pass = 0; pass < 4; ++pass) QApplication::processEvents();
    }
    void use_projector() {
        window.set_projector(true);
        window.showNormal();
        spinlab::window::set_look({.projector = true});
        window.resize(1280, 720);
        lay_out();
    }
    void show(const Settings& settings, double t) {
        session().document.open(settings);
        lay_out();
        session().clock.set_time(t);
    }
};

}  // namespace spinlab::test
