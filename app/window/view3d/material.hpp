#pragma once

#include <Qt3DRender/QEffect>

namespace spinlab::view3d {

/// The shaders and render states with which every mesh is drawn.
[[nodiscard]] Qt3DRender::QEffect* make_effect(Qt3DCore::QNode* parent);

}  // namespace spinlab::view3d
