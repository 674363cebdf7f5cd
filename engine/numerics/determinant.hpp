#pragma once

#include <cmath>

namespace spinlab {

/// The size of a product of pivots, which may be beyond a double's range.
class Determinant {
public:
    void multiply(double pivot) {
        fraction_ *= std::abs(pivot);
        if (fraction_ > 0x1p-200 && fraction_ < 0x1p200) return;
        int exponent = 0;
        fraction_ = std::frexp(fraction_, &exponent);
        exponent_ += exponent;
    }

    [[nodiscard]] double over(const Determinant& other) const {
        return std::ldexp(fraction_ / other.fraction_, exponent_ - other.exponent_);
    }

private:
    double fraction_ = 1;
    int exponent_ = 0;
};

}  // namespace spinlab
