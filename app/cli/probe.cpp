#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/explore/grain/clump_file.hpp"
#include "app/explore/grain/probe_tables.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::cli {
namespace {

grains::Sampling sampling_from(const ProbeArguments& arguments) {
    constexpr std::array<std::string_view, 2> names{"lattice", "random"};
    const auto count = [](std::string_view name, const std::optional<std::string>& typed, std::int64_t otherwise) {
        return typed ? whole_from(name, *typed, 1, most_directions) : otherwise;
    };
    const grains::Sampling usual;
    return {count("points", arguments.points, usual.points),
            count("orientations", arguments.orientations, usual.orientations),
            count("rolls", arguments.rolls, usual.rolls),
            index_of_name(arguments.sampling, names, "there is no sampling") == 1, seed_from(arguments.seed)};
}

void tell_summary(const grains::Summary& summary, int dimension) {
    const auto tell = [](const std::string& name, std::optional<double> figure) {
        fmt::print(stderr, "{:<24}{}\n", name, figure ? brief(*figure, 8) : i18n("none"));
    };
    fmt::print(stderr, "{:<24}{}\n", i18n("probes"), summary.probes);
    tell(i18n("mean mu"), summary.mean_mu);
    tell(i18n("spread of mu"), summary.spread_mu);
    tell(i18n("mean separation"), summary.mean_separation);
    tell(i18n("share of misses"), summary.miss_share);
    tell(i18n("share of core contacts"), summary.core_share);
    tell(dimension == 2 ? i18n("accessible perimeter") : i18n("accessible area"), summary.area);
}

}  // namespace

std::int64_t whole_from(std::string_view name, std::string_view typed, std::int64_t least, std::int64_t most) {
    const std::optional<double> number = parse_number(typed);
    if (number && *number >= static_cast<double>(least) && *number <= static_cast<double>(most) &&
        *number == std::round(*number))
        return static_cast<std::int64_t>(*number);
    throw InputError(i18n("%1 must be a whole number from %2 to %3, not %4",
                          {name, std::to_string(least), std::to_string(most), in_quotes(typed)}));
}

std::uint64_t seed_from(const std::optional<std::string>& typed) {
    if (!typed) return 0;
    // A double would drop the last digits of a long seed.
    const std::string_view digits = trimmed(*typed);
    std::uint64_t seed = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), seed);
    if (error == std::errc() && end == digits.data() + digits.size()) return seed;
    throw InputError(i18n("seed must be a whole number from 0 to %1, in digits, not %2",
                          {std::to_string(UINT64_MAX), in_quotes(*typed)}));
}

int probe_clumps(const ProbeArguments& arguments) {
    const grains::Sampling sampling = sampling_from(arguments);
    const double overlap = number_for("overlap", arguments.overlap);
    const Dialect dialect = dialect_from(arguments.table);
    const int threads = threads_from(arguments.threads);
    std::vector<std::string> outputs{arguments.table.out};
    for (const auto& path : {arguments.asperities, arguments.summary}) {
        if (path) outputs.push_back(*path);
    }
    require_distinct(outputs, {arguments.central, arguments.tracer});
    if (std::ranges::count(outputs, "") + std::ranges::count(outputs, "-") > 1)
        throw InputError(i18n("two tables would both be written to standard output. Give each a file of its own"));

    grains::Experiment experiment{read_clump(arguments.central), read_clump(arguments.tracer), overlap, sampling};
    require_possible(experiment);
    const grains::Prober prober(std::move(experiment));

    OutputFile probes(arguments.table.out);
    std::optional<OutputFile> asperities;
    std::optional<OutputFile> summary_file;
    ProbeFiles files{&probes};
    if (arguments.asperities) files.asperities = &asperities.emplace(*arguments.asperities);
    if (arguments.summary) files.summary = &summary_file.emplace(*arguments.summary);
    const grains::Summary summary = write_probe_tables(prober, dialect, files, threads, ProgressBar().callback());
    std::vector<OutputFile*> written{files.probes, files.asperities, files.summary};
    std::erase(written, nullptr);
    for (OutputFile* file : written) file->flush();
    for (OutputFile* file : written) file->commit();
    tell_summary(summary, prober.experiment().central.dimension);
    return 0;
}

}  // namespace spinlab::cli
