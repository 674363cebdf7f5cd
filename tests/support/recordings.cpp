#include "tests/support/recordings.hpp"

#include <numbers>

#include <gtest/gtest.h>
#include "app/lab/models/proposals.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "engine/numerics/parallel.hpp"
#include "scenes/language/text.hpp"
#include "tests/support/files.hpp"

namespace spinlab::test {

double normal_noise(Random& random) {
    const double size = std::sqrt(-2 * std::log(1 - random.between(0, 1)));
    return size * std::cos(random.between(0, 2 * std::numbers::pi));
}

std::string made_file(const std::vector<MadeColumn>& columns, double end, int rows, Random& random) {
    std::string text = "t (s)";
    for (const MadeColumn& column : columns) text += "," + column.heading;
    for (int row = 0; row < rows; ++row) {
        const double t = end * row / (rows - 1);
        text += "\n" + exact(t);
        for (const MadeColumn& column : columns)
            text += "," + exact(column.value(t) + column.noise * normal_noise(random));
    }
    return text;
}

Recording recording_of(std::string file, const Settings& settings) {
    return proposed_recording("made.csv", std::make_shared<const Table>(parse_table(std::move(file), "made.csv")), 0,
                              settings);
}

Settings typed_settings(std::string_view words) {
    const std::vector<std::string> all = words_of(words);
    Settings settings(scene_named(all.front()));
    assign_all(settings, std::span(all).subspan(1));
    return settings;
}

FitRequest student_request(std::string_view typed, const std::string& file, std::vector<std::string> free) {
    const Settings settings = typed_settings(typed);
    return {.settings = settings,
            .recording = recording_of(file, settings),
            .free = std::move(free),
            .unset = settings_at_default(settings)};
}

double rolling_acceleration(double degrees, double beta) {
    return lab_g * std::sin(degrees * std::numbers::pi / 180) * beta / (1 + beta);
}

void expect_finds(const Estimate& estimate, double truth) {
    EXPECT_NEAR(estimate.value, truth, 4 * estimate.standard_error.value_or(0)) << estimate.name;
}

// Chance makes it 136 ± 6.6.
void expect_honest_errors(double truth, const std::function<FitRequest(std::uint64_t seed)>& request) {
    int within = 0;
    std::vector<std::string> warnings;
    const auto work = [&](Chunk seeds, const std::stop_token& /*stop*/) { return fit(request(seeds.begin)); };
    work_in_order(200, 1, {}, work, [&](Chunk seeds, const FitResult& result) {
        const Estimate& estimate = result.estimates.front();
        EXPECT_NEAR(estimate.value, truth, 0.15 * truth) << seeds.begin;
        within += std::abs(estimate.value - truth) <= estimate.standard_error.value_or(0) ? 1 : 0;
        if (!result.warnings.empty()) warnings.push_back(result.warnings.front());
    });
    testing::Test::RecordProperty("within", within);

    EXPECT_NEAR(within, 136, 18);
    EXPECT_LE(warnings.size(), 4) << testing::PrintToString(warnings);
}

}  // namespace spinlab::test
