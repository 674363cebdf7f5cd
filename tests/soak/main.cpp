// spinlab-soak [RUNS [SCENE]]: that many runs of every scene, or of one. The exit status is 1 if any has a fault.
// spinlab-soak RUNS mechanisms: that many random mechanisms.
// spinlab-soak RUNS crowds: that many random rows, piles, exact fits and linkages.
// spinlab-soak RUNS springs: that many small cases, each judged by stiff springs at its contacts.
// spinlab-soak RUNS playground: that many of the playground's files, mirrored, turned and so on. With 0, all of them.
// spinlab-soak SEED file [mechanisms|crowds|springs|playground]: the lesson file of one of those.
// spinlab-soak RUNS textbook: that many runs of the gallery's and the reference mechanisms, with random sliders.

#include <iostream>

#include "app/lessons/typed/typed_settings.hpp"
#include "engine/numerics/parallel.hpp"
#include "scenes/language/typed_text.hpp"
#include "tests/support/mechanism_soak.hpp"
#include "tests/support/playground_soak.hpp"
#include "tests/support/random_small_case.hpp"
#include "tests/support/spring_judge.hpp"
#include "tests/support/textbook_soak.hpp"

namespace spinlab::test {
namespace {

bool soak_and_report(std::string_view name, std::int64_t runs,
                     const std::function<SoakReport(std::int64_t, std::int64_t)>& soak_seeds) {
    SoakReport all;
    work_in_order(
        runs, 10, {}, [&](Chunk chunk, const std::stop_token&) { return soak_seeds(chunk.begin, chunk.end); },
        [&](Chunk, const SoakReport& report) { all.add(report); });
    std::cout << name << ": " << runs << " runs, " << all.faults.size() << " faults\n";
    for (const auto& [ending, count] : all.endings) std::cout << "  " << count << " times " << ending << '\n';
    for (const std::string& fault : std::span(all.faults).first(std::min<std::size_t>(all.faults.size(), 200)))
        std::cout << "  FAULT: " << fault << '\n';
    std::cout.flush();
    return all.faults.empty();
}

std::string file_of_seed(std::int64_t seed, std::string_view kind) {
    if (kind == "mechanisms") return random_mechanism_text(seed);
    if (kind == "crowds") return random_crowd_text(seed);
    if (kind == "springs") return lesson_text_of(random_small_case(seed));
    if (kind == "playground") return playground_case_text(seed);
    throw std::invalid_argument("only mechanisms, crowds, springs and playground have files");
}

bool soak_as_asked(std::span<char*> words) {
    const auto runs = static_cast<std::int64_t>(words.size() > 1 ? number_for("RUNS", words[1]) : 100'000);
    const std::string_view what = words.size() > 2 ? words[2] : "";
    if (what == "file") return (std::cout << file_of_seed(runs, words.size() > 3 ? words[3] : "mechanisms")).good();
    if (what == "mechanisms") return soak_and_report(what, runs, soak_mechanisms);
    if (what == "crowds") return soak_and_report(what, runs, soak_crowds);
    if (what == "springs") return soak_and_report(what, runs, soak_springs);
    if (what == "playground") return soak_and_report(what, runs > 0 ? runs : playground_case_count(), soak_playground);
    if (what == "textbook") return soak_and_report(what, runs, soak_textbook);
    bool sound = true;
    for (const Scene& scene : what.empty() ? catalogue() : std::span(&scene_named(what), 1))
        sound = soak_and_report(scene.name, runs, std::bind_front(soak, std::cref(scene))) && sound;
    return sound;
}

}  // namespace
}  // namespace spinlab::test

int main(int argc, char** argv) {
    try {
        return spinlab::test::soak_as_asked({argv, static_cast<std::size_t>(argc)}) ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << "spinlab-soak: " << error.what() << '\n';
        return 2;
    }
}
