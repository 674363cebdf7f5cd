#include "engine/grains/sphere_tree.hpp"

#include <Eigen/Geometry>
#include <algorithm>

namespace spinlab::grains {

struct SphereTree::Member : Sphere {
    std::int32_t index = 0;
};

namespace {

/// Nearly the smallest: the centre takes ever shorter steps toward the farthest point (Bădoiu and Clarkson).
Sphere bound_of(const auto& members) {
    Eigen::AlignedBox3d box;
    for (const Sphere& member : members) {
        box.extend(member.centre + Vector3::Constant(member.radius));
        box.extend(member.centre - Vector3::Constant(member.radius));
    }
    Vector3 centre = box.center();
    Sphere best{centre, std::numeric_limits<double>::infinity()};
    for (int step = 0; step < 12; ++step) {
        double radius = 0;
        Vector3 farthest = centre;
        for (const Sphere& member : members) {
            const double reach = (member.centre - centre).norm() + member.radius;
            if (reach > radius) farthest = member.centre;
            radius = std::max(radius, reach);
        }
        if (radius < best.radius) best = {centre, radius};
        centre += (farthest - centre) / (8 + 2 * step);
    }
    return best;
}

/// Cuts across the longest side until there are `parts` groups of about one size. Ties go by index, so that the tree,
/// and with it the order of every sum, is the same with any standard library.
template <typename Group>
void divide(Group members, std::size_t parts, std::vector<Group>& groups) {
    if (parts == 1) {
        groups.push_back(members);
        return;
    }
    Eigen::AlignedBox3d box;
    for (const Sphere& member : members) box.extend(member.centre);
    int axis = 0;
    box.sizes().maxCoeff(&axis);
    std::ranges::sort(members, {}, [axis](const auto& member) { return std::pair(member.centre[axis], member.index); });
    const std::size_t cut = members.size() * (parts / 2) / parts;
    divide(members.first(cut), parts / 2, groups);
    divide(members.subspan(cut), parts - parts / 2, groups);
}

/// A sphere that is far larger than most, such as a core, would spoil the bound of any group, so it stands alone.
template <typename Group>
std::vector<Group> grouped(Group members, double bound_radius) {
    constexpr std::size_t width = SphereTree::width;
    std::ranges::sort(members, {}, [](const auto& member) { return std::pair(-member.radius, member.index); });
    const double large = std::max(2 * members[members.size() / 2].radius, bound_radius / 4);
    std::vector<Group> groups;
    while (groups.size() < width / 2 && members.front().radius > large) {
        groups.push_back(members.first(1));
        members = members.subspan(1);
    }
    // The lowest nodes are the most visited, so those are the ones to fill.
    std::size_t group_size = 1;
    while (group_size * (width - groups.size()) < members.size()) group_size *= width;
    divide(members, (members.size() + group_size - 1) / group_size, groups);
    return groups;
}

}  // namespace

SphereTree::SphereTree(const Clump& clump) {
    std::vector<Member> members;
    members.reserve(clump.spheres.size());
    for (const Sphere& sphere : clump.spheres) members.push_back({sphere, static_cast<std::int32_t>(members.size())});
    root_ = enclose(members);
}

SphereTree::Ball SphereTree::enclose(std::span<Member> members) {
    const auto ball = [](const Sphere& sphere, std::int32_t link) {
        return Ball{sphere.centre.x(), sphere.centre.y(), sphere.centre.z(), sphere.radius, link};
    };
    if (members.size() == 1) return ball(members.front(), members.front().index);
    const Sphere bound = bound_of(members);
    Node node;
    for (const std::span<Member> group : grouped(members, bound.radius)) {
        const Ball child = enclose(group);
        node.x[node.count] = child.x;
        node.y[node.count] = child.y;
        node.z[node.count] = child.z;
        node.radius[node.count] = child.radius;
        node.links[node.count++] = child.link;
    }
    nodes_.push_back(node);
    return ball(bound, ~static_cast<std::int32_t>(nodes_.size() - 1));
}

}  // namespace spinlab::grains
