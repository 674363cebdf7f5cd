#pragma once

#include "scenes/mechanisms/description/mechanism.hpp"
#include "scenes/run.hpp"
#include "tests/support/soak.hpp"

namespace spinlab::test {

struct PlaygroundFile {
    std::string name;
    Mechanism mechanism;
};

/// All of tests/data/playground, by name.
[[nodiscard]] const std::vector<PlaygroundFile>& playground_files();

/// A lesson file that holds just this mechanism.
[[nodiscard]] std::string mechanism_file_text(const Mechanism& mechanism);
[[nodiscard]] Settings settings_of_mechanism(const Mechanism& mechanism);

[[nodiscard]] bool has_approximate_stretch(const Run& run);
/// An early stop, an energy sum that changes by more than 1e-8 of its largest term, or heat that falls by as much.
/// Empty if the run has none of these.
[[nodiscard]] std::string playground_fault(const Run& run);

/// After this many seeds, each file has been run in each restatement that applies to it, and the cases repeat.
[[nodiscard]] std::int64_t playground_case_count();

/// One run for each seed from `first` up to, but without, `last`. The endings count the exact and the approximate runs
/// of each restatement.
[[nodiscard]] SoakReport soak_playground(std::int64_t first, std::int64_t last);

/// The lesson file that such a seed stands for.
[[nodiscard]] std::string playground_case_text(std::int64_t seed);

}  // namespace spinlab::test
