#include "tests/support/doubtful_runs.hpp"

#include "app/lessons/lesson.hpp"

namespace spinlab::test {

Settings doubtful_puck(std::function<Doubts(const Settings&)> doubts_for) {
    const Lesson lesson = parse_lesson(R"(format = 2
        duration = 2
        [sliders]
        v = { value = 1, range = [0, 4] }
        x0 = { value = 0, range = [0, 1] }
        [parts]
        floor = { kind = "track", from = [-1, 0], to = [10, 0] }
        puck = { kind = "point", at = ["x0", 0], mass = 1, velocity = ["v", 0] })",
                                       "puck");
    // Programs see scenes as constant, but they are not constant objects.
    auto& scene = const_cast<Scene&>(lesson.settings.scene());
    scene.run = [own = scene.run, doubts_for = std::move(doubts_for)](const Settings& settings,
                                                                      const std::stop_token& stop) {
        return std::make_unique<DoubtfulRun>(own(settings, stop), doubts_for(settings));
    };
    return lesson.settings;
}

}  // namespace spinlab::test
