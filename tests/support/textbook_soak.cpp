#include "tests/support/textbook_soak.hpp"

#include <fmt/core.h>

#include <set>

#include "app/lessons/gallery/gallery.hpp"
#include "app/lessons/lesson.hpp"
#include "tests/support/mechanism_soak.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/random_settings.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

struct TextbookMechanism {
    std::string name;
    Settings settings;
};

std::vector<TextbookMechanism> textbook_mechanisms() {
    std::vector<TextbookMechanism> mechanisms;
    for (const EmbeddedFile& file : gallery_files())
        mechanisms.push_back({std::string(file.name), Settings(gallery_scene(file))});
    std::set<std::filesystem::path> files;
    for (const char* folder : {"mechanisms", "problems", "linkages", "harder"}) {
        for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/data/reference") / folder))
            files.insert(entry.path());
    }
    for (const auto& file : files) mechanisms.push_back({file.filename().string(), read_lesson(file).settings});
    return mechanisms;
}

}  // namespace

SoakReport soak_textbook(std::int64_t first, std::int64_t last) {
    static const std::vector<TextbookMechanism> mechanisms = textbook_mechanisms();
    SoakReport report;
    for (std::int64_t seed = first; seed < last; ++seed) {
        const auto& [name, stated] = mechanisms[seed % std::ssize(mechanisms)];
        Random random(seed);
        Settings settings = random_settings(stated.scene(), random);
        settings.duration = stated.duration * random.between(1, 5);
        const auto motion = run(settings);
        count_ending(*motion, report);
        std::string fault = energy_fault_of_mechanism(*motion);
        if (fault.empty()) fault = motion->early_stop();
        if (!fault.empty()) report.faults.push_back(fmt::format("{}: {}\n    {}", name, fault, call_for(settings)));
    }
    return report;
}

}  // namespace spinlab::test
