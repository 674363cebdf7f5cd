#include "app/window/view3d/mesh_entity.hpp"

#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QMaterial>

#include <cstddef>

namespace spinlab::view3d {
namespace {

using Qt3DCore::QAttribute;
using Qt3DRender::QParameter;

template <class Element>
QByteArray bytes_of(const std::vector<Element>& elements) {
    return {reinterpret_cast<const char*>(elements.data()), static_cast<qsizetype>(elements.size() * sizeof(Element))};
}

}  // namespace

MeshEntity::MeshEntity(Qt3DRender::QEffect* effect, Qt3DCore::QNode* parent)
    : QEntity(parent),
      geometry_(new Qt3DCore::QGeometry),
      vertices_(new Qt3DCore::QBuffer(geometry_)),
      indices_(new Qt3DCore::QBuffer(geometry_)),
      triangles_(new Qt3DRender::QGeometryRenderer),
      world_to_clip_(new QParameter("world_to_clip", QMatrix4x4())),
      eye_(new QParameter("eye", QVector3D())),
      toward_light_(new QParameter("toward_light", QVector3D())),
      grid_width_(new QParameter("grid_width", 1.0F)) {
    add_attribute(QAttribute::defaultPositionAttributeName(), QAttribute::Float, 3, offsetof(Vertex, position));
    add_attribute("normal", QAttribute::Float, 3, offsetof(Vertex, normal));
    add_attribute("grid", QAttribute::Float, 2, offsetof(Vertex, grid));
    add_attribute("colour", QAttribute::UnsignedByte, 4, offsetof(Vertex, colour));
    add_attribute("in_front", QAttribute::Float, 1, offsetof(Vertex, in_front));

    auto* index = new QAttribute(indices_, QAttribute::UnsignedInt, 1, 0);
    index->setAttributeType(QAttribute::IndexAttribute);
    geometry_->addAttribute(index);

    triangles_->setGeometry(geometry_);
    // Nothing is culled or picked. Stated bounds spare Qt3D a pass over every new mesh.
    triangles_->setMinPoint({-1, -1, -1});
    triangles_->setMaxPoint({1, 1, 1});
    addComponent(triangles_);

    auto* material = new Qt3DRender::QMaterial;
    material->setEffect(effect);
    for (QParameter* parameter : {world_to_clip_, eye_, toward_light_, grid_width_}) material->addParameter(parameter);
    addComponent(material);
}

void MeshEntity::add_attribute(const QString& name, QAttribute::VertexBaseType type, uint size, uint offset) {
    geometry_->addAttribute(new QAttribute(vertices_, name, type, size, 0, offset, sizeof(Vertex)));
}

void MeshEntity::show(const View& view, float grid_width) {
    // Qt3D takes a count of zero to mean "unknown", so an empty mesh becomes one triangle without area.
    static const Mesh invisible{.vertices = {Vertex{}}, .indices = {0, 0, 0}};
    const Mesh& mesh = view.mesh.indices.empty() ? invisible : view.mesh;
    vertices_->setData(bytes_of(mesh.vertices));
    indices_->setData(bytes_of(mesh.indices));
    triangles_->setVertexCount(static_cast<int>(mesh.indices.size()));

    world_to_clip_->setValue(view.world_to_clip);
    eye_->setValue(view.eye);
    toward_light_->setValue(view.toward_light.normalized());
    grid_width_->setValue(grid_width);
}

}  // namespace spinlab::view3d
