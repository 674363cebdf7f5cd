#include "tests/support/soak.hpp"

#include <algorithm>

#include "scenes/language/text.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/random_settings.hpp"

namespace spinlab::test {
namespace {

double value_within_limits(const Setting& setting, Random& random) {
    const auto [low, high] = setting.limits;
    if (!setting.choices.empty()) return static_cast<double>(random.below(setting.choices.size()));
    switch (random.below(8)) {
        case 0:
            return low;
        case 1:
            return high;
        case 2:
            return std::clamp(0.0, low, high);
        case 3:
            return random.between(low, high);
        default:
            return random.magnitude(low > 0 ? low : 1e-9 * high, high) *
                   (low < 0 && random.below(2) == 0 ? low / high : 1);
    }
}

Settings extreme_settings(const Scene& scene, Random& random) {
    while (true) {
        Settings settings = random_settings(scene, random);
        const double share = random.between(0.1, 1);
        for (const Setting& setting : scene.settings) {
            if (random.between(0, 1) < share) settings.set(setting.name, value_within_limits(setting, random));
        }
        for (const Setting& setting : scene.settings) {
            const Setting& other = scene.settings[random.below(scene.settings.size())];
            if (other.unit == setting.unit && random.below(3) == 0) settings.set(setting.name, settings[other.name]);
            const auto marks =
                setting.marks && random.below(6) == 0 ? setting.marks(settings) : std::vector<SliderMark>();
            if (!marks.empty()) settings.set(setting.name, marks[random.below(marks.size())].value);
        }
        if (!settings.refusal()) return settings;
    }
}

/// Lengthens the run until it has taken some dozens of steps, or a body with an attitude has turned some dozens of
/// times. Most would otherwise run into the limit of steps, and a million of those would take days.
std::unique_ptr<Run> run_of_modest_length(Settings settings) {
    const double longest = settings.duration;
    const bool has_attitude = std::ranges::count(settings.scene().columns, "qw", &Column::name) > 0;
    for (settings.duration = duration_limits.low;; settings.duration = std::min(longest, 8 * settings.duration)) {
        auto motion = run(settings);
        const auto is_long = [&](const Trajectory& trajectory) {
            return trajectory.steps.size() > 25 ||
                   (has_attitude && trajectory.state_at(trajectory.end).u.norm() * trajectory.end > 30);
        };
        if (settings.duration == longest || motion->end() < settings.duration ||
            std::ranges::any_of(motions_of(*motion), is_long))
            return motion;
    }
}

Faults soak_faults(const Run& motion, bool on_sliders) {
    Faults faults = energy_faults(motion);
    std::ranges::move(contact_faults(motion), std::back_inserter(faults));
    if (on_sliders && !motion.early_stop().empty()) faults.push_back(motion.early_stop());
    std::vector<Cell> cells = motion.outcomes();
    for (const double t : {0.0, motion.end()}) std::ranges::copy(motion.row(t), std::back_inserter(cells));
    const auto is_broken = [](const Cell& cell) {
        return std::holds_alternative<double>(cell) && !std::isfinite(std::get<double>(cell));
    };
    if (std::ranges::any_of(cells, is_broken)) faults.emplace_back("a cell is not a finite number");
    return faults;
}

}  // namespace

std::string ending_of(const Run& motion) {
    const std::string stop = motion.early_stop();
    return stop.empty() ? "it ran to its end." : stop.substr(stop.find(": ") + 2);
}

void SoakReport::add(const SoakReport& other) {
    for (const auto& [ending, count] : other.endings) endings[ending] += count;
    faults.insert(faults.end(), other.faults.begin(), other.faults.end());
}

SoakReport soak(const Scene& scene, std::int64_t first, std::int64_t last) {
    SoakReport report;
    for (std::int64_t seed = first; seed < last; ++seed) {
        Random random(seed);
        const bool on_sliders = seed % 4 == 0;
        const auto draw = !on_sliders ? extreme_settings : seed % 8 == 0 ? random_settings : contested_settings;
        Settings settings = draw(scene, random);
        if (!on_sliders)
            settings.duration =
                random.below(2) == 0 ? duration_limits.high : random.magnitude(1e-3, duration_limits.high);
        const bool in_full = on_sliders || seed % 2000 == 1;
        const auto motion = in_full ? run(settings) : run_of_modest_length(settings);
        ++report.endings[ending_of(*motion)];
        const Faults faults = soak_faults(*motion, on_sliders);
        if (!faults.empty()) report.faults.push_back(faults.front() + "\n    " + call_for(motion->settings()));
    }
    return report;
}

}  // namespace spinlab::test
