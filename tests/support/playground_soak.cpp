#include "tests/support/playground_soak.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "app/lessons/lesson.hpp"
#include "app/lessons/lesson_mechanism.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/restatements.hpp"

namespace spinlab::test {
namespace {

struct PlaygroundCase {
    const PlaygroundFile* file = nullptr;
    const Restatement* restatement = nullptr;

    [[nodiscard]] Mechanism mechanism() const { return restatement->of(file->mechanism).value(); }
};

/// The files change fastest, so that a short soak sees them all.
const std::vector<PlaygroundCase>& playground_cases() {
    static const std::vector<PlaygroundCase> all = [] {
        std::vector<PlaygroundCase> cases;
        for (const Restatement& restatement : restatements()) {
            for (const PlaygroundFile& file : playground_files()) {
                if (restatement.of(file.mechanism)) cases.push_back({&file, &restatement});
            }
        }
        return cases;
    }();
    return all;
}

const PlaygroundCase& playground_case(std::int64_t seed) { return playground_cases()[seed % playground_case_count()]; }

std::string energy_sum_fault(const Run& run) {
    constexpr int samples = 100;
    constexpr double allowed_share = 1e-8;
    const auto time_of = [&](int sample) { return run.end() * (static_cast<double>(sample) / samples); };
    std::vector<Energy> energies;
    double size = 0;
    for (int i = 0; i <= samples; ++i) {
        const Energy& now = energies.emplace_back(run.read(time_of(i)).energy);
        size = std::max({size, now.kinetic + now.rotational, std::abs(now.potential), now.heat, std::abs(now.work)});
    }
    for (int i = 1; i <= samples; ++i) {
        const double error = std::abs(energies[i].total() - energies[0].total());
        if (!(error <= allowed_share * size))
            return fmt::format("the energy is off by {:.1e} of its size at t = {}", error / size, time_of(i));
        // The sum also holds if an impact makes energy and books it as negative heat.
        if (const double fall = energies[i - 1].heat - energies[i].heat; fall > allowed_share * size)
            return fmt::format("heat falls by {:.1e} of the energy before t = {}", fall / size, time_of(i));
    }
    return {};
}

}  // namespace

const std::vector<PlaygroundFile>& playground_files() {
    static const std::vector<PlaygroundFile> all = [] {
        std::set<std::filesystem::path> paths;
        for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/data/playground")))
            paths.insert(entry.path());
        std::vector<PlaygroundFile> files;
        files.reserve(paths.size());
        for (const auto& path : paths)
            files.push_back({path.stem().string(), as_mechanism(read_lesson(path).settings.topic())->mechanism()});
        return files;
    }();
    return all;
}

std::string mechanism_file_text(const Mechanism& mechanism) {
    const Field title{.type = Field::Type::text, .text = mechanism.title};
    const std::string duration = mechanism.duration ? fmt::format("duration = {}\n", *mechanism.duration) : "";
    return fmt::format("format = 2\ntitle = {}\n{}{}", field_text(title), duration, mechanism_sections(mechanism));
}

Settings settings_of_mechanism(const Mechanism& mechanism) {
    return parse_lesson(mechanism_file_text(mechanism), "playground.spinlab").settings;
}

bool has_approximate_stretch(const Run& run) {
    return std::ranges::any_of(run.events(), [](const Event& event) { return event.name == "approximate"; });
}

std::string playground_fault(const Run& run) {
    const std::string stop = run.early_stop();
    return stop.empty() ? energy_sum_fault(run) : stop;
}

std::int64_t playground_case_count() { return std::ssize(playground_cases()); }

SoakReport soak_playground(std::int64_t first, std::int64_t last) {
    SoakReport report;
    for (std::int64_t seed = first; seed < last; ++seed) {
        const PlaygroundCase& drawn = playground_case(seed);
        const std::string_view way = drawn.restatement->name;
        std::string fault;
        try {
            const auto motion = run(settings_of_mechanism(drawn.mechanism()));
            ++report.endings[fmt::format("{}: {}", way, has_approximate_stretch(*motion) ? "approximate" : "exact")];
            fault = playground_fault(*motion);
        } catch (const std::exception& error) {
            fault = error.what();
        }
        if (!fault.empty())
            report.faults.push_back(fmt::format("seed {} ({}, {}): {}", seed, drawn.file->name, way, fault));
    }
    return report;
}

std::string playground_case_text(std::int64_t seed) { return mechanism_file_text(playground_case(seed).mechanism()); }

}  // namespace spinlab::test
