#pragma once

#include <cmath>
#include <cstdint>
#include <random>

namespace spinlab::test {

/// The same numbers with every standard library, which its distributions do not promise.
class Random {
public:
    explicit Random(std::uint64_t seed) : bits_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(bits_() >> 11) * 0x1p-53;
    }
    /// From 0 to `count` − 1.
    std::size_t below(std::size_t count) { return bits_() % count; }
    /// Each power of ten is as likely as the next.
    double magnitude(double low, double high) { return low * std::pow(high / low, between(0, 1)); }

private:
    std::mt19937_64 bits_;
};

}  // namespace spinlab::test
