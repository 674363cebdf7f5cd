#include "app/core/sweeps/sweep.hpp"

#include <fmt/core.h>

#include <cmath>

#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"
#include "language/input_error.hpp"
#include "language/typed_text.hpp"
#include "scenes/run.hpp"

namespace spinlab::cli {
namespace {

/// A table cannot say why, so the first point of each kind is explained.
void explain_missing_points(const Sweep& sweep, const SweepTally& tally) {
    for (const PointStatus status : {PointStatus::impossible, PointStatus::stopped}) {
        const auto [count, first] = tally.at(static_cast<std::size_t>(status));
        if (count == 0) continue;
        const Settings settings = sweep.settings_at(first);
        const auto refused = settings.refusal();
        fmt::print(stderr, "spinlab-cli: {} of {} points marked {}. The first, on line {}: {}\n", count, sweep.size(),
                   point_status_names.at(static_cast<std::size_t>(status)), first + 2,
                   refused ? refused->reason : run(settings)->early_stop());
    }
}

}  // namespace

int threads_from(const std::optional<std::string>& typed) {
    if (!typed) return core_count();
    const double threads = parse_number(*typed).value_or(0);
    if (threads >= 1 && threads <= max_threads && threads == std::round(threads)) return static_cast<int>(threads);
    throw InputError(
        fmt::format("threads must be a whole number from 1 to {}, not {}", max_threads, in_quotes(*typed)));
}

int sweep_scene(const SweepArguments& arguments) {
    const Settings held = settings_from(arguments.scene);
    std::vector<SweepAxis> axes;
    axes.reserve(arguments.ranges.size());
    for (const std::string& range : arguments.ranges) axes.push_back(SweepAxis::typed(held.scene(), range));
    const Sweep sweep(held, std::move(axes));
    const Dialect dialect = dialect_from(arguments.table);
    const int threads = threads_from(arguments.threads);
    require_distinct({arguments.table.out}, inputs_of(arguments.scene));

    OutputFile file(arguments.table.out);
    const SweepTally tally = write_sweep(sweep, dialect, file, ProgressBar().callback(), threads);
    file.commit();
    explain_missing_points(sweep, tally);
    return 0;
}

}  // namespace spinlab::cli
