#include "app/window/view3d/renderer.hpp"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QTimer>

#include <algorithm>
#include <optional>
#include <utility>

#include "app/window/view3d/rasterizer.hpp"
#include "app/window/view3d/scene_graph.hpp"

namespace spinlab::view3d {
namespace {

struct Driver {
    bool software = false;
    int max_side = 0;
};

std::optional<Driver> probe_driver() {
    QOpenGLContext context;
    if (!context.create() || context.isOpenGLES() || context.format().version() < qMakePair(3, 3)) return {};
    QOffscreenSurface surface;
    surface.create();
    if (!surface.isValid() || !context.makeCurrent(&surface)) return {};

    QOpenGLFunctions& gl = *context.functions();
    GLint max_texture = 0;
    gl.glGetIntegerv(GL_MAX_TEXTURE_SIZE, &max_texture);
    std::array<GLint, 2> max_viewport{};
    gl.glGetIntegerv(GL_MAX_VIEWPORT_DIMS, max_viewport.data());
    const QByteArray name = QByteArray(reinterpret_cast<const char*>(gl.glGetString(GL_RENDERER))).toLower();
    context.doneCurrent();

    // "soft" covers softpipe and the drivers that call themselves software.
    return Driver{.software = name.contains("llvmpipe") || name.contains("soft") || name.contains("basic render"),
                  .max_side = std::min({max_texture, max_viewport[0], max_viewport[1]})};
}

const std::optional<Driver>& driver() {
    static const std::optional<Driver> probed = probe_driver();
    return probed;
}

bool is_drawable(const View& view, int max_side) {
    const auto names_a_vertex = [&](std::uint32_t index) { return index < view.mesh.vertices.size(); };
    return !view.size.isEmpty() && std::max(view.size.width(), view.size.height()) <= max_side &&
           std::ranges::all_of(view.mesh.indices, names_a_vertex);
}

Atlas side_by_side(const std::vector<View>& views, int scale) {
    Atlas atlas{.scale = scale, .sheet = {0, 0}};
    for (const View& view : views) {
        const QRect place({atlas.sheet.width(), 0}, view.size * scale);
        atlas.places.push_back(place);
        atlas.sheet = {place.x() + place.width(), std::max(atlas.sheet.height(), place.height())};
    }
    return atlas;
}

/// A smooth frame is drawn at twice the size, if the driver has room for that.
std::optional<Atlas> lay_out(const DrawList& frame, int max_side) {
    if (frame.views.empty() || frame.views.size() > SceneGraph::max_views) return {};
    if (!std::ranges::all_of(frame.views, [&](const View& view) { return is_drawable(view, max_side); })) return {};
    for (int scale = frame.smooth ? 2 : 1; scale >= 1; --scale) {
        Atlas atlas = side_by_side(frame.views, scale);
        if (std::max(atlas.sheet.width(), atlas.sheet.height()) <= max_side) return atlas;
    }
    return {};
}

std::vector<QImage> cut_out(QImage sheet, const Atlas& atlas) {
    sheet.reinterpretAsFormat(QImage::Format_RGB32);
    if (atlas.scale > 1)
        sheet = sheet.scaled(atlas.sheet / atlas.scale, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    if (atlas.places.size() == 1) return {sheet};

    std::vector<QImage> images;
    images.reserve(atlas.places.size());
    for (const QRect& place : atlas.places)
        images.push_back(sheet.copy({place.topLeft() / atlas.scale, place.size() / atlas.scale}));
    return images;
}

std::vector<QImage> rasterized(const DrawList& frame) {
    constexpr int max_side = 16384;
    const std::optional<Atlas> atlas = lay_out(frame, max_side);
    if (!atlas) return {};
    std::vector<QImage> images;
    for (const View& view : frame.views) {
        const QImage image = rasterize(frame, view, atlas->scale);
        if (image.isNull()) return {};
        images.push_back(image.scaled(view.size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    }
    return images;
}

}  // namespace

class Renderer::Pipeline {
public:
    explicit Pipeline(Means means) : means_(means) {
        turn_.setSingleShot(true);
        turn_.callOnTimeout([this] { serve(); });
    }

    [[nodiscard]] bool is_software() const {
        return means_ == Means::rasterizer || driver().value_or(Driver{}).software;
    }
    [[nodiscard]] bool busy() const { return waiting_.has_value(); }

    void request(DrawList frame, Delivery delivery) {
        waiting_ = Request{std::move(frame), std::move(delivery)};
        if (!turn_.isActive()) turn_.start(0);
    }

    std::vector<QImage> draw(const DrawList& frame) {
        if (means_ == Means::rasterizer) return rasterized(frame);
        if (!driver()) return {};
        const std::optional<Atlas> atlas = lay_out(frame, driver()->max_side);
        if (!atlas) return {};
        if (!graph_) graph_.emplace();
        QImage sheet = graph_->draw(frame, *atlas);
        if (sheet.size() != atlas->sheet) return {};
        return cut_out(std::move(sheet), *atlas);
    }

private:
    struct Request {
        DrawList frame;
        Delivery delivery;
    };

    void serve() {
        // The delivery may ask for the next frame or destroy the renderer, so it comes last.
        const std::optional<Request> request = std::exchange(waiting_, std::nullopt);
        if (request && request->delivery) request->delivery(draw(request->frame));
    }

    Means means_;
    std::optional<SceneGraph> graph_;
    std::optional<Request> waiting_;
    QTimer turn_;
};

void Renderer::prepare() {
    // The default back end captures upside down, and crashes offscreen.
    qputenv("QT3D_RENDERER", "opengl");

    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);

#ifdef Q_OS_LINUX
    // Without a platform to fall back on, Qt aborts when there is no display.
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM",
                qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ? "xcb;offscreen" : "wayland;xcb;offscreen");
#endif
}

Renderer::Means Renderer::best_means() { return driver() ? Means::opengl : Means::rasterizer; }

Renderer::Renderer(Means means) : pipeline_(std::make_unique<Pipeline>(means)) {}

Renderer::~Renderer() = default;

bool Renderer::is_software() const { return pipeline_->is_software(); }

bool Renderer::busy() const { return pipeline_->busy(); }

void Renderer::request(DrawList frame, Delivery delivery) { pipeline_->request(std::move(frame), std::move(delivery)); }

std::vector<QImage> Renderer::draw(const DrawList& frame) { return pipeline_->draw(frame); }

}  // namespace spinlab::view3d
