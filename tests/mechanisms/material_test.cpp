// How a pair's friction and bounce follow from what its members and its contact give.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "app/lessons/lesson.hpp"
#include "scenes/language/input_error.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

/// Each of these is a list of further keys, with a comma before each.
struct GivenKeys {
    std::string floor;
    std::string body;
    std::optional<std::string> contact;
};

std::unique_ptr<Run> run_on_floor_with(const std::string& body, const GivenKeys& keys) {
    std::string text = fmt::format(
        "format = 2\nduration = 0.1\n[sliders]\ng = 10\n[parts]\n"
        "floor = {{ kind = 'track', from = [-9, 0], to = [9, 0] {} }}\nit = {{ mass = 1, {} {} }}\n",
        keys.floor, body, keys.body);
    if (keys.contact) text += "pair = { kind = 'contact', between = ['it', 'floor'] " + *keys.contact + " }\n";
    return run(parse_lesson(text, "materials").settings);
}

double sliding_friction_with(const GivenKeys& keys) {
    return -number_at(*run_on_floor_with("kind = 'point', at = [0, 0], velocity = [5, 0]", keys), "it_ax", 0.05) / 10;
}

/// Of a block that weighs 10 N and is pushed with 5 N.
double pushed_acceleration_with(GivenKeys keys) {
    keys.body += " }\npush = { kind = 'force', at = 'it', force = [5, 0]";
    return number_at(*run_on_floor_with("kind = 'block', at = [0, 0.05], size = [1, 0.1]", keys), "it_ax", 0.05);
}

TEST(Materials, APairTakesTheLesserFrictionThatIsGiven) {
    EXPECT_NEAR(sliding_friction_with({", mu = 0.5", ", mu = 0.2"}), 0.2, 1e-12);
    EXPECT_NEAR(sliding_friction_with({", mu = 0.1", ", mu = 0.2"}), 0.1, 1e-12);
    EXPECT_NEAR(sliding_friction_with({", mu = 0", ", mu = 0.2"}), 0, 1e-12);
    EXPECT_NEAR(sliding_friction_with({"", ", mu = 0.2"}), 0.2, 1e-12);
    EXPECT_NEAR(sliding_friction_with({", mu = 0.5", ", restitution = 0.2"}), 0.5, 1e-12);
    EXPECT_NEAR(sliding_friction_with({"", ""}), 0, 1e-12);
}

TEST(Materials, AContactOverrulesItsMembersKeyByKey) {
    EXPECT_NEAR(sliding_friction_with({", mu = 0.5", ", mu = 0.2", ", mu = 0.7"}), 0.7, 1e-12);
    EXPECT_NEAR(sliding_friction_with({", mu = 0.5", ", mu = 0.2", ", restitution = 0.7"}), 0.2, 1e-12);
}

TEST(Materials, StaticFrictionIsTheLesserThatIsGivenButNeverBelowKinetic) {
    EXPECT_NEAR(pushed_acceleration_with({", mu = 0.1", ", mu = 0.3, mu_s = 0.6"}), 0, 1e-12);
    EXPECT_NEAR(pushed_acceleration_with({", mu = 0.1, mu_s = 0.4", ", mu = 0.3, mu_s = 0.6"}), 4, 1e-12);
    EXPECT_NEAR(pushed_acceleration_with({", mu = 0.6", ", mu_s = 0.2"}), 0, 1e-12);
    EXPECT_NEAR(pushed_acceleration_with({", mu = 0.6", "", ", mu_s = 0.2"}), 0, 1e-12);
    EXPECT_THROW(pushed_acceleration_with({"", ", mu = 0.6, mu_s = 0.2"}), InputError);
}

TEST(Materials, ADiscBringsItsOwnRollingResistance) {
    const auto motion =
        run_on_floor_with("kind = 'disc', on = 'floor', along = 1, radius = 0.1, speed = 1, rolling = true",
                          {", mu = 0.5", ", rolling_resistance = 0.03"});
    EXPECT_NEAR(number_at(*motion, "it_ax", 0.05), -0.03 * 10 / 1.5, 1e-12);
}

TEST(Materials, TwoBodiesBounceWithTheLesserRestitutionThatIsGiven) {
    const auto struck_speed = [](const std::string& keys) {
        const std::string text =
            "format = 2\nduration = 1\n[sliders]\ng = 0\n[parts]\n"
            "a = { kind = 'disc', at = [0, 0], radius = 0.1, mass = 1, velocity = [2, 0], restitution = 0.8 }\n"
            "b = { kind = 'disc', at = [1, 0], radius = 0.1, mass = 1" +
            keys + " }";
        return number_at(*run(parse_lesson(text, "materials").settings), "b_vx", 1);
    };
    EXPECT_NEAR(struck_speed(""), 1 + 0.8, 1e-12);
    EXPECT_NEAR(struck_speed(", restitution = 0.5"), 1 + 0.5, 1e-12);
}

}  // namespace
}  // namespace spinlab::test
