#include "scenes/scene.hpp"

// One line a scene. NAME stands for `Scene NAME_scene()` in builtin/NAME.cpp.
// clang-format off
#define SPINLAB_SCENES(SCENE) \
    SCENE(sphere) \
    SCENE(incline) \
    SCENE(atwood) \
    SCENE(flywheel) \
    SCENE(seesaw) \
    SCENE(top) \
    SCENE(turntable) \
    SCENE(spool) \
    SCENE(ladder) \
    SCENE(gyroscope)
// clang-format on

namespace spinlab {

#define SPINLAB_DECLARE(name) Scene name##_scene();
SPINLAB_SCENES(SPINLAB_DECLARE)

Scene grain_scene();

std::span<const Scene> all_scenes() {
#define SPINLAB_MAKE(name) name##_scene(),
    static const std::vector<Scene> scenes{SPINLAB_SCENES(SPINLAB_MAKE) grain_scene()};
    return scenes;
}

std::span<const Scene> catalogue() { return all_scenes().first(all_scenes().size() - 1); }

}  // namespace spinlab
