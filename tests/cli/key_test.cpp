#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {

TEST(KeyCommand, GivesEachVariantItsOwnAnswerAndKeepsTextAsText) {
    const TemporaryFolder folder;
    write_file(folder / "a.spinlab", R"(format = 2
        scene = "atwood"
        settings = { m2 = 2, pulley_mass = 0 }
        steps = [{ question = "{m1}", answer = "=1+1", vary = { m1 = "2.5:9:14" }, asks = "a@0" }])");
    const Finished finished = run_cli({"key", folder / "a.spinlab", "--variants", "14"});
    EXPECT_EQ(finished.status, 0);
    EXPECT_EQ(finished.err, "");
    const std::vector<std::string> lines = split(finished.out, '\n');
    EXPECT_THAT(lines.at(0), testing::StartsWith("variant,step,question,answer,value,unit"));
    for (int variant = 1; variant <= 14; ++variant) {
        const std::vector<std::string> cells = split(lines.at(variant), ',');
        const double mass = std::stod(cells.at(2));
        EXPECT_EQ(cells.at(3), "'=1+1");
        EXPECT_NEAR(std::stod(cells.at(4)), 9.81 * (mass - 2) / (mass + 2), 1e-10);
        EXPECT_THAT(cells.at(5), testing::StartsWith("m/s^2"));
    }
    EXPECT_EQ(run_cli({"key", folder / "a.spinlab", "--variants", "0"}).status, 2);
}

}  // namespace
}  // namespace spinlab::test
