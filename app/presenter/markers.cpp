#include "app/presenter/markers.hpp"

namespace spinlab::presenter {
namespace {

const Measurable* measurable_for(const Series& series, const ShownRun& shown, const Picture& picture) {
    const auto found =
        std::ranges::find(picture.measurables, shown.columns.at(series.column).name, &Measurable::column);
    return found == picture.measurables.end() ? nullptr : &*found;
}

}  // namespace

std::vector<Vector3> markers_of(const Measured& measured, const ShownRun& shown) {
    constexpr std::size_t most = 60;
    std::vector<Vector3> markers;
    std::vector<Vector3> bodies_done;
    for (const Series& series : measured.series) {
        const Measurable* first = measurable_for(series, shown, shown.samples.front());
        if (!first || std::ranges::count(bodies_done, first->at) > 0) continue;
        bodies_done.push_back(first->at);
        for (std::size_t i = series.begin; i < series.end; i += (series.end - series.begin) / most + 1) {
            const Picture picture = shown.run->picture(series.times[i], shown.outlook.viewpoint);
            const Vector3 body = measurable_for(series, shown, picture)->at;
            Vector3 marker = body;
            for (const Series& other : measured.series) {
                const Measurable* measurable = measurable_for(other, shown, picture);
                const std::size_t at = std::ranges::lower_bound(other.times, series.times[i]) - other.times.begin();
                if (measurable && measurable->at == body && at < other.times.size())
                    marker += (other.values[at] - measurable->value) * measurable->per_unit;
            }
            markers.push_back(marker);
        }
    }
    return markers;
}

}  // namespace spinlab::presenter
