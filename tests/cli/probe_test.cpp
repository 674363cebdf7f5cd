#include <gmock/gmock.h>

#include <cmath>

#include "app/explore/grain/probe_tables.hpp"
#include "scenes/language/input_error.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {

std::string probe_case(const std::string& name) { return (source_path("tests/data/probe") / name).string(); }

Finished probed(const std::string& central, const std::string& tracer, const std::string& flags,
                const std::vector<std::string>& more = {}) {
    std::vector<std::string> call = words_of(flags);
    call.insert(call.begin(), {"probe", central, tracer});
    call.insert(call.end(), more.begin(), more.end());
    return run_cli(call);
}

Finished probed_case(const std::string& name, const std::string& flags, const std::vector<std::string>& more = {}) {
    return probed(probe_case(name + ".central.csv"), probe_case(name + ".tracer.csv"), flags, more);
}

void expect_probe_row(const CsvRow& row, const CsvRow& expected) {
    for (const auto& [column, cell] : expected) {
        ASSERT_EQ(row.at(column).empty(), cell.empty()) << column;
        if (cell.empty()) continue;
        EXPECT_NEAR(std::stod(row.at(column)), std::stod(cell), 1e-9 * std::max(1.0, std::stod(cell))) << column;
    }
}

TEST(CliProbe, AgreesWithTheBruteForceReference) {
    const std::vector<CsvRow> cases = parse_csv(read_file(probe_case("cases.csv")));
    ASSERT_EQ(cases.size(), 6);
    for (const CsvRow& given : cases) {
        SCOPED_TRACE(given.at("name"));
        std::string flags;
        for (const char* flag : {"points", "orientations", "rolls", "overlap"})
            flags.append(" --").append(flag).append("=").append(given.at(flag));
        const auto rows = parse_csv(probed_case(given.at("name"), flags.substr(1)).out);
        const auto expected = parse_csv(read_file(probe_case(given.at("name") + ".expected.csv")));
        ASSERT_EQ(rows.size(), expected.size());
        for (std::size_t i = 0; i < rows.size(); ++i) expect_probe_row(rows[i], expected[i]);
    }
}

TEST(CliProbe, TheSummaryHasTheReferenceMeans) {
    const TemporaryFolder folder;
    const Finished done = probed_case("bench", "--overlap 1e-6 --points 1000 --orientations 10 --rolls 4 --summary -",
                                      {"--out", folder / "map.csv"});
    const CsvRow summary = parse_csv(done.out).at(0);
    EXPECT_EQ(summary.at("probes"), "40000");
    EXPECT_NEAR(std::stod(summary.at("mean_mu")), 0.51333754, 5e-9);
    EXPECT_NEAR(std::stod(summary.at("mean_separation")), 0.95855150, 5e-9);
    EXPECT_THAT(done.err, testing::HasSubstr("0.51333754"));
}

TEST(CliProbe, BytesDoNotDependOnTheThreads) {
    const TemporaryFolder folder;
    const auto tables = [&](const std::string& flags) {
        const Finished done =
            probed_case("large_overlap", "--overlap 0,02 --points 9000 --sampling random --dialect semicolon " + flags,
                        {"--asperities", folder / "a.csv", "--summary", folder / "s.csv"});
        EXPECT_EQ(done.status, 0);
        return done.out + read_file(folder / "a.csv") + read_file(folder / "s.csv");
    };
    const std::string alone = tables("--threads 1");
    EXPECT_TRUE(alone == tables("--threads 7"));
    EXPECT_FALSE(alone == tables("--seed 1"));
    EXPECT_EQ(alone.find('.'), std::string::npos);
}

TEST(CliProbe, EachRowHasItsAnglesAndItsAsperities) {
    const TemporaryFolder folder;
    const Finished done = probed_case("large_overlap", "--overlap 0.02 --points 9 --orientations 70 --rolls 3",
                                      {"--asperities", folder / "a.csv"});
    const auto asperities = parse_csv(read_file(folder / "a.csv"));
    std::size_t next = 0;
    for (const CsvRow& row : parse_csv(done.out)) {
        const auto at = [&](const char* column) { return std::stod(row.at(column)); };
        EXPECT_NEAR(std::sin(at("d_polar")) * std::sin(at("d_azimuth")), at("dy"), 1e-14);
        EXPECT_NEAR(std::cos(at("f_polar")), 1 - (2 * at("orientation") + 1) / 70, 1e-14);
        EXPECT_NEAR(at("roll_angle"), at("roll") * std::acos(-0.5), 1e-14);
        double largest = 0;
        for (int i = 0; i < at("central_contacts"); ++i) {
            EXPECT_EQ(asperities.at(next).at("orientation"), row.at("orientation"));
            largest = std::max(largest, std::stod(asperities.at(next++).at("mu")));
        }
        EXPECT_EQ(largest, at("mu_asperity"));
    }
    EXPECT_EQ(next, asperities.size());
    EXPECT_GT(next, 9 * 70 * 3);
}

