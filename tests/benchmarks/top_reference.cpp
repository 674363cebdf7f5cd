// The top by Taylor series in long double, sharing no code or method with any contender.
//
// I_x ω_x' = (I_y − I_z) ω_y ω_z, cyclically, and q' = q (0, ω)/2 hold only products of two unknowns. So term n + 1 of
// each series is term n of such products, over n + 1.

#include "tests/benchmarks/top.hpp"

namespace spinlab::bench {
namespace {

constexpr int series_order = 12;
using Series = std::array<long double, series_order + 1>;

long double product_term(const Series& a, const Series& b, int n) {
    long double sum = 0;
    for (int k = 0; k <= n; ++k) sum += a[k] * b[n - k];
    return sum;
}

/// Makes the series' value after `step` the first term of the next one.
void advance_series(Series& series, long double step) {
    long double sum = 0;
    for (int n = series_order; n >= 0; --n) sum = sum * step + series[n];
    series[0] = sum;
}

}  // namespace

ExactAttitude top_by_taylor_series(const TopProblem& top, int steps) {
    const ExactAttitude start = top.attitude<long double>();
    Series scalar{start[0]};
    std::array<Series, 3> vector{};
    std::array<Series, 3> spin{};
    for (int i = 0; i < 3; ++i) {
        vector[i][0] = start[i + 1];
        spin[i][0] = top.body_spin<long double>()[i];
    }

    const long double step = static_cast<long double>(top.duration) / steps;
    for (int done = 0; done < steps; ++done) {
        for (int n = 0; n < series_order; ++n) {
            scalar[n + 1] = 0;
            for (int i = 0; i < 3; ++i) {
                const int j = (i + 1) % 3;
                const int k = (i + 2) % 3;
                spin[i][n + 1] =
                    (top.moments[j] - top.moments[k]) * product_term(spin[j], spin[k], n) / top.moments[i] / (n + 1);
                vector[i][n + 1] = (product_term(scalar, spin[i], n) + product_term(vector[j], spin[k], n) -
                                    product_term(vector[k], spin[j], n)) /
                                   (2 * (n + 1));
                scalar[n + 1] -= product_term(vector[i], spin[i], n) / (2 * (n + 1));
            }
        }
        advance_series(scalar, step);
        for (Series& series : vector) advance_series(series, step);
        for (Series& series : spin) advance_series(series, step);
    }
    return {scalar[0], vector[0][0], vector[1][0], vector[2][0]};
}

}  // namespace spinlab::bench
