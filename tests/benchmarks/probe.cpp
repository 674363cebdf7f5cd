#include <fmt/core.h>

#include "app/explore/grain/clump_file.hpp"
#include "app/explore/grain/probe_tables.hpp"
#include "tests/benchmarks/harness.hpp"
#include "tests/support/all_pairs.hpp"

namespace spinlab::bench {
namespace {

double milliseconds_to_probe(const grains::Experiment& experiment, bool with_table) {
    return least_milliseconds([&] {
        OutputFile nowhere("/dev/null");
        write_probe_tables(grains::Prober(experiment), Dialect::comma, {with_table ? &nowhere : nullptr}, core_count());
    });
}

}  // namespace

void grain_probe() {
    const std::filesystem::path cases = SPINLAB_TEST_DATA "/probe";
    const grains::Experiment experiment{
        read_clump(cases / "bench.central.csv"), read_clump(cases / "bench.tracer.csv"), 1e-6, {1000, 10, 4}};
    const grains::Prober prober(experiment);
    const double whole = milliseconds_to_probe(experiment, true);
    const auto report = [&](std::string_view work, double time) {
        fmt::print("{:<44} {:>12.0f} {:>10.2f}\n", work, time, time / whole);
    };
    fmt::print("Two clumps of 51 spheres at 1000 x 10 x 4, with the CPU time of all {} threads\n", core_count());
    fmt::print("{:<44} {:>12} {:>10}\n", "work", "CPU (ms)", "ratio");
    report("search, area and table", whole);
    report("search and area", milliseconds_to_probe(experiment, false));

    std::vector<grains::Probe> probes(prober.count());
    report("search", least_milliseconds([&] {
               for (std::int64_t i = 0; i < prober.count(); ++i) probes[i] = prober.at(i);
           }));
    double difference = 0;
    report("a plain loop over all pairs, search only", least_milliseconds([&] {
               for (const grains::Probe& probe : probes)
                   difference = std::max(difference, std::abs(test::AllPairs(experiment, probe).mu - probe.mu));
           }));

    grains::Experiment larger = experiment;
    larger.sampling.points *= 10;
    report("ten times the points", milliseconds_to_probe(larger, true));
    for (const int bumps : {50, 500, 5000}) {
        larger = {grains::make_clump({3, 0.5, bumps, 0.08, true, false, 1}),
                  grains::make_clump({3, 0.5, bumps, 0.08, true, false, 2}), experiment.overlap, experiment.sampling};
        report(fmt::format("{} random bumps on each", bumps), milliseconds_to_probe(larger, true));
    }
    fmt::print("The two searches differ in mu by at most {:.1e}.\n", difference);
}

}  // namespace spinlab::bench
