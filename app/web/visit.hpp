#pragma once

#include "app/presenter/controls/sight.hpp"
#include "app/presenter/show.hpp"
#include "app/presenter/steps.hpp"

namespace spinlab::web {

/// Names of settings with their values as text, as a link holds them.
using Assignments = std::vector<std::pair<std::string, std::string>>;

/// Throws an InputError with the reason why they are refused. It names no line, since a visitor has no file.
void require_playable(const Settings& settings);

/// All that a visitor of a page can change. It needs no run, so it can be restored after one has been given up.
struct Visit {
    enum class Verdict : std::uint8_t { none, right, wrong };

    /// Its lesson must have nothing that stays on the desktop.
    explicit Visit(Lesson opened);

    [[nodiscard]] presenter::Progression progression() const;
    /// Of this run of the settings.
    [[nodiscard]] presenter::Show show(presenter::SharedRun run) const;
    /// What the link says of these settings: how they differ from those of the step, or of the lesson.
    [[nodiscard]] Assignments changes_in(const Settings& changed) const;
    /// The reverse. Throws an InputError that names what is wrong.
    [[nodiscard]] Settings settings_with(const Assignments& changes) const;

    /// Lets a hand change the settings and what is looked into.
    void handle(const std::function<void(presenter::Handled&)>& change);
    /// Goes back to the step's question, with the values of this variant. With 0 they are the lesson's own.
    void choose_variant(std::size_t number);
    /// Until a student has committed, the settings are those of her problem.
    void keep_to_problem();
    /// Takes the number of a choice, or a value with or without its unit, and lets the run play.
    void commit(const std::string& typed, const presenter::RunOf& run_of);
    void make(presenter::Progression::Move move);
    void show_step(std::size_t index, bool concealed);
    /// Starts afresh with other settings of the same scene.
    void open(const Settings& next);
    /// At the `end` of the run it stops, and the results appear.
    void go_to(double t, double end);

    Lesson lesson;
    std::size_t step = 0;
    Settings settings;
    std::vector<Settings> ghosts;
    ViewOptions view;
    Panel panel = Panel::none;
    /// The step's panel, which opens with the answer.
    Panel waiting_panel = Panel::none;
    /// Of the Momentum panel, or below 0 until one is chosen.
    int axis = -1;
    std::optional<Camera> camera;
    bool is_explained = false;
    /// It may lie beyond the end of the run.
    double time = 0;
    bool is_playing = false;
    std::size_t variant = 0;
    /// What the student has committed to at this step, as markup.
    std::string guess;
    Verdict verdict = Verdict::none;

private:
    [[nodiscard]] const Settings& given_settings() const {
        return lesson.steps.empty() ? lesson.settings : lesson.steps[step].settings;
    }
    void explain();

    std::vector<Step> own_steps_;
};

}  // namespace spinlab::web
