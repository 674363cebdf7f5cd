// spinlab-soak [RUNS [SCENE]]: that many runs of every scene, or of one. The exit status is 1 if any has a fault.

#include <iostream>

#include "app/core/typed/typed_settings.hpp"
#include "app/core/typed/typed_text.hpp"
#include "engine/numerics/parallel.hpp"
#include "tests/support/soak.hpp"

namespace spinlab::test {
namespace {

bool soak_and_report(const Scene& scene, std::int64_t runs) {
    SoakReport all;
    work_in_order(
        runs, 200, {}, [&](Chunk chunk, const std::stop_token&) { return soak(scene, chunk.begin, chunk.end); },
        [&](Chunk, const SoakReport& report) { all.add(report); });
    std::cout << scene.name << ": " << runs << " runs, " << all.faults.size() << " faults\n";
    for (const auto& [ending, count] : all.endings) std::cout << "  " << count << " times " << ending << '\n';
    for (const std::string& fault : std::span(all.faults).first(std::min<std::size_t>(all.faults.size(), 8)))
        std::cout << "  FAULT: " << fault << '\n';
    std::cout.flush();
    return all.faults.empty();
}

int soak_as_asked(std::span<char*> words) {
    const auto runs = static_cast<std::int64_t>(words.size() > 1 ? number_for("RUNS", words[1]) : 100'000);
    bool sound = true;
    for (const Scene& scene : words.size() > 2 ? std::span(&scene_named(words[2]), 1) : catalogue())
        sound = soak_and_report(scene, runs) && sound;
    return sound ? 0 : 1;
}

}  // namespace
}  // namespace spinlab::test

int main(int argc, char** argv) {
    try {
        return spinlab::test::soak_as_asked({argv, static_cast<std::size_t>(argc)});
    } catch (const std::exception& error) {
        std::cerr << "spinlab-soak: " << error.what() << '\n';
        return 2;
    }
}
