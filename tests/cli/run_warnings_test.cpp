// An approximate stretch or a caveat reaches the user, whichever way the run is asked for.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "app/explore/solving/remarks.hpp"
#include "app/explore/sweeps/sweep_remarks.hpp"
#include "tests/support/doubtful_runs.hpp"
#include "tests/support/files.hpp"
#include "tests/support/recordings.hpp"

namespace spinlab::test {
namespace {
using testing::AllOf;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

std::unique_ptr<Run> run_with_events(const std::vector<Event>& events) {
    return run(doubtful_puck([events](const Settings&) { return Doubts{events}; }));
}

/// Above 2.5 m/s it is approximate. Above 0.5 m/s it has a caveat whose time varies, and above 3.5 m/s a second.
Settings puck_with_doubts_when_fast() {
    return doubtful_puck([](const Settings& settings) {
        const double v = settings["v"];
        Doubts doubts;
        if (v > 2.5) doubts.events = approximate_between(0.5, 1);
        if (v > 0.5) doubts.caveat = fmt::format("From t = {} s the motion is open.", 1 / v);
        if (v > 3.5) doubts.caveat += "\nThe contact c1 cannot act.";
        return doubts;
    });
}

std::vector<std::string> remarks_on_solving(const Settings& held, std::string_view free, std::string_view want) {
    const auto problem = solving::Problem::typed(held, free, want);
    return remarks_on(problem, solve(problem), Wording::names);
}

TEST(RunWarnings, AnExactRunHasNone) {
    const auto motion = run_with_events({});
    EXPECT_THAT(motion->approximate_stretches(), IsEmpty());
    EXPECT_THAT(motion->warnings(), IsEmpty());
}

TEST(RunWarnings, OneStretchIsToldByItsEnds) {
    EXPECT_THAT(run_with_events(approximate_between(0.25, 1.5))->warnings(),
                ElementsAre(StartsWith("From t = 0.25 s to 1.5 s the motion is approximate")));
    EXPECT_THAT(run_with_events(approximate_between(1.5, 1.50002))->approximation(), HasSubstr("1.5 s to 1.50002 s"));
}

TEST(RunWarnings, SeveralStretchesAreSummedUpAndTheLastMayReachTheEnd) {
    const auto motion = run_with_events({{0.25, "approximate"}, {0.5, "exact"}, {1.5, "approximate"}});
    EXPECT_THAT(motion->approximate_stretches(), ElementsAre(FieldsAre(0.25, 0.5), FieldsAre(1.5, 2)));
    EXPECT_THAT(motion->approximation(), StartsWith("In 2 stretches between t = 0.25 s and 2 s, for 0.75 s in all"));
}

TEST(RunWarnings, StretchesThatOverlapOrMeetAreOne) {
    const auto motion = run_with_events({{0.1, "approximate", "a"},
                                         {0.2, "approximate", "b"},
                                         {0.3, "exact", "a"},
                                         {0.4, "exact", "b"},
                                         {0.4, "approximate", "a"},
                                         {0.9, "exact", "a"}});
    EXPECT_THAT(motion->approximate_stretches(), ElementsAre(FieldsAre(0.1, 0.9)));
}

TEST(RunWarnings, ASweepKeepsApproximateOutcomesAndTellsEachMatterOnce) {
    const Settings held = puck_with_doubts_when_fast();
    const Sweep sweep(held, {SweepAxis::typed(held.scene(), "v=0:4:5")});
    const TemporaryFolder folder;
    OutputFile file(folder / "sweep.csv");
    const SweepTally tally = write_sweep(sweep, Dialect::comma, file);
    file.commit();
    std::vector<std::string> statuses;
    for (const CsvRow& row : parse_csv(read_file(folder / "sweep.csv"))) {
        statuses.push_back(row.at("status"));
        EXPECT_NEAR(std::stod(row.at("final_puck_x")), 2 * std::stod(row.at("v")), 1e-12);
    }
    EXPECT_THAT(statuses, ElementsAre("ok", "ok", "ok", "approximate", "approximate"));
    EXPECT_THAT(remarks_on(sweep, tally),
                ElementsAre(StartsWith("2 of 5 points marked approximate. The first, on line 5: From t = 0.5 s to 1 s"),
                            "4 of 5 points with a warning. The first, on line 3: From t = 1 s the motion is open.",
                            "1 of 5 points with a warning. The first, on line 6: The contact c1 cannot act."));
}

TEST(RunWarnings, SolvingTellsOfTheRunAtItsAnswer) {
    const Settings held = puck_with_doubts_when_fast();
    EXPECT_THAT(remarks_on_solving(held, "v=0:2", "final_puck_x=0.5"), IsEmpty());
    EXPECT_THAT(remarks_on_solving(held, "v=0:2", "final_puck_x=2"),
                ElementsAre("At v = 1: From t = 1 s the motion is open."));
    EXPECT_THAT(remarks_on_solving(held, "v", "final_puck_x=6"),
                ElementsAre(HasSubstr("is open"), AllOf(StartsWith("At v = 3: "), HasSubstr("is approximate"))));
}

TEST(RunWarnings, SolvingTellsOfApproximateRunsElsewhereAndWhenItFails) {
    const Settings held = puck_with_doubts_when_fast();
    EXPECT_THAT(remarks_on_solving(held, "v", "final_puck_x=0.5"),
                ElementsAre(StartsWith("Some runs are approximate")));
    EXPECT_THAT(remarks_on_solving(held, "v=0:2", "final_puck_x=5"),
                testing::Contains("At v = 2: From t = 0.5 s the motion is open."));
}

TEST(RunWarnings, AFitTellsOfTheRunThatItFound) {
    const Settings guess = puck_with_doubts_when_fast();
    Random random(1);
    const MadeColumn place{"puck_x (m)", [](double t) { return 3 * t; }, 0.001};
    FitRequest request{guess, recording_of(made_file({place}, 1.5, 30, random), guess), {"v"}};
    request.recording.time_zero_is_guessed = false;
    const FitResult result = fit(request);
    expect_finds(result.estimates.at(0), 3);
    EXPECT_THAT(result.warnings, AllOf(testing::Contains(HasSubstr("the motion is open")),
                                       testing::Contains(HasSubstr("the motion is approximate"))));
}

}  // namespace
}  // namespace spinlab::test
