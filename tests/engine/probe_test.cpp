#include "engine/grains/probe.hpp"

#include <gmock/gmock.h>

#include <numbers>

#include "tests/support/all_pairs.hpp"
#include "tests/support/random.hpp"

namespace spinlab::test {
namespace {
using namespace grains;

/// Shells, clouds and clumps far off their origin, with radii of very different sizes.
Clump any_clump(Random& random, int dimension) {
    const auto any_vector = [&] {
        return Vector3{random.between(-1, 1), random.between(-1, 1), dimension == 2 ? 0 : random.between(-1, 1)};
    };
    const bool shell = random.below(2) == 0;
    const Vector3 shift = (random.below(4) == 0 ? 1.5 : 0.0) * any_vector();
    const double largest = random.magnitude(0.02, 0.6);
    Clump clump{dimension, {}};
    if (random.below(2) == 0) clump.spheres.push_back({shift, 0.95});
    for (auto left = static_cast<int>(random.magnitude(1, 400)); left > 0; --left) {
        const Vector3 place = shell ? any_vector().normalized() : any_vector();
        clump.spheres.push_back({shift + place, random.magnitude(largest / 10, largest)});
    }
    return clump;
}

Experiment any_experiment(std::uint64_t seed) {
    Random random(seed);
    const int dimension = seed % 3 == 0 ? 2 : 3;
    return {any_clump(random, dimension),
            any_clump(random, dimension),
            seed % 2 == 0 ? random.magnitude(1e-9, 1e-3) : random.magnitude(1e-3, 0.4),
            {7, 2, dimension == 2 ? 1 : 2, seed % 5 < 2, seed}};
}

void expect_same_loads(const Prober& prober, std::int64_t index, const AllPairs& plain) {
    std::vector<Asperity> asperities;
    const Probe probe = prober.at(index, asperities);
    // In angles, since a ratio near a graze magnifies any rounding.
    const double tolerance = 1e-9 + 1e-14 / prober.experiment().overlap;
    EXPECT_NEAR(std::atan(probe.mu), std::atan(plain.mu), tolerance);
    EXPECT_EQ(probe.central_contacts, plain.on_central.size());
    EXPECT_EQ(probe.tracer_contacts, plain.on_tracer.size());
    EXPECT_EQ(probe.central_core, plain.on_central.contains(prober.experiment().central.core().value_or(-1)));
    EXPECT_EQ(probe.tracer_core, plain.on_tracer.contains(prober.experiment().tracer.core().value_or(-1)));
    ASSERT_EQ(asperities.size(), plain.on_central.size());
    double largest = 0;
    for (const auto& [sphere, mu] : asperities) {
        EXPECT_NEAR(std::atan(mu), std::atan(across_over_along(plain.on_central.at(sphere), probe.direction)),
                    tolerance);
        largest = std::max(largest, mu);
    }
    EXPECT_EQ(probe.mu_asperity, largest);
}

TEST(Probe, EqualsASearchOfAllPairsAndStopsAtTheTargetOverlap) {
    int misses = 0;
    int crowded = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        const Prober prober(any_experiment(seed));
        for (std::int64_t i = 0; i < prober.count(); ++i) {
            const Probe probe = prober.at(i);
            const AllPairs plain(prober.experiment(), probe);
            ASSERT_EQ(probe.separation.has_value(), plain.separation.has_value());
            expect_same_loads(prober, i, plain);
            misses += !probe.separation;
            crowded += probe.central_contacts > 100;
            if (!probe.separation) continue;
            ASSERT_NEAR(*probe.separation, *plain.separation, 1e-11);
            ASSERT_NEAR(deepest_overlap(prober.experiment(), probe), prober.experiment().overlap, 1e-14);
        }
    }
    EXPECT_GT(misses, 50);
    EXPECT_GT(crowded, 0);
}

TEST(Probe, ScalingAllLengthsLeavesMuAsItIs) {
    for (std::uint64_t seed = 1; seed < 30; seed += 2) {
        const Prober original(any_experiment(seed));
        for (const double scale : {1e-30, 3e-6, 7e11}) {
            Experiment experiment = original.experiment();
            experiment.overlap *= scale;
            for (Clump* clump : {&experiment.central, &experiment.tracer}) {
                for (Sphere& sphere : clump->spheres) sphere = {scale * sphere.centre, scale * sphere.radius};
            }
            const Prober scaled(experiment);
            for (std::int64_t i = 0; i < scaled.count(); ++i) {
                EXPECT_NEAR(std::atan(scaled.at(i).mu), std::atan(original.at(i).mu), 1e-9);
                EXPECT_NEAR(scaled.at(i).separation.value_or(0) / scale, original.at(i).separation.value_or(0), 1e-11);
            }
        }
    }
}

TEST(Probe, TheTracerFacesTheGrainAndRollsAboutTheLineOfApproach) {
    const Prober prober({make_clump({}), make_clump({}), 0.1, {5, 3, 4}});
    for (std::int64_t i = 0; i < prober.count(); ++i) {
        const Probe probe = prober.at(i);
        EXPECT_LT((probe.rotation * probe.facing + probe.direction).norm(), 1e-14);
        const Eigen::AngleAxisd roll(std::numbers::pi / 2 * static_cast<double>(probe.roll), probe.direction);
        EXPECT_LT(probe.rotation.angularDistance(roll * prober.at(i - probe.roll).rotation), 1e-14);
    }
    EXPECT_EQ(turn_from_x(-Vector3::UnitX(), 3).y(), 1);
    EXPECT_EQ(turn_from_x(-Vector3::UnitX(), 2).z(), 1);
}

TEST(Probe, AGrooveIsSymmetricAtAnyOverlap) {
    const Clump groove{2, {{{1, 0.3, 0}, 0.25}, {{1, -0.3, 0}, 0.25}}};
    for (const double overlap : {1e-6, 1e-12, 1e-20, 1e-200}) {
        const Prober prober({groove, make_clump({2, 0.25}), overlap, {1}});
        const Probe probe = prober.at(0);
        const double depth = std::sqrt((0.5 - overlap) * (0.5 - overlap) - 0.09);
        EXPECT_NEAR(probe.separation.value(), 1 + depth, 1e-15);
        EXPECT_EQ(probe.mu, 0);
        EXPECT_NEAR(probe.mu_asperity, 0.3 / depth, 1e-15);
        EXPECT_EQ(probe.central_contacts, 2);
    }
}

TEST(Probe, AGrazeHasAnInfiniteRatio) {
    const Probe probe = Prober({{2, {{{1, 0.75, 0}, 0.5}}}, make_clump({2, 0.5}), 0.25, {1}}).at(0);
    EXPECT_EQ(probe.separation, 1);
    EXPECT_TRUE(std::isinf(probe.mu_asperity));
}

TEST(Probe, ContactsLieBetweenTheirSpheresAndAddUpToMu) {
    const Prober prober({make_clump({3, 1, 40, 0.2}), make_clump({3, 0.7, 30, 0.15}), 0.05, {20, 2, 2}});
    const Experiment& experiment = prober.experiment();
    for (std::int64_t i = 0; i < prober.count(); ++i) {
        const Probe probe = prober.at(i);
        Vector3 total = Vector3::Zero();
        for (const Contact& contact : prober.contacts(probe)) {
            const Sphere& moved = experiment.tracer.spheres[contact.tracer];
            const Vector3 centre = probe.rotation * moved.centre + *probe.separation * probe.direction;
            const Vector3 lever = (moved.radius - contact.force.norm() / 2) * contact.force.normalized();
            EXPECT_LT((contact.at + lever - centre).norm(), 1e-12);
            total += contact.force;
        }
        EXPECT_NEAR(across_over_along(total, probe.direction), probe.mu, 1e-12);
    }
}

TEST(Probe, RandomDirectionsAreUniformAndIndependent) {
    constexpr int count = 20'000;
    for (const int dimension : {2, 3}) {
        const Directions approaches{dimension, count, true, 5, Purpose::approach};
        const Directions facings{dimension, count, true, 5, Purpose::facing};
        Vector3 mean = Vector3::Zero();
        double fourth_power = 0;
        double alignment = 0;
        for (int i = 0; i < count; ++i) {
            const Vector3 direction = approaches[i];
            ASSERT_NEAR(direction.norm(), 1, 1e-15);
            mean += direction / count;
            fourth_power += std::pow(direction.x(), 4) / count;
            alignment += direction.dot(facings[i]) / count;
        }
        EXPECT_LT(mean.norm(), 0.025);
        EXPECT_NEAR(fourth_power, dimension == 2 ? 3.0 / 8 : 1.0 / 5, 0.01);
        EXPECT_NEAR(alignment, 0, 0.02);
    }
}

TEST(Clump, ACoreIsUnderHalfAsFarAsTheNextSphere) {
    const auto core_of = [](std::initializer_list<double> distances) {
        Clump clump;
        for (const double distance : distances) clump.spheres.push_back({{0, distance, 0}, 1});
        return clump.core();
    };
    EXPECT_EQ(core_of({3, 0.49, -1}), 1);
    EXPECT_EQ(core_of({3, 0.5, -1}), std::nullopt);
    EXPECT_EQ(core_of({0, 0}), std::nullopt);
    EXPECT_EQ(core_of({0}), std::nullopt);
}

}  // namespace
}  // namespace spinlab::test
