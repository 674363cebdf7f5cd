#include <gmock/gmock.h>

#include <boost/property_tree/ptree.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <set>
#include <sstream>

#include "tests/support/files.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {

/// This attribute of each element of a class. Throws if the SVG is not well formed.
std::multiset<std::string> attributes_in(const std::string& svg, const std::string& of_class, const std::string& name) {
    std::istringstream stream(svg);
    boost::property_tree::ptree tree;
    boost::property_tree::read_xml(stream, tree);
    std::multiset<std::string> values;
    for (const auto& [tag, element] : tree.get_child("svg")) {
        if (element.get("<xmlattr>.class", "") == of_class) values.insert(element.get("<xmlattr>." + name, ""));
    }
    return values;
}

std::string svg_for(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"figure", "--out=-"});
    const Finished finished = run_cli(std::move(arguments));
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
}

TEST(FigureCommand, NamesEachArrowAndKeepsEachLabelsIdThroughTheRun) {
    const std::string svg = svg_for({"heavy_pulley", "--forces"});
    EXPECT_THAT(attributes_in(svg, "arrow", "data-symbol"),
                testing::UnorderedElementsAre("m_1g", "N", "f", "T_1", "T_1", "F", "m_{p}g", "T_2", "T_2", "m_2g"));
    const std::multiset<std::string> ids = attributes_in(svg, "label", "id");
    EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 10);
    EXPECT_EQ(attributes_in(svg_for({"heavy_pulley", "--forces", "--at", "0.7"}), "label", "id"), ids);
}

TEST(FigureCommand, ForPrintHasNeitherColoursNorValues) {
    const std::string svg = svg_for({"atwood", "--apart", "--print", "--size", "900x500"});
    EXPECT_THAT(svg, testing::HasSubstr(R"(viewBox="0 0 900 500")"));
    for (const char* unit : {" N<", " kg<", " s<", " m<"}) EXPECT_THAT(svg, testing::Not(testing::HasSubstr(unit)));
    EXPECT_THAT(attributes_in(svg, "label", "fill"), testing::Each("#000000"));
}

TEST(FigureCommand, ShowsAStepsViewAndKeepsUsersTextAsText) {
    const TemporaryFolder folder;
    write_file(folder / "a.spinlab", R"(format = 2
title = "</title><script>"
[parts]
ball = { kind = "disc", at = [0, 0], radius = 1, mass = 1, symbol = "<b>&\"" }
[[steps]]
question = "?"
apart = true
)");
    EXPECT_TRUE(attributes_in(svg_for({folder / "a.spinlab"}), "arrow", "data-symbol").empty());
    const std::string svg = svg_for({folder / "a.spinlab", "--step", "1"});
    EXPECT_THAT(attributes_in(svg, "arrow", "data-symbol"), testing::ElementsAre("<b>&\"g"));
    EXPECT_THAT(svg, testing::Not(testing::AnyOf(testing::HasSubstr("<script"), testing::HasSubstr("<b>"))));
}

TEST(FigureCommand, RefusesAWrongFlagWithItsCauseAndWritesNothing) {
    const TemporaryFolder folder;
    for (const auto& [flag, cause] : {std::pair("--size=big", "WIDTHxHEIGHT"),
                                      {"--size=0x720", "from 64 to 8192"},
                                      {"--size=800x1e9", "height"},
                                      {"--at=-1", "0 s or more"},
                                      {"--at=soon", "number"},
                                      {"--body=cat", "no body"},
                                      {"--force", "--forces"}}) {
        const Finished finished = run_cli({"figure", "atwood", flag, "--out", folder / "a.svg"});
        EXPECT_EQ(finished.status, 2) << flag;
        EXPECT_THAT(finished.err, testing::HasSubstr(cause));
    }
    EXPECT_THAT(run_cli({"figure", "atwood", "--out", folder / "a.png"}).err, testing::HasSubstr(".svg"));
    EXPECT_TRUE(folder.names().empty());
}

}  // namespace
}  // namespace spinlab::test
