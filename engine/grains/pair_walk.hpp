#pragma once

#include <bit>
#include <cmath>

#include "engine/grains/sphere_tree.hpp"

namespace spinlab::grains {

/// A clump, turned into the axes in which the tracer comes down the x axis.
struct TurnedTree {
    const SphereTree& tree;
    Eigen::Matrix3d turn;
};

/// Finds the pairs of spheres that overlap by `depth` or more anywhere on the tracer's way in to the separation
/// `floor`.
///
/// Two balls with centres c and t + s·e_x and radii that add up to R come that deep at some s ≥ floor if
///     max(floor − (c − t)_x, 0)² + (c − t)_y² + (c − t)_z² ≤ (R − depth)².
/// No sphere overlaps more deeply than a bound round it, so nothing is lost in passing over bounds that fail this.
/// The bounds that meet first are opened first, and the visitor may raise `floor` and `depth` as it learns more.
template <typename Visit>
class PairWalk {
public:
    using Ball = SphereTree::Ball;

    /// `slack` must exceed the rounding error of a position.
    PairWalk(const TurnedTree& central, const TurnedTree& tracer, double slack, const double& floor,
             const double& depth, const Visit& visit)
        : central_(central), tracer_(tracer), slack_(slack), floor_(floor), depth_(depth), visit_(visit) {}

    void run() const { descend(turned_root(central_), turned_root(tracer_)); }

private:
    using Lanes = SphereTree::Lanes;

    static Ball turned_root(const TurnedTree& clump) {
        const Ball& root = clump.tree.root();
        const auto row = [&](int i) {
            return clump.turn(i, 0) * root.x + clump.turn(i, 1) * root.y + clump.turn(i, 2) * root.z;
        };
        return {row(0), row(1), row(2), root.radius, root.link};
    }

    void descend(const Ball& central, const Ball& tracer) const {
        if (central.is_sphere() && tracer.is_sphere())
            visit_(central, tracer);
        else if (tracer.is_sphere() || (!central.is_sphere() && central.radius >= tracer.radius))
            open<true>(central_, central, tracer);
        else
            open<false>(tracer_, tracer, central);
    }

    struct Turned {
        Lanes x;
        Lanes y;
        Lanes z;
        /// The separation at which each first comes deep enough into the other ball.
        Lanes meeting;
    };

    /// Tests all of a node's balls at once, and gives a bit for each that passes. Left to itself, GCC would make a
    /// call of each of Eigen's expressions.
    template <bool is_central>
    [[gnu::flatten]] unsigned sift(const SphereTree::Node& node, const Eigen::Matrix3d& turn, const Ball& other,
                                   Turned& turned) const {
        const Lanes x = turn(0, 0) * node.x + turn(0, 1) * node.y + turn(0, 2) * node.z;
        const Lanes y = turn(1, 0) * node.x + turn(1, 1) * node.y + turn(1, 2) * node.z;
        const Lanes z = turn(2, 0) * node.x + turn(2, 1) * node.y + turn(2, 2) * node.z;
        const Lanes reach = (node.radius + (other.radius + slack_ - depth_)).max(0.0);
        const Lanes room = reach.square() - (y - other.y).square() - (z - other.z).square();
        const Lanes along = is_central ? Lanes(x - other.x) : Lanes(other.x - x);
        const Lanes spare = room - (floor_ - along).max(0.0).square();

        unsigned passed = 0;
#pragma GCC unroll 8
        for (int i = 0; i < SphereTree::width; ++i) passed |= static_cast<unsigned>(spare[i] >= 0) << i;
        passed &= (1U << node.count) - 1;
        if (passed == 0) return 0;
        turned.x = x;
        turned.y = y;
        turned.z = z;
        turned.meeting = along + room.abs().sqrt();
        return passed;
    }

    template <bool is_central>
    void open(const TurnedTree& clump, const Ball& bound, const Ball& other) const {
        const SphereTree::Node& node = clump.tree.inside(bound);
        Turned turned;
        for (unsigned left = sift<is_central>(node, clump.turn, other, turned); left != 0;) {
            int first = std::countr_zero(left);
            for (unsigned rest = left & (left - 1); rest != 0; rest &= rest - 1) {
                const int i = std::countr_zero(rest);
                first = turned.meeting[i] > turned.meeting[first] ? i : first;
            }
            if (turned.meeting[first] < floor_) return;
            left &= ~(1U << first);
            const Ball child{turned.x[first], turned.y[first], turned.z[first], node.radius[first], node.links[first]};
            descend(is_central ? child : other, is_central ? other : child);
        }
    }

    const TurnedTree& central_;
    const TurnedTree& tracer_;
    double slack_;
    const double& floor_;
    const double& depth_;
    const Visit& visit_;
};

}  // namespace spinlab::grains
