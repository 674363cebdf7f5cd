#include <gmock/gmock.h>

#include "app/lessons/lesson.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/typed_text.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using testing::HasSubstr;

std::string complaint_about(std::string_view assignments) {
    try {
        require_possible(settings_of("sphere", assignments));
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

TEST(TypedNumber, TakesEitherDecimalMarkAndEitherMinus) {
    for (const char* text : {"-0.3", "-0,3", "−0.3", " -.3\t", "\u00a0-3e-1", "-3E−1"}) {
        EXPECT_EQ(parse_number(text), -0.3) << text;
    }
    EXPECT_EQ(parse_number("+2"), 2.0);
}

TEST(TypedNumber, RefusesAllThatIsNotOneFiniteNumber) {
    for (const char* text :
         {"", " ", "nan", "inf", "-infinity", "1e999", "0x10", "1,000.5", "1 2", "+-1", "++1", "2m", "e"}) {
        EXPECT_FALSE(parse_number(text)) << text;
    }
    EXPECT_FALSE(parse_number(std::string(5000, '7')));
}

TEST(TypedNumber, MayBeAFractionOrCarryItsOwnUnit) {
    EXPECT_EQ(number_for("beta", "5/2"), 2.5);
    EXPECT_EQ(number_for("v0x", "1,5 m/s", "m/s"), 1.5);
    EXPECT_THROW(std::ignore = number_for("beta", "1/0"), InputError);
    EXPECT_THROW(std::ignore = number_for("radius", "15 cm", "m"), InputError);
}

TEST(TypedText, IsQuotedWithoutControlCharactersOrHalfALetter) {
    EXPECT_EQ(in_quotes("a\nb"), "'a?b'");
    EXPECT_EQ(in_quotes(std::string(59, 'a') + "μμ"), "'" + std::string(59, 'a') + "…'");
}

TEST(TypedSetting, IgnoresLetterCaseAndOffersTheNearestName) {
    EXPECT_EQ(settings_of("Sphere", "MU=0,3")["mu"], 0.3);
    EXPECT_THAT(complaint_about("raduis=2"), HasSubstr("Did you mean 'radius'?"));
    EXPECT_THAT(complaint_about("theta=2"), HasSubstr("Did you mean 'spin_theta'?"));
}

TEST(TypedSetting, StaticFrictionFollowsKineticUntilItIsSet) {
    EXPECT_EQ(settings_of("sphere", "mu=0.7")["mu_s"], 0.7);
    EXPECT_EQ(settings_of("sphere", "mu_s=0.9 mu=0.7")["mu_s"], 0.9);
    EXPECT_EQ(settings_of("sphere", "mu_s=0.9 mu_s=mu mu=0.7")["mu_s"], 0.7);
    EXPECT_THAT(complaint_about("mu_s=0.2 mu=0.7"), HasSubstr("may not be smaller"));
}

TEST(TypedSetting, OnlyTheLastValuesAreJudged) {
    EXPECT_EQ(complaint_about("mu_s=0.01 mu=0.005 radius=-1 radius=2"), "");
}

TEST(DraggedSetting, StopsAtTheEdgeOfWhatIsPossible) {
    const Settings from = settings_of("sphere", "mu=0.2 mu_s=0.35");
    EXPECT_EQ(moved_toward(from, "mu", 0.3)["mu"], 0.3);
    EXPECT_EQ(moved_toward(from, "mu", 0.5)["mu"], 0.35);
    EXPECT_EQ(moved_toward(from, "mu_s", 0)["mu_s"], 0.2);
}

TEST(MovedToward, StopsAtASensibleMassWhereOnlyNoneIsRefused) {
    const Settings from = parse_lesson(R"(format = 2
        sliders.m = { value = 1, range = [0, 3] }
        parts.ball = { kind = "disc", at = [0, 0], radius = 0.1, mass = "m" })",
                                       "ball")
                              .settings;
    const Settings least = moved_toward(from, "m", 0);
    EXPECT_EQ(least["m"], 0.01);
    EXPECT_EQ(moved_toward(least, "m", 0), least);
}

}  // namespace
}  // namespace spinlab::test
