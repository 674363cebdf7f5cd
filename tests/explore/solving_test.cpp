#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "app/explore/solving/problem.hpp"
#include "app/lessons/typed/typed_settings.hpp"

namespace spinlab::solving {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::IsEmpty;

Findings found_for(std::function<Trial(double)> function, double wanted, Range reach = {0, 1}) {
    return find_solutions({.function = [&](double x, auto /*most_effort*/) { return function(x); },
                           .wanted = wanted,
                           .range = {0, 1},
                           .reach = reach});
}

/// Stands for the rounding of a run: it changes wildly with each digit of the argument.
double jitter(double x) { return 1e-14 * std::sin(1e17 * x); }

/// A place that no grid or rounding hits by luck.
constexpr double odd_place = 1 / std::numbers::pi;

auto is_odd_place(double within) { return ElementsAre(DoubleNear(odd_place, within)); }

TEST(Solving, FindsEveryRootToTheLastDigits) {
    const auto roots = found_for([](double x) { return Trial{std::cos(20 * x)}; }, 0).answers();
    ASSERT_EQ(roots.size(), 6);
    for (double n = 0.5; const double root : roots) EXPECT_NEAR(root, n++ * std::numbers::pi / 20, 1e-15);
}

TEST(Solving, PartsTwoRootsThatLieCloseTogether) {
    for (const double middle : {odd_place, 0.5 + 1e-4, 0.001, 0.999}) {
        const auto pair = [=](double x) { return Trial{(x - middle - 1e-4) * (x - middle + 1e-4)}; };
        EXPECT_THAT(found_for(pair, 0).answers(),
                    ElementsAre(DoubleNear(middle - 1e-4, 1e-14), DoubleNear(middle + 1e-4, 1e-14)));
    }
}

TEST(Solving, FindsAMaximumThatOnlyTouchesTheValue) {
    const auto lopsided = [](double x) { return Trial{x / odd_place * std::exp(1 - x / odd_place) + jitter(x)}; };
    EXPECT_THAT(found_for(lopsided, 1).answers(), is_odd_place(1e-10));

    const Findings missed = found_for(lopsided, 1 + 1e-8);
    EXPECT_THAT(missed.solutions, IsEmpty());
    EXPECT_THAT(missed.nearest, testing::Optional(testing::Pair(DoubleNear(odd_place, 1e-5), DoubleNear(1, 1e-11))));
}

TEST(Solving, FindsAKinkThatOnlyTouchesTheValue) {
    const auto kink = [](double x) { return Trial{std::max(x - odd_place, 7 * (odd_place - x)) + jitter(x)}; };
    EXPECT_THAT(found_for(kink, 0).answers(), is_odd_place(1e-12));
}

TEST(Solving, AFlatOrSteepRootIsOnePoint) {
    EXPECT_THAT(found_for([](double x) { return Trial{std::pow(x - odd_place, 3)}; }, 0).answers(), is_odd_place(1e-9));
    EXPECT_THAT(found_for([](double x) { return Trial{std::cbrt(x * x - 0.2)}; }, 0).answers(),
                ElementsAre(DoubleNear(std::sqrt(0.2), 1e-15)));
}

TEST(Solving, AJumpOrAPoleIsNoSolution) {
    const Findings step = found_for([](double x) { return Trial{x < odd_place ? x : x + 1e-6}; }, odd_place + 5e-7);
    EXPECT_THAT(step.solutions, IsEmpty());
    ASSERT_EQ(step.jumps.size(), 1);
    EXPECT_NEAR(step.jumps[0].at, odd_place, 1e-15);
    EXPECT_NEAR(step.jumps[0].after - step.jumps[0].before, 1e-6, 1e-15);

    const Findings pole = found_for([](double x) { return Trial{std::tan(1 + x)}; }, 0);
    EXPECT_THAT(pole.solutions, IsEmpty());
    EXPECT_EQ(pole.jumps.size(), 1);
}

TEST(Solving, FindsARootRightBesideAHoleOfAnyKind) {
    for (const Hole hole : {Hole::impossible, Hole::stopped, Hole::empty}) {
        const auto holed = [=](double x) { return x > odd_place + 1e-10 && x < 0.6 ? Trial{.hole = hole} : Trial{x}; };
        EXPECT_THAT(found_for(holed, odd_place).answers(), is_odd_place(1e-15));

        const Findings inside = found_for(holed, 0.5);
        EXPECT_THAT(inside.solutions, IsEmpty());
        EXPECT_THAT(inside.jumps, IsEmpty());
        EXPECT_TRUE(inside.holes.contains(hole));
    }
}

TEST(Solving, GivesTheEdgesOfAStretchHoweverNarrow) {
    for (const double width : {0.3, 1e-7}) {
        const auto sticking = [=](double x) {
            return Trial{2 + std::min(x - odd_place, 0.0) + std::max(x - odd_place - width, 0.0) + jitter(x)};
        };
        const Findings findings = found_for(sticking, 2);
        EXPECT_EQ(findings.solutions.size(), 1);
        EXPECT_THAT(findings.answers(),
                    ElementsAre(DoubleNear(odd_place, 1e-12), DoubleNear(odd_place + width, 1e-12)));
    }
}

TEST(Solving, AnEdgeThatIsLeftSmoothlyIsStillExact) {
    const auto smooth = [](double x) { return Trial{std::pow(std::max(x - odd_place, 0.0), 2)}; };
    EXPECT_THAT(found_for(smooth, 0).answers(), is_odd_place(1e-14));
}

TEST(Solving, FindsTheEdgeOfARoundedZeroThatFillsMostOfTheRangeOrAll) {
    for (const double place : {3.1 * odd_place, 20 * odd_place}) {
        const auto stuck = [=](double x) { return Trial{x < place ? std::abs(jitter(x)) : x - place}; };
        EXPECT_THAT(found_for(stuck, 0, {0, 1e12}).answers(), ElementsAre(DoubleNear(place, 1e-12)));
    }
}

TEST(Solving, NeitherRoundingNorADecayMakesRoots) {
    const Findings noise = found_for([](double x) { return Trial{x * jitter(x)}; }, 0, {-1e12, 1e12});
    EXPECT_EQ(noise.solutions.size(), 1);
    EXPECT_THAT(noise.answers(), IsEmpty());
    EXPECT_THAT(found_for([](double x) { return Trial{std::exp(-x)}; }, 0, {0, 1e12}).answers(), IsEmpty());
}

TEST(Solving, SearchesOutwardOnlyWhileNothingIsFound) {
    const auto three_roots = [](double x) {
        return x <= 0 ? Trial{.hole = Hole::impossible} : Trial{(x - 4321) * (x - 5e5) * (x - 6e5)};
    };
    EXPECT_THAT(found_for(three_roots, 0, {-1e12, 1e12}).answers(), ElementsAre(4321));
    EXPECT_THAT(found_for(three_roots, 0).answers(), IsEmpty());
}

TEST(Solving, AHugeRangeStillShowsWhatHappensAtOrdinarySizes) {
    const auto bump = [](double x) { return Trial{1 / (1 + (x - 2) * (x - 2))}; };
    const Range huge{-1e12, 1e12};
    EXPECT_THAT(find_solutions({.function = [&](double x, auto /*most_effort*/) { return bump(x); },
                                .wanted = 0.5,
                                .range = huge,
                                .reach = huge})
                    .answers(),
                ElementsAre(1, 3));
}

TEST(Solving, AdmitsThatAWildFunctionWasNotSearchedToTheEnd) {
    EXPECT_FALSE(found_for([](double x) { return Trial{1e14 * jitter(x)}; }, 0.1).complete);
}

TEST(Solving, ReportsProgressAndCanBeCancelled) {
    const Problem problem = Problem::typed(Settings(scene_named("seesaw")), "m2", "start_alpha=0");
    std::stop_source source;
    std::vector<double> shares;
    const auto stop_at_ten = [&](double share) {
        shares.push_back(share);
        if (shares.size() == 10) source.request_stop();
    };
    EXPECT_THROW(std::ignore = solve(problem, stop_at_ten, source.get_token()), Cancelled);
    EXPECT_EQ(shares.size(), 10);
    EXPECT_TRUE(std::ranges::is_sorted(shares));
}

}  // namespace
}  // namespace spinlab::solving
