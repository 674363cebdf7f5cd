#include <algorithm>

#include "scenes/grain.hpp"
#include "scenes/scene.hpp"

// In the order in which they are offered. NAME stands for `Scene NAME::make_scene()` in builtin/ or toys/.
// clang-format off
#define SPINLAB_SCENES(SCENE) \
    SCENE(sphere) SCENE(incline) SCENE(atwood) SCENE(flywheel) SCENE(seesaw) SCENE(top) SCENE(turntable) SCENE(spool) \
    SCENE(ladder) SCENE(gyroscope) SCENE(tippe) SCENE(rattleback) SCENE(coin) SCENE(bowl) SCENE(billiards) SCENE(stool)
// clang-format on

namespace spinlab {

#define SPINLAB_DECLARE(name) \
    namespace name {          \
    Scene make_scene();       \
    }
SPINLAB_SCENES(SPINLAB_DECLARE)

std::span<const Scene> catalogue() {
#define SPINLAB_MAKE(name) name::make_scene(),
    static const std::vector<Scene> scenes{SPINLAB_SCENES(SPINLAB_MAKE)};
    return scenes;
}

std::span<const Topic* const> builtin_topics() {
    static const auto topics = [] {
        std::vector<const Topic*> all;
        for (const Scene& scene : catalogue()) all.push_back(&scene);
        all.push_back(&grain_topic());
        return all;
    }();
    return topics;
}

bool is_builtin(const Topic& topic) { return std::ranges::count(builtin_topics(), &topic) > 0; }

}  // namespace spinlab
