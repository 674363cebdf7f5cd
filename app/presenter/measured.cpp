#include "app/presenter/measured.hpp"

namespace spinlab::presenter {

Measured::Measured(Recording chosen, const Scene& scene) : recording(std::move(chosen)) {
    for (const Series& whole : series_of(recording, scene)) {
        Series& kept = series.emplace_back(Series{.column = whole.column, .left_out = whole.left_out});
        const auto keep = [&](std::size_t begin, std::size_t end, std::size_t most) {
            const std::size_t step = (end - begin) / most + 1;
            for (std::size_t i = begin; i < end; i += step) {
                kept.times.push_back(whole.times[i]);
                kept.values.push_back(whole.values[i]);
                kept.rows.push_back(whole.rows[i]);
            }
            return step;
        };
        keep(0, whole.begin, 400);
        kept.begin = kept.times.size();
        stride = std::max(stride, keep(whole.begin, whole.end, 1200));
        kept.end = kept.times.size();
        keep(whole.end, whole.times.size(), 400);
    }
}

}  // namespace spinlab::presenter