void expect_grain_refusal(const Finished& done, const std::string& reason) {
    EXPECT_EQ(done.status, 2) << reason;
    EXPECT_EQ(done.out, "");
    EXPECT_THAT(done.err, testing::HasSubstr(reason));
}

TEST(CliProbe, RefusesWithAReason) {
    for (const auto& [flags, reason] : std::map<std::string, std::string>{
             {"--overlap 0", "must be positive"},
             {"--overlap=-1", "must be positive"},
             {"--overlap 0.8", "no pair"},
             {"--overlap deep", "overlap"},
             {"--overlap 0.1 --points 0", "points must be"},
             {"--overlap 0.1 --orientations 1.5", "orientations must be"},
             {"--overlap 0.1 --rolls 1e30", "rolls must be"},
             {"--overlap 0.1 --points 2e6 --orientations 2e6 --rolls 2e6", "at most 1000000000"},
             {"--overlap 0.1 --sampling randm", "'random'"},
             {"--overlap 0.1 --seed=-1", "seed must be"},
             {"--overlap 0.1 --summary -", "standard output"}})
        expect_grain_refusal(probed_case("sphere_sphere", flags), reason);
    expect_grain_refusal(probed_case("gear_gear", "--overlap 0.01 --rolls 2"), "rolls must be 1 in 2D");
    expect_grain_refusal(probed(probe_case("gear_gear.central.csv"), probe_case("bench.tracer.csv"), "--overlap 0.01"),
                         "same dimension");
}

TEST(CliProbe, ImpossibleClumpsAreRefusedWhereverTheyComeFrom) {
    for (const grains::Clump& clump : {grains::Clump{}, grains::make_clump({3, 0}), grains::make_clump({3, 1e200}),
                                       grains::make_clump({3, 1, 100'000})}) {
        EXPECT_THROW(require_possible({clump, grains::make_clump({}), 0.1}), InputError);
    }
}

TEST(CliProbe, NoTableReplacesAClump) {
    const TemporaryFolder folder;
    const std::string clump = folder / "clump.csv";
    write_file(clump, "x,y,radius\n0,0,1\n");
    for (const char* flag : {"--out", "--asperities", "--summary"})
        expect_grain_refusal(probed(clump, clump, "--overlap 0.1", {flag, clump}), "is an input");
    EXPECT_EQ(read_file(clump), "x,y,radius\n0,0,1\n");
}

TEST(CliClump, TipsLieOnTheRadius) {
    for (const std::string flags : {"--dimension 2", "--placement random --seed 4", "--dimension 3"}) {
        const std::string call = "clump --bumps 12 --radius 2 --bump-radius 0,5 " + flags;
        EXPECT_EQ(parse_csv(run_cli(words_of(call)).out).at(0).at("radius"), "1.5");
        const auto bumps = parse_csv(run_cli(words_of(call + " --hollow")).out);
        ASSERT_EQ(bumps.size(), 12);
        for (const CsvRow& bump : bumps) {
            ASSERT_EQ(bump.contains("z"), flags != "--dimension 2");
            const double z = bump.contains("z") ? std::stod(bump.at("z")) : 0;
            EXPECT_NEAR(std::hypot(std::stod(bump.at("x")), std::stod(bump.at("y")), z), 1.5, 1e-14);
            EXPECT_EQ(bump.at("radius"), "0.5");
        }
    }
}

TEST(CliClump, RefusesWithAReason) {
    for (const auto& [flags, reason] : std::map<std::string, std::string>{{"100000", "bumps must be"},
                                                                          {"0 --hollow", "empty"},
                                                                          {"5 --bump-radius 1", "bump-radius must"},
                                                                          {"5 --radius 0", "radius must be positive"},
                                                                          {"5 --dimension 4", "dimension must be"}})
        expect_grain_refusal(run_cli(words_of("clump --bumps " + flags)), reason);
}

}  // namespace
}  // namespace spinlab::test
