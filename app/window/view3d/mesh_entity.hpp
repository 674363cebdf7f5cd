#pragma once

#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QParameter>

#include "app/window/view3d/draw_list.hpp"

namespace spinlab::view3d {

/// The mesh, camera and light of one view.
class MeshEntity : public Qt3DCore::QEntity {
public:
    MeshEntity(Qt3DRender::QEffect* effect, Qt3DCore::QNode* parent);

    void show(const View& view, float grid_width);

private:
    void add_attribute(const QString& name, Qt3DCore::QAttribute::VertexBaseType type, uint size, uint offset);

    Qt3DCore::QGeometry* geometry_;
    Qt3DCore::QBuffer* vertices_;
    Qt3DCore::QBuffer* indices_;
    Qt3DRender::QGeometryRenderer* triangles_;
    Qt3DRender::QParameter* world_to_clip_;
    Qt3DRender::QParameter* eye_;
    Qt3DRender::QParameter* toward_light_;
    Qt3DRender::QParameter* grid_width_;
};

}  // namespace spinlab::view3d
