#pragma once

#include "app/presenter/quoter.hpp"

namespace spinlab::presenter {

inline constexpr std::size_t most_variants = 1000;

/// A lesson's steps with other values for each student. A variant depends only on the steps and its number.
class Variants {
public:
    explicit Variants(std::vector<Step> steps);

    /// Counted from 1. Throws an InputError that names a step for which no values can be set.
    [[nodiscard]] std::vector<Step> steps(std::size_t number);
    /// It still has the runs that were last tried.
    [[nodiscard]] const RunOf& run_of() const { return run_of_; }
    /// For the teacher, of the variants so far: what was passed over or seems misspelt, and from where they repeat.
    [[nodiscard]] std::vector<std::string> remarks() const;

private:
    /// The points of one step's grid, in the order in which they are handed out.
    struct Deck {
        std::vector<SweepAxis> axes;
        std::int64_t size = 1;
        std::int64_t stride = 1;
        std::int64_t tried = 0;
        std::int64_t failures_in_a_row = 0;
        std::vector<Settings> usable;
        /// The first values that were passed over, and why.
        std::string first_failure;
    };

    /// Until it has this many usable points, or no more.
    void deal(std::size_t step, std::size_t count);
    /// Why these settings cannot be set as a problem, or nothing.
    [[nodiscard]] std::string objection_to(std::size_t step, const Settings& settings) const;

    std::vector<Step> steps_;
    std::vector<Deck> decks_;
    RunOf run_of_ = remembering_runs();
    /// How many variants differ, if more have been asked for.
    std::size_t period_ = 0;
};

[[nodiscard]] bool has_variants(std::span<const Step> steps);

}  // namespace spinlab::presenter
