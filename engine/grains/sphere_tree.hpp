#pragma once

#include <array>
#include <span>

#include "engine/grains/clump.hpp"

namespace spinlab::grains {

/// A clump's spheres in nested bounding spheres.
class SphereTree {
public:
    static constexpr int width = 8;
    using Lanes = Eigen::Array<double, width, 1>;

    /// One of the clump's spheres, or a bound round several.
    struct Ball {
        double x;
        double y;
        double z;
        double radius;
        /// A sphere's index, or the complement (~) of a node's.
        std::int32_t link;

        [[nodiscard]] bool is_sphere() const { return link >= 0; }
    };

    /// The balls inside a bound, one coordinate to an array, so that vector instructions take them together.
    struct Node {
        Lanes x = Lanes::Zero();
        Lanes y = Lanes::Zero();
        Lanes z = Lanes::Zero();
        Lanes radius = Lanes::Zero();
        std::array<std::int32_t, width> links{};
        int count = 0;
    };

    /// The clump must not be empty.
    explicit SphereTree(const Clump& clump);

    [[nodiscard]] const Ball& root() const { return root_; }
    [[nodiscard]] const Node& inside(const Ball& bound) const { return nodes_[~bound.link]; }

private:
    struct Member;
    Ball enclose(std::span<Member> members);

    std::vector<Node> nodes_;
    Ball root_{};
};

}  // namespace spinlab::grains
