#pragma once

#include <Eigen/Geometry>
#include <cstdint>

#include "engine/numerics/vectors.hpp"

namespace spinlab::grains {

/// Sets that are drawn with one seed are independent of each other.
enum class Purpose : std::uint8_t { approach, facing, roll, bump };

/// Unit vectors on the sphere, or on the circle in the xy plane. Each is found from its index alone.
struct Directions {
    int dimension = 3;
    std::int64_t count = 1;
    bool random = false;
    std::uint64_t seed = 0;
    Purpose purpose = Purpose::approach;

    [[nodiscard]] Vector3 operator[](std::int64_t index) const;

    bool operator==(const Directions&) const = default;
};

/// From +x, about z, from 0 to 2π.
[[nodiscard]] double azimuth_of(const Vector3& direction);
/// From +z.
[[nodiscard]] double polar_angle_of(const Vector3& direction);

/// The shortest rotation from +x to a unit vector. To −x it is half a turn about y, or about z in two dimensions.
[[nodiscard]] Eigen::Quaterniond turn_from_x(const Vector3& to, int dimension);

}  // namespace spinlab::grains
