#pragma once

#include <filesystem>

#include "app/lessons/homework/task.hpp"
#include "app/lessons/recording/recording.hpp"
#include "app/lessons/view_options.hpp"
#include "scenes/grain.hpp"

namespace spinlab {

/// The newest, which is always the one that is written.
inline constexpr int lesson_format = 2;
inline constexpr std::size_t most_ghosts = 4;
inline constexpr std::size_t most_steps = 200;
inline constexpr std::size_t most_lesson_bytes = 64'000'000;

/// A question that the class answers before it sees the run.
struct Step {
    /// These two, and the choices, may hold a Quotation in braces.
    std::string question;
    std::string answer;
    /// They may be of another topic than the lesson's own.
    Settings settings;
    /// Shows the step before as a ghost, if that is of the same topic.
    bool compare = false;
    // Those that are not given stay as they are.
    std::optional<Panel> panel;
    std::optional<int> viewpoint;
    std::optional<bool> free_body;
    std::optional<bool> apart;
    /// It is never carried over from the step before.
    Inspection inspection;
    Task task;

    /// What a view becomes at this step.
    [[nodiscard]] ViewOptions applied_to(ViewOptions view) const;

    bool operator==(const Step&) const = default;
};

/// All that a lesson file holds. Its settings, ghosts and steps are possible ones. All but the steps are of one topic.
struct Lesson {
    explicit Lesson(Settings chosen) : settings(std::move(chosen)), view(settings.topic()) {}

    std::string title;
    Settings settings;
    ViewOptions view;
    Panel panel = Panel::none;
    double time = 0;
    /// With none, the camera frames the action.
    std::optional<Camera> camera;
    std::vector<Settings> ghosts;
    OwnClumps clumps;
    std::optional<Recording> recording;
    std::vector<Step> steps;
    /// The step at which it opens, from 0, with `settings` on show. Its answer is hidden if `view.concealed`.
    std::optional<std::size_t> step;

    bool operator==(const Lesson&) const = default;
};

/// These throw an InputError that names the file and the line.
[[nodiscard]] Lesson parse_lesson(std::string_view bytes, std::string_view file_name);
[[nodiscard]] Lesson read_lesson(const std::filesystem::path& path);

/// For the workbench: if a mechanism's parts keep it from running, the lesson is still read, with drafts.
[[nodiscard]] Lesson parse_unfinished_lesson(std::string_view bytes, std::string_view file_name);

[[nodiscard]] std::string lesson_text(const Lesson& lesson);
/// The bytes of a lesson file, changed only as far as is needed to hold this lesson. They have been read again, and do
/// hold it. Nothing, if they cannot be brought to that.
[[nodiscard]] std::optional<std::string> revised_lesson_text(std::string_view old_bytes, const Lesson& lesson);

/// As it is once all steps up to this one, counted from 0, have been shown in turn.
[[nodiscard]] ViewOptions view_at_step(const Lesson& lesson, std::size_t index);
/// The same lesson, but it opens at the question of this step, with settings that can be changed apart from the step's.
[[nodiscard]] Lesson opened_at(Lesson lesson, std::size_t step);

/// For students: it opens at its first question, and has no answers.
[[nodiscard]] Lesson without_answers(Lesson lesson);

/// What files call the topic's viewpoints. A topic that names none still has one.
[[nodiscard]] std::vector<std::string_view> viewpoint_names(const Topic& topic);

/// Whether a word on the command line is meant as a file rather than as a scene.
[[nodiscard]] bool names_a_lesson(std::string_view word);

}  // namespace spinlab
