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
    /// The unit vector that its normal adds to those of the faces before it, and the normal's shares of all of them.
    Eigen::VectorXd axis;
    Eigen::VectorXd shares;
};

/// Finds its axis and shares, by the Gram-Schmidt method. The second pass takes out what rounding has left of the
/// first.
void set_apart(Face& face, std::span<const Face> before, std::span<const HalfSpace> half_spaces) {
    face.axis = half_spaces[face.index].normal;
    face.shares.setZero(std::ssize(before) + 1);
    for (int pass = 0; pass < 2; ++pass) {
        for (Eigen::Index i = 0; const Face& other : before) {
            const double share = other.axis.dot(face.axis);
            face.axis -= share * other.axis;
            face.shares[i++] += share;
        }
    }
    face.shares[std::ssize(before)] = face.axis.norm();
    face.axis.normalize();
}

/// Those with which the faces' normals make up as much of the new one's as they can.
Eigen::VectorXd weights_for(const Face& added, std::span<const Face> faces) {
    Eigen::VectorXd weights = added.shares.head(std::ssize(faces));
    for (Eigen::Index k = weights.size() - 1; k >= 0; --k) {
        weights[k] /= faces[k].shares[k];
        weights.head(k) -= weights[k] * faces[k].shares.head(k);
    }
    return weights;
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
    for (Face added{missed};;) {
        set_apart(added, faces, half_spaces);
        const Eigen::VectorXd rest = added.shares[std::ssize(faces)] * added.axis;
        const Eigen::VectorXd weights = weights_for(added, faces);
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
        added.pressure += length;
        if (!let_go) {
            faces.push_back(std::move(added));
            return true;
        }
        faces.erase(faces.begin() + *let_go);
        for (Eigen::Index k = *let_go; k < std::ssize(faces); ++k)
            set_apart(faces[k], std::span(faces).first(k), half_spaces);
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
