#pragma once

// The rules of a lesson, which are the same in every front end.

#include "app/presenter/quoter.hpp"

namespace spinlab::presenter {

/// A step's results appear at the end of `play`. Its answer and its panel wait for `explain`.
enum class Phase : std::uint8_t { ask, play, explain };

/// What a lesson says at present, with the values of the settings on show.
struct StepText {
    /// The step's own, or one for a run that is concealed, or none.
    std::string question;
    /// Each starts with its letter.
    std::vector<std::string> choices;
    /// Once it is explained. One without values is only for the step's own settings.
    std::string answer;
    /// Says that the answer is for other settings than those on show.
    std::string caution;
};

/// How far a lesson has come, and what its two buttons do from there.
struct Progression {
    enum class Move : std::uint8_t { none, play, explain, ask_next, ask_again, answer_before };

    [[nodiscard]] Phase phase() const;
    [[nodiscard]] Move forward() const;
    [[nodiscard]] Move back() const;
    [[nodiscard]] std::string forward_label() const;
    [[nodiscard]] StepText text(const Settings& on_show, const RunOf& run_of) const;

    /// None while the lesson's steps are not on show.
    std::span<const Step> steps;
    std::size_t index = 0;
    bool is_concealed = false;
    bool is_explained = false;
    /// The run plays, or has left its start.
    bool has_begun = false;
    bool can_play = true;
    /// A student has yet to commit to an answer.
    bool awaits_guess = false;
};

/// Such as "B) It stays the same", for the choice with this index.
[[nodiscard]] std::string lettered(std::size_t index, const std::string& choice);
/// The ghosts that a step starts with.
[[nodiscard]] std::vector<Settings> ghosts_at_step(std::span<const Step> steps, std::size_t index);
/// As many as may be shown, each once. The later ones are the newer.
[[nodiscard]] std::vector<Settings> newest_ghosts(const std::vector<Settings>& ghosts);
/// The preset that has just these settings, or null.
[[nodiscard]] const Preset* preset_with(const Settings& settings);

}  // namespace spinlab::presenter
