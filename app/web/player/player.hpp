#pragma once

#include "app/web/player/figure_view.hpp"
#include "app/web/player/panels.hpp"

namespace spinlab::web {

/// Plays a lesson for a page: it takes commands, and tells what has to be painted anew.
class Player {
public:
    explicit Player(Lesson lesson) : visit_(std::move(lesson)) {}

    /// All the commands are carried out before any run is found.
    [[nodiscard]] Json answer(const Json& commands);
    /// Of the last answer.
    [[nodiscard]] const Bulk& bulk() const { return bulk_; }

private:
    /// What all depends on that does not change with the time.
    struct Showing {
        std::vector<presenter::SharedRun> runs;
        ViewOptions view;
        Panel panel;
        int axis;
        bool is_at_question;
        bool is_held;

        bool operator==(const Showing&) const = default;
    };

    void obey(const Json& command);
    void keep_time(const std::string& verb, const Json& command);
    void resize(const Json& command);
    [[nodiscard]] presenter::SharedRun run_of(const Settings& settings);
    [[nodiscard]] Json trajectory(bool has_semicolons);
    void tell_of_run(const presenter::Show& show, const Showing& now, Json& reply);

    Visit visit_;
    /// The runs of the last answer, and any that have been found since.
    std::vector<presenter::SharedRun> known_;
    /// For values of the step before.
    presenter::RunOf other_runs_ = presenter::remembering_runs();
    std::optional<Showing> showing_;
    FigureView figure_;
    Panels panels_;
    Vector2 timeline_size_{300, 44};
    double panel_width_ = 300;
    bool is_resized_ = false;
    Bulk bulk_;
};

}  // namespace spinlab::web
