#include "app/explore/sweeps/sweep_remarks.hpp"

#include <fmt/core.h>

#include "scenes/run.hpp"

namespace spinlab {
namespace {

std::string reason_for_status(const Settings& settings, PointStatus status) {
    if (const auto refused = settings.refusal()) return refused->reason;
    const auto motion = run(settings);
    return status == PointStatus::stopped ? motion->early_stop() : motion->approximation();
}

}  // namespace

std::vector<std::string> remarks_on(const Sweep& sweep, const SweepTally& tally) {
    std::vector<std::string> remarks;
    const auto say = [&](const PointTally& points, std::string_view what, std::string_view reason) {
        remarks.push_back(fmt::format("{} of {} points {}. The first, on line {}: {}", points.count, sweep.size(), what,
                                      points.first + 2, reason));
    };
    for (const PointStatus status : {PointStatus::impossible, PointStatus::stopped, PointStatus::approximate}) {
        const PointTally& points = tally.statuses.at(static_cast<std::size_t>(status));
        if (points.count == 0) continue;
        say(points, fmt::format("marked {}", point_status_names.at(static_cast<std::size_t>(status))),
            reason_for_status(sweep.settings_at(points.first), status));
    }
    for (const CaveatTally& caveat : tally.caveats) say(caveat.points, "with a warning", caveat.first_wording);
    return remarks;
}

}  // namespace spinlab
