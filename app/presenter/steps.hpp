#pragma once

// The rules of a lesson, which are the same in every front end.

#include "app/lessons/lesson.hpp"

namespace spinlab::presenter {

/// A step's results appear at the end of `play`. Its answer and its panel wait for `explain`.
enum class Phase : std::uint8_t { ask, play, explain };

/// How far a lesson has come, and what its two buttons do from there.
struct Progression {
    enum class Move : std::uint8_t { none, play, explain, ask_next, ask_again, answer_before };

    [[nodiscard]] Phase phase() const;
    [[nodiscard]] Move forward() const;
    [[nodiscard]] Move back() const;
    [[nodiscard]] std::string forward_label() const;
    /// The step's own, or one for a run that is concealed, or none.
    [[nodiscard]] std::string question() const;
    /// Once it is explained, and only for the step's own settings.
    [[nodiscard]] std::string answer(const Settings& on_show) const;
    [[nodiscard]] bool withholds_answer(const Settings& on_show) const;

    /// None while the lesson's steps are not on show.
    std::span<const Step> steps;
    std::size_t index = 0;
    bool is_concealed = false;
    bool is_explained = false;
    /// The run plays, or has left its start.
    bool has_begun = false;
    bool can_play = true;
};

/// The ghosts that a step starts with.
[[nodiscard]] std::vector<Settings> ghosts_at_step(std::span<const Step> steps, std::size_t index);
/// As many as may be shown, each once. The later ones are the newer.
[[nodiscard]] std::vector<Settings> newest_ghosts(const std::vector<Settings>& ghosts);
/// The preset that has just these settings, or null.
[[nodiscard]] const Preset* preset_with(const Settings& settings);

}  // namespace spinlab::presenter
