#include "engine/grains/survey.hpp"

#include <gmock/gmock.h>

#include <numbers>
#include <numeric>

#include "engine/grains/surface.hpp"

namespace spinlab::test {
namespace {
using namespace grains;

Survey survey_of(const Experiment& experiment) { return survey(Prober(experiment), {}).value(); }

TEST(Survey, SmoothSpheresHaveNoFrictionAndTheKnownArea) {
    for (const bool random : {false, true}) {
        const Summary summary =
            survey_of({make_clump({3, 0.5}), make_clump({3, 0.3}), 0.1, {6000, 2, 2, random}}).summary;
        EXPECT_EQ(summary.mean_mu, 0);
        EXPECT_EQ(summary.spread_mu, 0);
        EXPECT_EQ(summary.core_share, 0);
        // Flat triangles fall short by a few parts in the number of points.
        EXPECT_NEAR(summary.area.value() / (4 * std::numbers::pi * 0.49), 1 - 4.5 / 6000, 2.5 / 6000);
    }
}

TEST(Survey, SmoothDiscsGiveAPolygon) {
    Experiment experiment{make_clump({2, 0.5}), make_clump({2, 0.3}), 0.1, {6}};
    EXPECT_NEAR(survey_of(experiment).summary.area.value(), 6 * 0.7, 1e-14);
    experiment.sampling = {3000, 1, 1, true};
    EXPECT_NEAR(survey_of(experiment).summary.area.value(), 2 * std::numbers::pi * 0.7, 1e-4);
}

TEST(Survey, TrianglesCloseTheSphereAcrossAllBands) {
    for (const bool random : {false, true}) {
        for (const std::int64_t count : {4, 5, 6, 7, 50, 1500, 4000, 12'000, 30'001}) {
            const auto triangles = triangles_of({3, count, random, 3}, {});
            ASSERT_EQ(triangles->size(), 2 * count - 4);
            // On a closed surface, each edge is run along once in each direction.
            std::vector<std::int64_t> forward;
            std::vector<std::int64_t> backward;
            for (const auto& [a, b, c] : *triangles) {
                forward.insert(forward.end(), {a * count + b, b * count + c, c * count + a});
                backward.insert(backward.end(), {b * count + a, c * count + b, a * count + c});
            }
            std::sort(forward.begin(), forward.end());
            std::sort(backward.begin(), backward.end());
            EXPECT_TRUE(forward == backward) << count;
        }
    }
}

TEST(Survey, TooFewPointsHaveNoArea) {
    for (const int dimension : {2, 3}) {
        for (int points = 1; points <= dimension; ++points) {
            const Survey found = survey_of({make_clump({dimension}), make_clump({dimension}), 0.1, {points}});
            EXPECT_EQ(found.spots.size(), points);
            EXPECT_THAT(found.triangles, testing::IsEmpty());
            EXPECT_EQ(found.summary.area, std::nullopt);
        }
    }
}

TEST(Survey, MissesAreCountedAndLeftOutOfTheMeans) {
    // A sphere off the origin is hit within a cone of half angle asin(0.6), which takes a tenth of all directions.
    Experiment experiment{{3, {{{0, 0, 1}, 0.5}}}, make_clump({3, 0.2}), 0.1, {1000}};
    const Survey some = survey_of(experiment);
    EXPECT_EQ(some.summary.miss_share, 0.9);
    EXPECT_EQ(some.sample.size(), 100);
    EXPECT_NEAR(some.summary.mean_mu.value(), std::reduce(some.sample.begin(), some.sample.end()) / 100, 1e-12);
    EXPECT_EQ(some.spots.back().separation, std::nullopt);
    EXPECT_GT(some.summary.area, 0);

    experiment.sampling.points = 1;
    const Summary none = survey_of(experiment).summary;
    EXPECT_EQ(none.miss_share, 1);
    EXPECT_EQ(none.mean_mu, std::nullopt);
}

TEST(Survey, GivesNothingOnceStopped) {
    std::stop_source source;
    source.request_stop();
    EXPECT_FALSE(survey(Prober({make_clump({}), make_clump({}), 0.1, {1000, 1000, 1000}}), {2, source.get_token()}));
}

}  // namespace
}  // namespace spinlab::test
