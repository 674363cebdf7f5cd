#include "app/explore/grain/probe_tables.hpp"

#include "engine/grains/surface.hpp"
#include "engine/grains/tally.hpp"

namespace spinlab {
namespace {

void write_probe_header(OutputFile* file, Dialect dialect, std::initializer_list<std::string_view> headings) {
    if (!file) return;
    CsvText row(dialect);
    for (const std::string_view name : headings) row.add(name);
    row.end_row();
    file->write(row.text());
}

void add_if_known(CsvText& row, std::optional<double> number) {
    if (number)
        row.add(*number);
    else
        row.add_blank();
}

void add_probe_indices(CsvText& row, const grains::Probe& probe) {
    for (const std::int64_t index : {probe.point, probe.orientation, probe.roll}) row.add(static_cast<double>(index));
}

/// Turning numbers into text costs about as much as the search, so cells that repeat are formatted once.
class ProbeRows {
public:
    ProbeRows(const grains::Experiment& experiment, Dialect dialect)
        : rolls_(experiment.rolls()), separator_(dialect == Dialect::comma ? ',' : ';'), cells_(dialect) {}

    void add(const grains::Probe& probe) {
        add_probe_indices(cells_, probe);
        take_cells(text_, separator_);
        add_repeated(approach_, probe.point, [&] {
            for (const double component : probe.direction) cells_.add(component);
            add_angles(probe.direction);
        });
        add_repeated(facings_[probe.orientation % kept], probe.orientation, [&] { add_angles(probe.facing); });
        add_repeated(roll_angles_[probe.roll % kept], probe.roll,
                     [&] { cells_.add(grains::azimuth_of(rolls_[probe.roll])); });
        const Eigen::Quaterniond& turn = probe.rotation;
        for (const double component : {turn.w(), turn.x(), turn.y(), turn.z()}) cells_.add(component);
        add_if_known(cells_, probe.separation);
        for (const double ratio : {probe.mu, probe.mu_asperity})
            add_if_known(cells_, probe.separation ? std::optional(ratio) : std::nullopt);
        cells_.add(probe.central_contacts);
        cells_.add(probe.tracer_contacts);
        cells_.add(probe.central_core ? 1.0 : 0.0);
        cells_.add(probe.tracer_core ? 1.0 : 0.0);
        take_cells(text_, '\n');
    }

    [[nodiscard]] std::string& text() { return text_; }

private:
    struct Repeated {
        std::int64_t index = -1;
        std::string text;
    };
    static constexpr std::int64_t kept = 64;

    void add_angles(const Vector3& direction) {
        cells_.add(grains::polar_angle_of(direction));
        cells_.add(grains::azimuth_of(direction));
    }
    void take_cells(std::string& to, char ending) {
        cells_.end_row();
        to += cells_.text();
        to.back() = ending;
        cells_.clear();
    }
    void add_repeated(Repeated& repeated, std::int64_t index, const auto& format) {
        if (repeated.index != index) {
            repeated.index = index;
            repeated.text.clear();
            format();
            take_cells(repeated.text, separator_);
        }
        text_ += repeated.text;
    }

    grains::Directions rolls_;
    char separator_;
    CsvText cells_;
    Repeated approach_;
    std::array<Repeated, kept> facings_;
    std::array<Repeated, kept> roll_angles_;
    std::string text_;
};

struct ProbeBatch {
    std::vector<grains::ProbeSummary> readings;
    std::string probes;
    CsvText asperities;
};

ProbeBatch probe_batch(const grains::Prober& prober, Dialect dialect, const ProbeFiles& files, Chunk chunk,
                       const std::stop_token& stop) {
    ProbeBatch batch{{}, {}, CsvText(dialect)};
    ProbeRows rows(prober.experiment(), dialect);
    batch.readings.reserve(chunk.end - chunk.begin);
    if (files.probes) rows.text().reserve(360 * (chunk.end - chunk.begin));
    std::vector<grains::Asperity> asperities;
    for (std::int64_t i = chunk.begin; i < chunk.end && !stop.stop_requested(); ++i) {
        const grains::Probe probe = files.asperities ? prober.at(i, asperities) : prober.at(i);
        batch.readings.emplace_back(probe);
        if (files.probes) rows.add(probe);
        for (const grains::Asperity& asperity : asperities) {
            add_probe_indices(batch.asperities, probe);
            batch.asperities.add(static_cast<double>(asperity.sphere));
            batch.asperities.add(asperity.mu);
            batch.asperities.end_row();
        }
    }
    batch.probes = std::move(rows.text());
    return batch;
}

void write_probe_summary(const grains::Summary& summary, int dimension, Dialect dialect, OutputFile& file) {
    write_probe_header(&file, dialect,
                       {"probes", "mean_mu", "spread_mu", "mean_separation", "miss_share", "core_share",
                        "central_core_share", "tracer_core_share", dimension == 2 ? "perimeter" : "area"});
    CsvText row(dialect);
    row.add(static_cast<double>(summary.probes));
    for (const std::optional<double>& figure :
         {summary.mean_mu, summary.spread_mu, summary.mean_separation, std::optional(summary.miss_share),
          summary.core_share, summary.central_core_share, summary.tracer_core_share, summary.area})
        add_if_known(row, figure);
    row.end_row();
    file.write(row.text());
}

}  // namespace

grains::Summary write_probe_tables(const grains::Prober& prober, Dialect dialect, const ProbeFiles& files, int threads,
                                   const Progress& progress) {
    // clang-format off
    write_probe_header(files.probes, dialect, {
        "point", "orientation", "roll", "dx", "dy", "dz", "d_polar (rad)", "d_azimuth (rad)", "f_polar (rad)",
        "f_azimuth (rad)", "roll_angle (rad)", "qw", "qx", "qy", "qz", "separation", "mu", "mu_asperity",
        "central_contacts", "tracer_contacts", "central_core", "tracer_core"});
    // clang-format on
    write_probe_header(files.asperities, dialect, {"point", "orientation", "roll", "sphere", "mu"});

    const grains::Experiment& experiment = prober.experiment();
    const Workers workers{threads, {}};
    grains::Tally tally(experiment.sampling);
    work_in_order(
        prober.count(), grains::probes_per_chunk(prober), workers,
        [&](Chunk chunk, const std::stop_token& stop) { return probe_batch(prober, dialect, files, chunk, stop); },
        [&](Chunk chunk, const ProbeBatch& batch) {
            for (const grains::ProbeSummary& reading : batch.readings) tally.add(reading);
            if (files.probes) files.probes->write(batch.probes);
            if (files.asperities) files.asperities->write(batch.asperities.text());
            if (progress) progress(static_cast<double>(chunk.end) / static_cast<double>(prober.count()));
        });

    grains::Summary summary = tally.summary();
    summary.area = grains::accessible_area(experiment.approaches(), tally.separations(), workers);
    if (files.summary) write_probe_summary(summary, experiment.central.dimension, dialect, *files.summary);
    return summary;
}

}  // namespace spinlab
