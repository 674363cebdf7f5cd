#pragma once

#include "app/window/state/clock.hpp"

namespace spinlab::window {

/// The four pieces of the window's state. Widgets change them and listen to them, and never speak to each other.
///
/// Each piece follows those above it. It has connected to them before any widget has, so it is up to date first.
struct Session {
    explicit Session(const Settings& settings) : document(settings) {}

    /// Its place among the bodies of the run on show.
    [[nodiscard]] std::optional<std::size_t> chosen_body() const {
        const std::vector<RigidBody>& bodies = runner.shown()->samples.front().bodies;
        const auto found = std::ranges::find(bodies, view.inspection().body, &RigidBody::name);
        if (found == bodies.end() || found->name.empty()) return std::nullopt;
        return found - bodies.begin();
    }
    /// With none, or one beyond the last, no body is chosen.
    void choose_body(std::optional<std::size_t> index) {
        const std::vector<RigidBody>& bodies = runner.shown()->samples.front().bodies;
        view.inspect(&Inspection::body, index && *index < bodies.size() ? bodies[*index].name : "");
    }

    Document document;
    ViewState view{document};
    Runner runner{document, view};
    Clock clock{document, view, runner};
};

}  // namespace spinlab::window
