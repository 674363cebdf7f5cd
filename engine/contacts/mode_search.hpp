#pragma once

// Finding a consistent mode.
//
// Slips along lines make the contact problem piecewise linear, so the stiff limit proposes a mode, and an exact solve
// tests it. Near a tie the proposal may be a pivot or two off, and the test says which. A slip in a plane is not
// linear, but the scenes that have one have only a few contacts. All their modes are tried.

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
    /// The change that the last failure calls for.
    std::optional<ModeChange> cure;
};

/// Of the consistent modes, the one that holds most, and then the one that holds with most to spare.
[[nodiscard]] std::optional<Mode> consistent_mode(const ContactProblem<Small>& problem,
                                                  const Exclusions<Small>& exclusions = {});

/// If there is none, the last solve is of the first proposal.
[[nodiscard]] std::optional<BasicMode<Large>> consistent_mode(const ContactProblem<Large>& problem,
                                                              const Exclusions<Large>& exclusions = {});
/// The same from the proposals for a slightly different problem.
[[nodiscard]] std::optional<BasicMode<Large>> consistent_mode_near(const ContactProblem<Large>& near,
                                                                   const ContactProblem<Large>& problem,
                                                                   const Exclusions<Large>& exclusions = {});

}  // namespace spinlab
