#pragma once

#include "scenes/scene.hpp"
#include "tests/support/random.hpp"

namespace spinlab::test {

/// Settings that the sliders can reach and the scene does not refuse. Ends, zeros, marks and round numbers are
/// favoured, since ties and massless parts lie there.
[[nodiscard]] Settings random_settings(const Scene& scene, Random& random);

/// As those, where the choice of contacts is hardest: static friction is above kinetic, a second friction acts on the
/// same body, and half of the time it starts from rest.
[[nodiscard]] Settings contested_settings(const Scene& scene, Random& random);

/// The arguments with which spinlab-cli repeats the run.
[[nodiscard]] std::string call_for(const Settings& settings);

}  // namespace spinlab::test
