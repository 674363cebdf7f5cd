#pragma once

// Two ways to find a consistent mode. Enumeration solves every combination, and takes the one that holds most, and then
// the one that holds with most to spare. That lets the most overloaded contact slip. But twelve rough contacts have 17
// million combinations. So pivoting starts with everything holding, changes what breaks a law of contact until nothing
// does, and then holds whatever else it can.

#include <span>

#include "engine/contacts/contact_problem.hpp"

namespace spinlab {

/// Consistent modes that should not be taken.
template <typename Size>
struct Exclusions {
    /// The mode that has just failed. It is taken again only if no other will do.
    const BasicMode<Size>* left = nullptr;
    /// Modes that failed as soon as they were entered.
    std::span<const BasicMode<Size>> barred;
};

template <typename Size>
[[nodiscard]] std::optional<BasicMode<Size>> enumerated_mode(const ContactProblem<Size>& problem,
                                                             const Exclusions<Size>& exclusions = {});
[[nodiscard]] std::optional<BasicMode<Large>> pivoted_mode(const ContactProblem<Large>& problem,
                                                           const Exclusions<Large>& exclusions = {});

/// How many modes there are to choose from.
[[nodiscard]] double mode_count(const ContactProblem<Large>& problem);

/// By enumeration where that is quick or where pivoting might end at another motion, and otherwise by pivoting.
[[nodiscard]] std::optional<BasicMode<Large>> consistent_mode(const ContactProblem<Large>& problem,
                                                              const Exclusions<Large>& exclusions = {});
[[nodiscard]] inline std::optional<Mode> consistent_mode(const ContactProblem<Small>& problem,
                                                         const Exclusions<Small>& exclusions = {}) {
    return enumerated_mode(problem, exclusions);
}

}  // namespace spinlab
