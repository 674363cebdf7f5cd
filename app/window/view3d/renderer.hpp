#pragma once

#include <QImage>
#include <QString>

#include <functional>
#include <memory>
#include <vector>

#include "app/window/view3d/draw_list.hpp"

namespace spinlab::view3d {

/// Draws frames offscreen, on demand. Nothing outside this folder knows that Qt3D does it.
class Renderer {
public:
    /// One image for each view of the frame, at that view's size.
    using Delivery = std::function<void(std::vector<QImage>)>;

    /// Qt3D needs OpenGL 3.3. The rasterizer is slower, and needs nothing.
    enum class Means : std::uint8_t { opengl, rasterizer };

    /// Call before the application object is made.
    static void prepare();
    [[nodiscard]] static Means best_means();

    explicit Renderer(Means means = best_means());
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    [[nodiscard]] bool is_software() const;
    [[nodiscard]] bool busy() const;

    /// Returns at once, and delivers from the event loop. A request that is still waiting its turn is replaced.
    void request(DrawList frame, Delivery delivery);
    /// Waits for the images. They are empty if the frame could not be drawn.
    [[nodiscard]] std::vector<QImage> draw(const DrawList& frame);

private:
    class Pipeline;

    std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace spinlab::view3d
