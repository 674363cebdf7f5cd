#pragma once

#include <QImage>
#include <QOffscreenSurface>
#include <QRect>
#include <Qt3DCore/QAspectEngine>

#include <array>
#include <vector>

#include "app/window/view3d/draw_list.hpp"

namespace Qt3DRender {
class QAbstractTexture;
class QClearBuffers;
class QFrameGraphNode;
class QRenderCapture;
class QRenderSurfaceSelector;
class QViewport;
}  // namespace Qt3DRender

namespace spinlab::view3d {

class MeshEntity;

/// Where each view of a frame lies on the one sheet of pixels that they are all drawn on.
struct Atlas {
    /// Pixels of the sheet to one pixel of a finished image, along each axis.
    int scale = 1;
    QSize sheet;
    std::vector<QRect> places;
};

/// Qt3D's engine, frame graph and entities. The engine runs only inside draw(), so it costs nothing while idle.
class SceneGraph {
public:
    static constexpr std::size_t max_views = 2;

    SceneGraph();

    /// The whole sheet, or a null image if Qt3D gave none.
    [[nodiscard]] QImage draw(const DrawList& frame, const Atlas& atlas);

private:
    struct Slot {
        MeshEntity* entity = nullptr;
        Qt3DRender::QViewport* viewport = nullptr;
    };

    [[nodiscard]] Qt3DRender::QFrameGraphNode* add_target();
    void arrange(const DrawList& frame, const Atlas& atlas);
    [[nodiscard]] QImage capture();

    QOffscreenSurface surface_;
    Qt3DCore::QAspectEngine engine_;
    Qt3DRender::QRenderSurfaceSelector* surface_selector_ = nullptr;
    Qt3DRender::QAbstractTexture* colour_ = nullptr;
    Qt3DRender::QAbstractTexture* depth_ = nullptr;
    Qt3DRender::QClearBuffers* clear_ = nullptr;
    Qt3DRender::QRenderCapture* capture_ = nullptr;
    std::array<Slot, max_views> slots_;
    bool warmed_up_ = false;
};

}  // namespace spinlab::view3d
