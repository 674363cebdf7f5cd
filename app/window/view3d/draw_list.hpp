#pragma once

#include <QColor>
#include <QMatrix4x4>
#include <QSize>
#include <QVector3D>

#include <vector>
#include "app/figure/page/mesh.hpp"

namespace spinlab::view3d {

using figure::Mesh;
using figure::Vertex;

struct View {
    QSize size;
    QMatrix4x4 world_to_clip;
    QVector3D eye;
    QVector3D toward_light;
    Mesh mesh;
};

/// One or two views that are drawn together, such as a scene and a close-up of it.
struct DrawList {
    std::vector<View> views;
    QColor background;
    /// Width of a grid line, in pixels of the finished image.
    float grid_width = 1;
    /// Smooth edges. A software renderer needs several times as long for them.
    bool smooth = false;
};

}  // namespace spinlab::view3d
