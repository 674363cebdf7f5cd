#include "app/explore/sweeps/sweep.hpp"

#include <fmt/core.h>

#include <cmath>

#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/explore/sweeps/sweep_remarks.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::cli {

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
    for (const std::string& remark : remarks_on(sweep, tally)) fmt::print(stderr, "spinlab-cli: {}\n", remark);
    return 0;
}

}  // namespace spinlab::cli
