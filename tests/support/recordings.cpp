#include "tests/support/recordings.hpp"

#include <numbers>

#include "app/core/typed/typed_settings.hpp"
#include "language/text.hpp"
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

}  // namespace spinlab::test
