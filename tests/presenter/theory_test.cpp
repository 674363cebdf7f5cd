#include <gmock/gmock.h>

#include "app/presenter/panels/theory.hpp"

namespace spinlab::test {
namespace {

TEST(TheorySheet, CountsDigitsAndBracketsNegativeNumbers) {
    EXPECT_EQ(presenter::agreement({.predicted = 2, .simulated = 2.00001}), "5 digits agree");
    EXPECT_EQ(presenter::agreement({.predicted = 2, .simulated = 1}), "they differ by 50%");
    EXPECT_EQ(presenter::with_numbers({.formula = "E = [m] * [v_x]^2", .terms = {{"m", 2e-7}, {"v_x", -1.5}}}),
              "= (2 × 10^{−7}) · (−1.5)^2");
    const figure::Formula letter = figure::typeset("x", 20, 1);
    EXPECT_GT(figure::typeset("\\frac{x}{x}", 20, 1).descent, letter.ascent / 2);
    EXPECT_GT(figure::typeset("\\sqrt{x}", 20, 1).ascent, letter.ascent);
    EXPECT_GT(figure::typeset("x_x", 20, 1).descent, letter.descent);
}

TEST(TheorySheet, EveryTermOfEverySceneHasItsNumber) {
    for (const Scene& scene : catalogue()) {
        for (const Prediction& prediction : run(Settings(scene))->theory())
            EXPECT_EQ(presenter::with_numbers(prediction).find('['), std::string::npos) << prediction.title;
    }
}

}  // namespace
}  // namespace spinlab::test
