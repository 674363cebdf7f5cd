#include <gmock/gmock.h>

#include <atomic>

#include "app/explore/sweeps/sweep_map.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/input_error.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

std::vector<double> values_along(std::string_view typed) {
    const SweepAxis axis = SweepAxis::typed(scene_named("sphere"), typed);
    std::vector<double> values(axis.size());
    for (std::int64_t i = 0; i < axis.size(); ++i) values[i] = axis[i];
    return values;
}

TEST(SweepAxis, GivesTheDecimalsThatPeopleExpect) {
    using testing::ElementsAre;
    EXPECT_THAT(values_along("v0x=-0.3:0.3:7"), ElementsAre(-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3));
    EXPECT_THAT(values_along(" MU = 0,7 : 0,1 : 4 "), ElementsAre(0.7, 0.5, 0.3, 0.1));
    EXPECT_THAT(values_along("mu=1e-9:5e-9:5"), ElementsAre(1e-9, 2e-9, 3e-9, 4e-9, 5e-9));
    EXPECT_THAT(values_along("mu=0:1:4"), ElementsAre(0, 1.0 / 3, 2.0 / 3, 1));
    EXPECT_THAT(values_along("mu=1/3:2/3:3"), ElementsAre(1.0 / 3, testing::DoubleEq(0.5), 2.0 / 3));
    EXPECT_THAT(values_along("duration=2s:9s:1"), ElementsAre(2));
}

TEST(Sweep, VariesAChoiceByItsWords) {
    Scene scene = scene_named("sphere");
    scene.settings.push_back({.name = "coat", .limits = {0, 2}, .choices = {{"bare"}, {"felt"}, {"wax"}}});
    const TemporaryFolder folder;
    OutputFile file(folder / "coats.csv");
    write_sweep({Settings(scene), {SweepAxis::typed(scene, "coat=Wax:bare:3")}}, Dialect::comma, file);
    file.commit();
    std::vector<std::string> coats;
    for (const CsvRow& row : parse_csv(read_file(folder / "coats.csv"))) coats.push_back(row.at("coat"));
    EXPECT_THAT(coats, testing::ElementsAre("wax", "felt", "bare"));
    EXPECT_THROW(std::ignore = SweepAxis::typed(scene, "coat=bare:wax:4"), InputError);
}

TEST(SweepMap, ComesCoarseFirstAndSolvesEachPointOnce) {
    Scene scene = scene_named("sphere");
    std::atomic<int> runs = 0;
    scene.run = [&, real = scene.run](const Settings& settings, const std::stop_token& stop) {
        ++runs;
        return real(settings, stop);
    };
    SweepMap map({Settings(scene), {SweepAxis::typed(scene, "mu=0.1:0.5:33"), SweepAxis::typed(scene, "v0x=-1:1:20")}});
    std::stop_source stopped;
    stopped.request_stop();
    ASSERT_TRUE(map.refine());
    EXPECT_EQ(runs, 3 * 2);
    while (!map.is_finished()) map.refine();
    EXPECT_EQ(runs, 33 * 20);
    for (std::int64_t point = 0; point < map.sweep().size(); ++point)
        EXPECT_EQ(map.at(point / 20, point % 20).outcomes, map.sweep().solve(point).outcomes);
    EXPECT_FALSE(SweepMap(map.sweep()).refine({2, stopped.get_token()}));
}

}  // namespace
}  // namespace spinlab::test
