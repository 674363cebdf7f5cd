// What a student builds in her first ten minutes.

#include <gmock/gmock.h>

#include "tests/support/playground_soak.hpp"

namespace spinlab::test {
namespace {

std::unique_ptr<Run> run_share_of(const PlaygroundFile& file, double share) {
    Settings settings = settings_of_mechanism(file.mechanism);
    settings.duration *= share;
    return run(settings);
}

std::vector<std::tuple<double, std::string_view, std::string_view>> events_up_to(const Run& motion, double end) {
    std::vector<std::tuple<double, std::string_view, std::string_view>> events;
    for (const Event& event : motion.events()) {
        if (event.t <= end) events.emplace_back(event.t, event.name, event.part);
    }
    return events;
}

TEST(Playground, EveryFileRunsToItsEndAndKeepsItsEnergyAndMostAreExact) {
    std::vector<std::string> approximate;
    for (const PlaygroundFile& file : playground_files()) {
        const auto motion = run_share_of(file, 1);
        EXPECT_EQ(playground_fault(*motion), "") << file.name;
        EXPECT_EQ(motion->end(), motion->settings().duration) << file.name;
        if (has_approximate_stretch(*motion)) approximate.push_back(file.name);
    }
    ASSERT_FALSE(playground_files().empty());
    EXPECT_THAT(approximate, testing::SizeIs(testing::Le(playground_files().size() / 4)));
}

TEST(Playground, AShorterRunIsTheStartOfALongerOne) {
    for (const PlaygroundFile& file : playground_files()) {
        const auto shorter = run_share_of(file, 0.37);
        const auto longer = run_share_of(file, 0.61);
        const double end = shorter->end();
        EXPECT_TRUE(events_up_to(*shorter, end) == events_up_to(*longer, end)) << file.name;
        for (const double t : {0.0, 0.3 * end, 0.7 * end, 0.999 * end, end})
            EXPECT_TRUE(shorter->row(t) == longer->row(t)) << file.name << " at t = " << t;
    }
}

}  // namespace
}  // namespace spinlab::test
