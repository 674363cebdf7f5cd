#pragma once

#include "app/presenter/controls/sight.hpp"
#include "app/presenter/show.hpp"
#include "app/window/state/clock.hpp"

namespace spinlab::window {

/// The four pieces of the window's state. Widgets change them and listen to them, and never speak to each other.
///
/// Each piece follows those above it. It has connected to them before any widget has, so it is up to date first.
struct Session {
    explicit Session(const Settings& settings) : document(settings) {}

    /// What is on show now, of the run at hand or of another.
    [[nodiscard]] presenter::Show show(const SharedRun& run = nullptr) const {
        presenter::Show now(run ? run : runner.shown(), view.options());
        now.ghosts = runner.ghosts();
        now.panel = view.is_picture_alone() ? Panel::none : view.panel();
        if (!view.is_editing() && runner.is_current()) now.measured = document.measured();
        now.is_oblique = view.is_oblique();
        now.is_at_question = clock.is_at_question();
        return now;
    }
    /// The run on show, or null while it is concealed.
    [[nodiscard]] SharedRun results() const { return show().results(); }
    [[nodiscard]] std::optional<std::size_t> chosen_body() const { return show().chosen_body(); }

    /// Lets a hand change the settings and what is looked into.
    void handle(const std::function<void(presenter::Handled&)>& change) {
        presenter::Handled now{document.settings(), view.inspection()};
        change(now);
        ViewOptions options = view.options();
        options.inspection = std::move(now.inspection);
        view.set_options(options);
        document.change(now.settings);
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
