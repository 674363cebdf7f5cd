#include "app/figure/art/tracks.hpp"

#include <gtest/gtest.h>

#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using namespace figure;

/// The top's track lies on the sphere of radius 1, which fills the view.
Mesh track_of_a_top(double duration, std::optional<Colour> ghost) {
    MeshBuilder mesh(Lens({0, 20, 7}, Quaternion::Identity(), box_at({0, 0}, {860, 560})), Theme());
    add_tracks(mesh, Theme(), run_of("top", {}, duration)->stage(0), ghost);
    return mesh.finish().mesh;
}

TEST(Tracks, HaveFewTrianglesAndStayWhereTheBodyWasHoweverLongTheRun) {
    for (const double duration : {10.0, 60.0, 200.0, 3600.0}) {
        SCOPED_TRACE(duration);
        EXPECT_LT(track_of_a_top(duration, Colour::purple).indices.size() / 3, 13'000);
        const Mesh mesh = track_of_a_top(duration, std::nullopt);
        ASSERT_GT(mesh.indices.size() / 3, 200);
        EXPECT_LT(mesh.indices.size() / 3, 40'000);
        double deepest = 0;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            Eigen::Vector3f sum = Eigen::Vector3f::Zero();
            for (std::size_t k = 0; k < 3; ++k)
                sum += Eigen::Vector3f(mesh.vertices.at(mesh.indices[i + k]).position.data());
            deepest = std::max(deepest, 1 - 7.0 * sum.norm() / 3);
        }
        EXPECT_LT(deepest, 0.04);
    }
}

}  // namespace
}  // namespace spinlab::test
