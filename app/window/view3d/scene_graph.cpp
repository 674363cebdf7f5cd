#include "app/window/view3d/scene_graph.hpp"

#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QViewport>

#include <memory>

#include "app/window/view3d/material.hpp"
#include "app/window/view3d/mesh_entity.hpp"

namespace spinlab::view3d {
namespace {

using namespace Qt3DRender;

/// A capture takes two steps of the engine: one draws, and the next hands the picture over.
constexpr int max_steps_per_capture = 20;

QAbstractTexture* attach(QRenderTarget& target, QRenderTargetOutput::AttachmentPoint point,
                         QAbstractTexture::TextureFormat format) {
    auto* texture = new QTexture2D;
    texture->setFormat(format);
    auto* output = new QRenderTargetOutput;
    output->setAttachmentPoint(point);
    output->setTexture(texture);
    target.addOutput(output);
    return texture;
}

/// Qt3D turns the fractions back into pixels by truncating, from the bottom left. A quarter pixel absorbs rounding.
QRectF fractions_of(QSize sheet, QRect place) {
    const double width = sheet.width();
    const double height = sheet.height();
    return {(place.x() + 0.25) / width, (place.y() - 0.5) / height, (place.width() + 0.25) / width,
            (place.height() + 0.25) / height};
}

}  // namespace

SceneGraph::SceneGraph() {
    surface_.create();

    const Qt3DCore::QEntityPtr root(new Qt3DCore::QEntity);
    auto* settings = new QRenderSettings;
    settings->setRenderPolicy(QRenderSettings::OnDemand);
    root->addComponent(settings);
    surface_selector_ = new QRenderSurfaceSelector;
    surface_selector_->setSurface(&surface_);
    settings->setActiveFrameGraph(surface_selector_);

    // The leaves run in this order: clear, each view, capture.
    QFrameGraphNode* target = add_target();
    clear_ = new QClearBuffers(target);
    clear_->setBuffers(QClearBuffers::ColorDepthBuffer);
    new QNoDraw(clear_);

    QEffect* effect = make_effect(root.data());
    for (Slot& slot : slots_) {
        slot = {.entity = new MeshEntity(effect, root.data()), .viewport = new QViewport(target)};
        auto* layer = new QLayer;
        slot.entity->addComponent(layer);
        (new QLayerFilter(slot.viewport))->addLayer(layer);
    }

    capture_ = new QRenderCapture(target);
    new QNoDraw(capture_);

    engine_.setRunMode(Qt3DCore::QAspectEngine::Manual);
    engine_.registerAspect(new QRenderAspect(&engine_));
    engine_.setRootEntity(root);
}

QFrameGraphNode* SceneGraph::add_target() {
    auto* target = new QRenderTarget;
    colour_ = attach(*target, QRenderTargetOutput::Color0, QAbstractTexture::RGBA8_UNorm);
    depth_ = attach(*target, QRenderTargetOutput::Depth, QAbstractTexture::D24);
    auto* selector = new QRenderTargetSelector(surface_selector_);
    selector->setTarget(target);
    return selector;
}

QImage SceneGraph::draw(const DrawList& frame, const Atlas& atlas) {
    arrange(frame, atlas);
    // The first picture is drawn before the shaders are ready.
    if (!warmed_up_) warmed_up_ = !capture().isNull();
    return warmed_up_ ? capture() : QImage();
}

void SceneGraph::arrange(const DrawList& frame, const Atlas& atlas) {
    surface_selector_->setExternalRenderTargetSize(atlas.sheet);
    for (QAbstractTexture* texture : {colour_, depth_}) texture->setSize(atlas.sheet.width(), atlas.sheet.height());
    clear_->setClearColor(QColor(frame.background.rgb()));

    for (std::size_t i = 0; i < slots_.size(); ++i) {
        if (i < frame.views.size()) {
            slots_[i].entity->show(frame.views[i], frame.grid_width * static_cast<float>(atlas.scale));
            slots_[i].viewport->setNormalizedRect(fractions_of(atlas.sheet, atlas.places[i]));
        } else {
            slots_[i].entity->show({}, 0);
        }
    }
}

QImage SceneGraph::capture() {
    const std::unique_ptr<QRenderCaptureReply> reply(capture_->requestCapture());
    for (int step = 0; step < max_steps_per_capture && !reply->isComplete(); ++step) engine_.processFrame();
    return reply->image();
}

}  // namespace spinlab::view3d
