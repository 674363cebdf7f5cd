#pragma once

#include <array>

namespace spinlab {

/// A smooth function from −1 to 1, as a sum of Chebyshev's polynomials. Its integral and its slope are then as exact as
/// its values.
class Chebyshev {
public:
    static constexpr int degree = 16;

    /// The places at which a function is sampled, from −1 to 1.
    [[nodiscard]] static const std::array<double, degree + 1>& nodes();
    [[nodiscard]] static Chebyshev through(const std::array<double, degree + 1>& samples);

    [[nodiscard]] double operator()(double x) const;
    /// About by how much it misses the function between the nodes.
    [[nodiscard]] double error() const;
    /// No value is larger, and no two differ by more than twice its `swing`.
    [[nodiscard]] double size() const;
    [[nodiscard]] double swing() const;
    /// From −1 on. It has room for two of these.
    [[nodiscard]] Chebyshev integral() const;
    [[nodiscard]] Chebyshev slope() const;
    /// Without its last terms as far as they are below `noise`, which would grow quickly beyond the ends.
    [[nodiscard]] Chebyshev trimmed(double noise) const;

private:
    std::array<double, degree + 3> terms_{};
};

}  // namespace spinlab
