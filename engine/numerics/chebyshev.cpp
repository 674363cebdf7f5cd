#include "engine/numerics/chebyshev.hpp"

#include <cmath>
#include <numbers>

#include <utility>
#include "engine/numerics/trigonometry.hpp"

namespace spinlab {

const std::array<double, Chebyshev::degree + 1>& Chebyshev::nodes() {
    static const auto all = [] {
        std::array<double, degree + 1> places{};
        for (int i = 0; i <= degree; ++i) places[i] = sine_of(std::numbers::pi * (2 * i - degree) / (2 * degree));
        return places;
    }();
    return all;
}

// At the node −cos(π i/n), the polynomial of degree k is (−1)ᵏ cos(π i k/n), which is again one of the nodes.
Chebyshev Chebyshev::through(const std::array<double, degree + 1>& samples) {
    using Samples = Eigen::Matrix<double, degree + 1, 1>;
    static const auto per_sample = [] {
        Eigen::Matrix<double, degree + 1, degree + 1> weights;
        for (int k = 0; k <= degree; ++k) {
            for (int i = 0; i <= degree; ++i) {
                const int turn = i * k % (2 * degree);
                const double value = nodes()[turn > degree ? 2 * degree - turn : turn] * (k % 2 == 0 ? -1 : 1);
                weights(k, i) = value * (i % degree == 0 ? 1 : 2) / (k % degree == 0 ? 2 * degree : degree);
            }
        }
        return weights;
    }();
    Chebyshev sum;
    Eigen::Map<Samples>(sum.terms_.data()) = per_sample.lazyProduct(Eigen::Map<const Samples>(samples.data()));
    return sum;
}

// Clenshaw's recurrence.
double Chebyshev::operator()(double x) const {
    double last = 0;
    double before = 0;
    for (std::size_t k = terms_.size() - 1; k > 0; --k) before = std::exchange(last, terms_[k] + 2 * x * last - before);
    return terms_[0] + x * last - before;
}

double Chebyshev::error() const { return std::abs(terms_[degree - 1]) + std::abs(terms_[degree]); }

double Chebyshev::size() const { return std::abs(terms_[0]) + swing(); }

double Chebyshev::swing() const {
    double sum = 0;
    for (std::size_t k = 1; k < terms_.size(); ++k) sum += std::abs(terms_[k]);
    return sum;
}

Chebyshev Chebyshev::integral() const {
    Chebyshev sum;
    for (std::size_t k = 1; k < terms_.size(); ++k) {
        const double next = k + 1 < terms_.size() ? terms_[k + 1] : 0;
        sum.terms_[k] = ((k == 1 ? 2 : 1) * terms_[k - 1] - next) / static_cast<double>(2 * k);
    }
    sum.terms_[0] = -sum(-1);
    return sum;
}

Chebyshev Chebyshev::slope() const {
    Chebyshev sum;
    for (std::size_t k = terms_.size() - 1; k > 0; --k)
        sum.terms_[k - 1] = (k + 1 < terms_.size() ? sum.terms_[k + 1] : 0) + static_cast<double>(2 * k) * terms_[k];
    sum.terms_[0] /= 2;
    return sum;
}

Chebyshev Chebyshev::trimmed(double noise) const {
    Chebyshev sum = *this;
    for (std::size_t k = terms_.size() - 1; k > 0 && std::abs(terms_[k]) <= noise; --k) sum.terms_[k] = 0;
    return sum;
}

}  // namespace spinlab
