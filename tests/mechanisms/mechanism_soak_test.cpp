// A soak that excuses too much, or whose files are refused, would pass without having looked.

#include "tests/support/mechanism_soak.hpp"

#include <gmock/gmock.h>

#include "app/lessons/lesson.hpp"
#include "tests/support/joined_bodies.hpp"

namespace spinlab::test {
namespace {

TEST(MechanismSoak, NoCrowdIsRefused) {
    for (int seed = 0; seed < 200; ++seed)
        EXPECT_NO_THROW(std::ignore = parse_lesson(random_crowd_text(seed), "crowd")) << seed;
}

// Bodies are numbered from 1 in the order of their names.
TEST(MechanismSoak, LinksAreExcusedOnlyWhileTheirLoopIsClosed) {
    const auto motion = run(parse_lesson(R"toml(format = 2
        duration = 0.2
        [parts]
        a = { kind = "rod", from = [0, 0], to = [0, -1], mass = 1 }
        b = { kind = "rod", from = [0, -1], to = [2, -1], mass = 1 }
        c = { kind = "rod", from = [2, 0], to = [2, -1], mass = 1 }
        d = { kind = "rod", from = [4, 0], to = [4, -1], mass = 1 }
        a_top = { kind = "pin", joins = ["a"], at = "a.from" }
        a_b = { kind = "pin", joins = ["a", "b"], at = "a.to" }
        b_c = { kind = "pin", joins = ["b", "c"], at = "c.to" }
        c_top = { kind = "pin", joins = ["c"], at = "c.from", until = 0.1 }
        d_top = { kind = "pin", joins = ["d"], at = "d.from" })toml",
                                         "loop")
                                .settings);
    EXPECT_TRUE(JoinedBodies(*motion, 0).are_linked(1, 3));
    EXPECT_FALSE(JoinedBodies(*motion, 0).are_linked(1, 4));
    EXPECT_FALSE(JoinedBodies(*motion, 0.1).are_linked(1, 3));
    EXPECT_TRUE(JoinedBodies(*motion, 0.1).are_linked(2, 3));
}

}  // namespace
}  // namespace spinlab::test
