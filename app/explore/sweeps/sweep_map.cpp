#include "app/explore/sweeps/sweep_map.hpp"

namespace spinlab {
namespace {
constexpr std::int64_t coarsest_stride = 16;
}

SweepMap::SweepMap(Sweep sweep) : sweep_(std::move(sweep)) {}

const SweepPoint& SweepMap::at(std::int64_t column, std::int64_t row) const {
    return points_.at(column * up().size() + row);
}

bool SweepMap::refine(const Workers& workers, const Progress& progress) {
    if (is_finished()) return true;
    points_.resize(sweep_.size());
    const std::int64_t finer = stride_ == 0 ? coarsest_stride : stride_ / 2;
    std::vector<std::int64_t> wanted;
    for (std::int64_t column = 0; column < across().size(); column += finer) {
        for (std::int64_t row = 0; row < up().size(); row += finer) {
            if (stride_ == 0 || column % stride_ != 0 || row % stride_ != 0)
                wanted.push_back(column * up().size() + row);
        }
    }
    const auto solve = [&](Chunk chunk, const std::stop_token& stop) {
        std::vector<SweepPoint> found;
        for (std::int64_t i = chunk.begin; i < chunk.end && !stop.stop_requested(); ++i)
            found.push_back(sweep_.solve(wanted[i], stop));
        return found;
    };
    const auto keep = [&](Chunk chunk, std::vector<SweepPoint> found) {
        for (std::int64_t i = chunk.begin; i < chunk.end; ++i) points_[wanted[i]] = std::move(found[i - chunk.begin]);
        if (progress) progress(static_cast<double>(solved_ + chunk.end) / static_cast<double>(sweep_.size()));
    };
    const std::int64_t count = std::ssize(wanted);
    if (!work_in_order(count, points_per_chunk(count, workers.threads), workers, solve, keep)) return false;
    solved_ += count;
    stride_ = finer;
    return true;
}

}  // namespace spinlab
