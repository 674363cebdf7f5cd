// Holds spinlab-cli against every table in tests/data/reference. A row gives a scene, its settings, a time, and the
// value that one column has then. For event:NAME[:PART] it is the time of the first such event, and for final:COLUMN
// the value in the last row, and for outcome:NAME that outcome. In place of a scene it may name a mechanism's file.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "scenes/language/text.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {

struct Written {
    CsvRow last_row;
    std::vector<CsvRow> events;
    CsvRow outcomes;
};

bool asks_for_outcome(const CsvRow& reference) { return reference.at("quantity").starts_with("outcome:"); }

Written run_case(const CsvRow& reference) {
    const TemporaryFolder folder;
    const std::string& duration = reference.at("t");
    std::string scene = reference.at("scene");
    if (scene.ends_with(".spinlab")) scene = source_path("tests/data/reference/" + scene).string();
    const auto last_row_of = [&](std::vector<std::string> call) {
        for (const std::string& assignment : words_of(reference.at("settings"))) call.push_back("--set=" + assignment);
        const Finished done = run_cli(call);
        if (done.status != 0) throw std::runtime_error(done.err);
        return parse_csv(done.out).back();
    };
    if (asks_for_outcome(reference))
        return {.outcomes = last_row_of({"sweep", scene, "--vary=duration=" + duration + ":" + duration + ":1"})};
    return {last_row_of({"run", scene, "--duration=" + duration, "--interval=" + exact(std::stod(duration) / 6.5),
                         "--events=" + folder / "events.csv"}),
            parse_csv(read_file(folder / "events.csv"))};
}

std::string observed(const Written& written, const CsvRow& reference) {
    const std::vector<std::string> quantity = split(reference.at("quantity"), ':');
    if (asks_for_outcome(reference)) return written.outcomes.at(quantity.at(1));
    if (quantity[0] == "final") return written.last_row.at(quantity.at(1));
    if (quantity[0] != "event") {
        EXPECT_EQ(std::stod(written.last_row.at("t")), std::stod(reference.at("t")));
        return written.last_row.contains(quantity[0]) ? written.last_row.at(quantity[0]) : "";
    }
    const auto first = std::ranges::find_if(written.events, [&](const CsvRow& event) {
        return event.at("event") == quantity.at(1) && (quantity.size() < 3 || event.at("part") == quantity[2]);
    });
    return first == written.events.end() ? "" : first->at("t");
}

std::vector<std::string> table_names() {
    std::vector<std::string> names;
    for (const auto& file : std::filesystem::directory_iterator(source_path("tests/data/reference"))) {
        if (file.path().extension() == ".csv") names.push_back(file.path().stem().string());
    }
    std::ranges::sort(names);
    return names;
}

TEST(ReferenceTables, EveryValueHolds) {
    std::map<std::string, Written> runs;
    for (const std::string& table : table_names()) {
        const auto references = parse_csv(read_file(source_path("tests/data/reference/" + table + ".csv")));
        EXPECT_FALSE(references.empty()) << table;
        for (const CsvRow& reference : references) {
            const std::string call = reference.at("scene") + " " + reference.at("settings") +
                                     " t=" + reference.at("t") + (asks_for_outcome(reference) ? " as a sweep" : "");
            SCOPED_TRACE(table + ": " + call + ": " + reference.at("quantity"));
            if (!runs.contains(call)) runs[call] = run_case(reference);
            const std::string got = observed(runs[call], reference);
            if (reference.at("tolerance").empty() || got.empty()) {
                EXPECT_EQ(got, reference.at("expected"));
                continue;
            }
            const double expected = std::stod(reference.at("expected"));
            EXPECT_NEAR(std::strtod(got.c_str(), nullptr), expected,
                        std::stod(reference.at("tolerance")) * std::max(1.0, std::abs(expected)));
        }
    }
    EXPECT_FALSE(runs.empty());
}

}  // namespace
}  // namespace spinlab::test
