#pragma once

#include <array>

#include "app/files/csv.hpp"
#include "app/files/output_file.hpp"
#include "app/files/progress.hpp"
#include "app/lessons/typed/sweep_axis.hpp"
#include "engine/numerics/parallel.hpp"

namespace spinlab {

inline constexpr int max_threads = 1024;

enum class PointStatus : std::uint8_t { ok, impossible, stopped, approximate };
inline constexpr std::array<std::string_view, 4> point_status_names{"ok", "impossible", "stopped", "approximate"};

struct SweepPoint {
    PointStatus status = PointStatus::ok;
    /// One for each of the scene's outcomes. All are empty if the point is `impossible` or `stopped`.
    std::vector<Cell> outcomes;
};

[[nodiscard]] PointStatus status_of(const Run& run);
[[nodiscard]] SweepPoint point_of(const Run& run);

/// A grid of settings. Its points are counted with the last axis changing fastest.
class Sweep {
public:
    /// Throws an InputError if it is too large, varies a setting twice, or holds one outside its limits.
    Sweep(Settings held, std::vector<SweepAxis> axes);

    [[nodiscard]] const Scene& scene() const { return first_.scene(); }
    [[nodiscard]] const std::vector<SweepAxis>& axes() const { return axes_; }
    [[nodiscard]] std::int64_t size() const { return size_; }
    [[nodiscard]] std::int64_t index_on(std::size_t axis, std::int64_t point) const;
    [[nodiscard]] Settings settings_at(std::int64_t point) const;
    /// Caveats take time to find, so they are only looked for if there is a place for them.
    [[nodiscard]] SweepPoint solve(std::int64_t point, const std::stop_token& stop = {},
                                   std::vector<std::string>* caveats = nullptr) const;

    bool operator==(const Sweep&) const = default;

private:
    Settings first_;
    std::vector<SweepAxis> axes_;
    std::int64_t size_ = 1;
};

/// Small enough that slow points are shared among the threads, and large enough that quick ones are worth handing over.
[[nodiscard]] std::int64_t points_per_chunk(std::int64_t points, int threads);

/// The points that have something in common.
struct PointTally {
    std::int64_t count = 0;
    std::int64_t first = 0;

    void add(std::int64_t point) {
        if (count++ == 0) first = point;
    }
};

/// The points whose caveats have one gist.
struct CaveatTally {
    std::string gist;
    std::string first_wording;
    PointTally points;
};

struct SweepTally {
    std::array<PointTally, point_status_names.size()> statuses;
    /// In the order in which they first occur.
    std::vector<CaveatTally> caveats;
};

/// One row a point: the varied settings, the outcomes and the status.
SweepTally write_sweep(const Sweep& sweep, Dialect dialect, OutputFile& file, const Progress& progress = {},
                       int threads = core_count());

}  // namespace spinlab
