#include "app/explore/sweeps/sweep.hpp"

#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"
#include "scenes/run.hpp"

namespace spinlab {
namespace {

/// A held value outside its own limits would make every point impossible, which can only be a slip.
void require_held_within_limits(const Settings& held, const std::vector<SweepAxis>& axes) {
    const auto is_varied = [&](std::string_view name) {
        return std::ranges::any_of(axes, [&](const SweepAxis& axis) { return axis.setting().name == name; });
    };
    Settings alone(held.scene());
    for (const Setting& setting : held.scene().settings) {
        if (is_varied(setting.name) || held.is_following(setting.name)) continue;
        const double value = held[setting.name];
        if (!(value >= setting.limits.low && value <= setting.limits.high)) alone.set(setting.name, value);
    }
    if (!is_varied("duration")) alone.duration = held.duration;
    require_possible(alone);
}

void add_sweep_row(CsvText& table, const Sweep& sweep, std::int64_t point, const SweepPoint& result) {
    for (std::size_t i = 0; i < sweep.axes().size(); ++i) {
        const SweepAxis& axis = sweep.axes()[i];
        const double value = axis[sweep.index_on(i, point)];
        if (axis.setting().choices.empty())
            table.add(value);
        else
            table.add(axis.setting().choices.at(static_cast<std::size_t>(value)).name);
    }
    table.add_cells(result.outcomes);
    table.add(point_status_names.at(static_cast<std::size_t>(result.status)));
    table.end_row();
}

void count_caveat(std::vector<CaveatTally>& tallies, const std::string& caveat, std::int64_t point) {
    std::string gist = gist_of(caveat);
    auto same = std::ranges::find(tallies, gist, &CaveatTally::gist);
    if (same == tallies.end()) same = tallies.insert(same, {std::move(gist), caveat, {}});
    same->points.add(point);
}

}  // namespace

PointStatus status_of(const Run& run) {
    if (!run.early_stop().empty()) return PointStatus::stopped;
    return run.time_of(approximate_event) ? PointStatus::approximate : PointStatus::ok;
}

SweepPoint point_of(const Run& run) {
    const PointStatus status = status_of(run);
    return {status, status == PointStatus::stopped ? std::vector<Cell>(run.scene().outcomes.size()) : run.outcomes()};
}

Sweep::Sweep(Settings held, std::vector<SweepAxis> axes) : first_(std::move(held)), axes_(std::move(axes)) {
    double points = 1;
    for (const SweepAxis& axis : axes_) {
        if (std::ranges::count(axes_, &axis.setting(), [](const SweepAxis& other) { return &other.setting(); }) > 1)
            throw InputError(i18n("%1 is varied twice. Give it one range", {axis.setting().name}));
        points *= static_cast<double>(axis.size());
        axis.apply(first_, 0);
    }
    if (points > max_sweep_points) {
        throw InputError(i18n("the sweep has %1 points, and the limit is %2. Choose smaller counts",
                              {points < 1e15 ? std::to_string(static_cast<std::int64_t>(points)) : brief(points),
                               std::to_string(max_sweep_points)}));
    }
    size_ = static_cast<std::int64_t>(points);
    require_held_within_limits(first_, axes_);
}

std::int64_t Sweep::index_on(std::size_t axis, std::int64_t point) const {
    for (std::size_t faster = axis + 1; faster < axes_.size(); ++faster) point /= axes_[faster].size();
    return point % axes_[axis].size();
}

Settings Sweep::settings_at(std::int64_t point) const {
    Settings settings = first_;
    for (std::size_t i = 0; i < axes_.size(); ++i) axes_[i].apply(settings, index_on(i, point));
    return settings;
}

SweepPoint Sweep::solve(std::int64_t point, const std::stop_token& stop, std::vector<std::string>* caveats) const {
    const Settings settings = settings_at(point);
    if (settings.refusal()) return {PointStatus::impossible, std::vector<Cell>(scene().outcomes.size())};
    const auto motion = scene().run(settings, stop);
    SweepPoint result = point_of(*motion);
    if (caveats && result.status != PointStatus::stopped) *caveats = caveats_of(*motion);
    return result;
}

std::int64_t points_per_chunk(std::int64_t points, int threads) {
    return std::clamp<std::int64_t>(points / 32 / std::max(threads, 1), 1, 64);
}

SweepTally write_sweep(const Sweep& sweep, Dialect dialect, OutputFile& file, const Progress& progress, int threads) {
    CsvText header(dialect);
    for (const SweepAxis& axis : sweep.axes()) header.add(heading(axis.setting().name, axis.setting().unit));
    header.add_headings(sweep.scene().outcomes);
    header.add("status");
    header.end_row();
    file.write(header.text());

    struct Rows {
        CsvText table;
        std::vector<PointStatus> statuses;
        std::vector<std::vector<std::string>> caveats;
    };
    const auto solve_rows = [&](Chunk chunk, const std::stop_token& stop) {
        Rows rows{CsvText(dialect), {}, {}};
        for (std::int64_t point = chunk.begin; point < chunk.end && !stop.stop_requested(); ++point) {
            const SweepPoint result = sweep.solve(point, stop, &rows.caveats.emplace_back());
            add_sweep_row(rows.table, sweep, point, result);
            rows.statuses.push_back(result.status);
        }
        return rows;
    };
    SweepTally tally{};
    const auto write_rows = [&](Chunk chunk, const Rows& rows) {
        file.write(rows.table.text());
        for (std::int64_t point = chunk.begin; point < chunk.end; ++point) {
            tally.statuses.at(static_cast<std::size_t>(rows.statuses[point - chunk.begin])).add(point);
            for (const std::string& caveat : rows.caveats[point - chunk.begin])
                count_caveat(tally.caveats, caveat, point);
        }
        if (progress) progress(static_cast<double>(chunk.end) / static_cast<double>(sweep.size()));
    };
    work_in_order(sweep.size(), points_per_chunk(sweep.size(), threads), {threads}, solve_rows, write_rows);
    return tally;
}

}  // namespace spinlab
