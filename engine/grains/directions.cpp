#include "engine/grains/directions.hpp"

#include <cmath>
#include <numbers>
#include "engine/numerics/trigonometry.hpp"

namespace spinlab::grains {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

/// SplitMix64's output function.
std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// Marsaglia's rejection from a disc.
Vector3 drawn_direction(const Directions& set, std::int64_t index) {
    constexpr std::uint64_t stride = 0x9e3779b97f4a7c15;
    const std::uint64_t stream = scrambled(scrambled(set.seed + stride) + static_cast<std::uint64_t>(set.purpose));
    std::uint64_t counter = scrambled(stream + stride * static_cast<std::uint64_t>(index));
    const auto coordinate = [&] { return static_cast<double>(scrambled(counter += stride) >> 11) * 0x1p-52 - 1; };
    while (true) {
        const double u = coordinate();
        const double v = coordinate();
        const double square = u * u + v * v;
        if (square >= 1 || square == 0) continue;
        if (set.dimension == 2) return {u / std::sqrt(square), v / std::sqrt(square), 0};
        const double stretch = 2 * std::sqrt(1 - square);
        return {u * stretch, v * stretch, 1 - 2 * square};
    }
}

}  // namespace

Vector3 Directions::operator[](std::int64_t index) const {
    if (random) return drawn_direction(*this, index);
    const auto i = static_cast<double>(index);
    const auto n = static_cast<double>(count);
    if (dimension == 2) {
        // Quarter turns are exact, so that a symmetric grain gives symmetric results.
        const std::int64_t quarters = 4 * index / count;
        const double rest = full_turn * static_cast<double>(4 * index % count) / (4 * n);
        Vector3 direction(cosine_of(rest), sine_of(rest), 0);
        for (std::int64_t turn = 0; turn < quarters; ++turn) direction = Vector3(0 - direction.y(), direction.x(), 0);
        return direction;
    }
    const double z = 1 - (2 * i + 1) / n;
    const double across = std::sqrt((1 - z) * (1 + z));
    const double azimuth = full_turn * i / std::numbers::phi;
    return {across * cosine_of(azimuth), across * sine_of(azimuth), z};
}

double azimuth_of(const Vector3& direction) {
    const double angle = arctangent(direction.y(), direction.x());
    return angle < 0 ? angle + full_turn : angle;
}

double polar_angle_of(const Vector3& direction) { return arctangent(direction.head<2>().norm(), direction.z()); }

// The quaternion is (1 + x, e_x × to), normalised. Near −x, 1 + x = (y² + z²) / (1 − x) does not cancel.
Eigen::Quaterniond turn_from_x(const Vector3& to, int dimension) {
    const double across = to.y() * to.y() + to.z() * to.z();
    if (across == 0 && to.x() < 0) return {0, 0, dimension == 2 ? 0.0 : 1.0, dimension == 2 ? 1.0 : 0.0};
    const double w = to.x() < 0 ? across / (1 - to.x()) : 1 + to.x();
    const double length = std::sqrt(w * w + across);
    return {w / length, 0, -to.z() / length, to.y() / length};
}

}  // namespace spinlab::grains
