// Goldfarb and Idnani's dual method. The point starts at the origin, and is moved onto the half-space that it misses
// most while it stays on the faces that it already leans on. A face that it would no longer lean on is let go. If the
// new normal is made up of those faces' normals, all with negative weights, no move can help.

#include "engine/numerics/nearest_point.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace spinlab {
namespace {

/// A normal with less than this left beside others depends on them.
constexpr double independent_part = 1e-8;

struct Face {
    std::size_t index = 0;
    double pressure = 0;
};

/// `normal` as `rest` plus the faces' normals times `weights`.
struct Split {
    Eigen::VectorXd rest;
    Eigen::VectorXd weights;
};

Split split(const Eigen::VectorXd& normal, std::span<const HalfSpace> half_spaces, const std::vector<Face>& faces) {
    const Eigen::Index count = std::ssize(faces);
    Eigen::MatrixXd basis(normal.size(), count + 1);
    Eigen::MatrixXd shares = Eigen::MatrixXd::Zero(count + 1, count + 1);
    for (Eigen::Index k = 0; k <= count; ++k) {
        basis.col(k) = k < count ? half_spaces[faces[k].index].normal : normal;
        // The second pass takes out what rounding has left of the first.
        for (Eigen::Index i = 0; i < 2 * k; ++i) {
            const double share = basis.col(i % k).dot(basis.col(k));
            basis.col(k) -= share * basis.col(i % k);
            shares(i % k, k) += share;
        }
        if (k < count) basis.col(k) /= shares(k, k) = basis.col(k).norm();
    }
    Eigen::VectorXd weights = shares.col(count).head(count);
    for (Eigen::Index k = count - 1; k >= 0; --k) {
        weights[k] /= shares(k, k);
        weights.head(k) -= weights[k] * shares.col(k).head(k);
    }
    return {basis.col(count), weights};
}

std::optional<std::size_t> most_missed(std::span<const HalfSpace> half_spaces, const std::vector<Face>& faces,
                                       const Eigen::VectorXd& point) {
    std::optional<std::size_t> worst;
    double most = 0;
    for (std::size_t i = 0; i < half_spaces.size(); ++i) {
        const double miss = half_spaces[i].least - half_spaces[i].slack - half_spaces[i].normal.dot(point);
        if (miss > most && std::ranges::count(faces, i, &Face::index) == 0) std::tie(worst, most) = std::pair(i, miss);
    }
    return worst;
}

/// False if it cannot be reached.
bool move_onto(std::size_t missed, std::span<const HalfSpace> half_spaces, std::vector<Face>& faces,
               Eigen::VectorXd& point) {
    const HalfSpace& target = half_spaces[missed];
    for (double pressure = 0;;) {
        const auto [rest, weights] = split(target.normal, half_spaces, faces);
        const bool can_move = rest.norm() > independent_part;
        double length = can_move ? (target.least - target.normal.dot(point)) / rest.squaredNorm()
                                 : std::numeric_limits<double>::infinity();
        std::optional<Eigen::Index> let_go;
        for (Eigen::Index k = 0; k < weights.size(); ++k) {
            if (weights[k] > independent_part && faces[k].pressure < length * weights[k])
                std::tie(let_go, length) = std::pair(k, faces[k].pressure / weights[k]);
        }
        if (!can_move && !let_go) return false;
        if (can_move) point += length * rest;
        for (Eigen::Index k = 0; k < weights.size(); ++k) faces[k].pressure -= length * weights[k];
        pressure += length;
        if (!let_go) {
            faces.push_back({missed, pressure});
            return true;
        }
        faces.erase(faces.begin() + *let_go);
    }
}

}  // namespace

std::optional<Eigen::VectorXd> nearest_point(std::span<const HalfSpace> half_spaces, Eigen::Index dimension) {
    Eigen::VectorXd point = Eigen::VectorXd::Zero(dimension);
    std::vector<Face> faces;
    // In exact arithmetic no set of faces comes twice. The limit is against rounding.
    for (std::size_t moves = 0; const auto missed = most_missed(half_spaces, faces, point); ++moves) {
        if (moves > 20 * half_spaces.size() || !move_onto(*missed, half_spaces, faces, point)) return std::nullopt;
    }
    return point;
}

}  // namespace spinlab
