#pragma once

// Other ways to state a mechanism, none of which changes what happens in it.

#include <functional>
#include <span>

#include "tests/support/similarity.hpp"

namespace spinlab::test {

struct Restatement {
    std::string_view name;
    /// Where and when the restated mechanism does what the stated one does.
    Similarity similarity;
    /// What changes besides. It gives nothing for a mechanism that cannot be restated in this way.
    std::function<std::optional<Mechanism>(Mechanism)> rewrite = [](Mechanism same) { return same; };

    /// Throws std::invalid_argument for a mechanism with formulas or gates.
    [[nodiscard]] std::optional<Mechanism> of(const Mechanism& stated) const;
};

/// The first leaves a mechanism as it is.
[[nodiscard]] std::span<const Restatement> restatements();

/// The name that a restatement has given to a part.
[[nodiscard]] std::string restated_name(const Mechanism& restated, std::string_view stated_name);

}  // namespace spinlab::test
