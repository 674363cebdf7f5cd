#include "app/figure/text/markup.hpp"

#include <gtest/gtest.h>
#include "scenes/language/symbols.hpp"

namespace spinlab::test {
namespace {

std::string italics_of(std::string_view markup) {
    std::string italics;
    for (const figure::Span& span : figure::spans_of(markup)) italics += span.is_italic ? span.text + "|" : "";
    return italics;
}

TEST(Markup, LowersWhatFollowsALoneLetterAndLeavesNamesWhole) {
    EXPECT_EQ(figure::html_of("m_1g, I_cm and μ_s"), "m<sub>1</sub>g, I<sub>cm</sub> and μ<sub>s</sub>");
    EXPECT_EQ(figure::html_of("F_{left hand} x^{2}"), "F<sub>left hand</sub> x<sup>2</sup>");
    for (const char* name : {"axle_torque", "a_b_c", "x_axis", "_", "a_", "a_{open", "2^x"})
        EXPECT_EQ(figure::html_of(name), name);
}

TEST(Markup, SetsSymbolsInItalicsAndUnitsAndWordsUpright) {
    EXPECT_EQ(italics_of("N_1 = 19.6 N"), "N|");
    EXPECT_EQ(italics_of("mg sin θ"), "mg|θ|");
    EXPECT_EQ(italics_of("L = 2 kg m²/s"), "L|");
    EXPECT_EQ(italics_of("a flash every 0.5 s"), "");
    EXPECT_EQ(italics_of("speed v of it"), "v|");
}

TEST(Markup, OfAProductKeepsItsFactorsApart) {
    EXPECT_EQ(figure::html_of(product_of("m_p", "g")), "m<sub>p</sub>g");
    EXPECT_EQ(figure::html_of(product_of("m_A+m_B", "g")), "(m<sub>A</sub>+m<sub>B</sub>)g");
    EXPECT_EQ(figure::html_of(subscripted("F_s", "2")), "F<sub>s2</sub>");
}

TEST(Markup, KeepsUsersTextAsText) {
    EXPECT_EQ(figure::html_of("<b>&\"x_{</sub>}"), "&lt;b&gt;&amp;&quot;x<sub>&lt;/sub&gt;</sub>");
    EXPECT_EQ(figure::escaped("a\x01"), "a\ufffd");
}

}  // namespace
}  // namespace spinlab::test
