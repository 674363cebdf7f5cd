#include "app/window/picture/drawing.hpp"
#include "app/figure/notes/side_notes.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::window {
namespace {

constexpr int widest_tile = 2048;
/// A smooth frame has four samples to a pixel.
constexpr int samples_in_a_tile = 2'000'000;

std::vector<QRect> tiles_of(QSize pixels, bool smooth) {
    const int columns = (pixels.width() - 1) / widest_tile + 1;
    const int rows = (pixels.width() / columns * pixels.height() - 1) / (samples_in_a_tile / (smooth ? 4 : 1)) + 1;
    const auto corner = [&](int column, int row) {
        return QPoint(pixels.width() * column / columns, pixels.height() * row / rows);
    };
    std::vector<QRect> tiles;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            tiles.emplace_back(corner(column, row), corner(column + 1, row + 1) - QPoint(1, 1));
    }
    return tiles;
}

/// The share of a view that shows in `piece`, where all of it would fill `whole`.
view3d::View cropped(view3d::View view, const QRectF& whole, const QRectF& piece) {
    const QPointF shift = 2 * (whole.center() - piece.center());
    QMatrix4x4 crop;
    crop.translate(static_cast<float>(shift.x() / piece.width()), static_cast<float>(-shift.y() / piece.height()));
    crop.scale(static_cast<float>(whole.width() / piece.width()), static_cast<float>(whole.height() / piece.height()));
    view.world_to_clip = crop * view.world_to_clip;
    view.size = piece.size().toSize();
    return view;
}

/// Empty if they cannot be drawn.
std::vector<RenderedView> views_in(const QRect& tile, view3d::Renderer& renderer, const Drawing& drawing,
                                   const QTransform& to_pixels) {
    view3d::DrawList frame{{}, drawing.frame.background, drawing.frame.grid_width, drawing.frame.smooth};
    std::vector<RenderedView> views(drawing.figure.solids.size());
    std::vector<RenderedView*> in_sight;
    for (std::size_t i = 0; i < views.size(); ++i) {
        const QRect whole = to_pixels.mapRect(to_qt(drawing.figure.solids[i].place)).toRect();
        const QRect piece = whole & tile;
        if (piece.isEmpty()) continue;
        frame.views.push_back(cropped(drawing.frame.views.at(i), whole, piece));
        views[i].place = to_pixels.inverted().mapRect(QRectF(piece));
        in_sight.push_back(&views[i]);
    }
    if (frame.views.empty()) return views;
    const std::vector<QImage> images = renderer.draw(frame);
    if (images.size() != in_sight.size()) return {};
    for (std::size_t i = 0; i < images.size(); ++i) in_sight[i]->image = images[i];
    return views;
}

}  // namespace

Drawing::Drawing(figure::Figure shown, double pixel_ratio, bool smooth)
    : figure(std::move(shown)),
      frame{
          {}, QColor::fromRgba(figure.theme.backdrop()), static_cast<float>(pixel_ratio * figure.theme.line), smooth} {
    const auto vector = [](const Eigen::Vector3f& own) { return QVector3D(own.x(), own.y(), own.z()); };
    for (auto& [place, to_clip, eye, toward_light, mesh] : figure.solids) {
        frame.views.push_back({(to_qt(place).size() * pixel_ratio).toSize(), QMatrix4x4(to_clip.data()).transposed(),
                               vector(eye), vector(toward_light), std::exchange(mesh, {})});
    }
}

void Drawing::paint(QPainter& painter, const std::vector<RenderedView>& views) const {
    const figure::Box page(figure::Point::Zero(), figure.size);
    if (views.empty() || !figure.solids.front().place.contains(page)) painter.fillRect(to_qt(page), frame.background);
    for (const auto& [image, place] : views) painter.drawImage(place, image);
    if (views.size() == figure.solids.size()) return paint_items(painter, figure.items);
    std::vector<figure::Item> notice;
    add_notice(i18n("The picture cannot be drawn. There is too little memory for its size."), page, figure.theme,
               notice);
    paint_items(painter, notice);
}

QImage draw_in_tiles(view3d::Renderer& renderer, const Drawing& drawing, QSize pixels, const Progress& progress) {
    QImage image(pixels, QImage::Format_RGB32);
    if (image.isNull()) return {};
    const QSizeF size(drawing.figure.size.x(), drawing.figure.size.y());
    const QTransform to_pixels = QTransform::fromScale(pixels.width() / size.width(), pixels.height() / size.height());
    const std::vector<QRect> tiles = tiles_of(pixels, drawing.frame.smooth);
    for (double done = 0; const QRect& tile : tiles) {
        const std::vector<RenderedView> views = views_in(tile, renderer, drawing, to_pixels);
        if (views.size() != drawing.figure.solids.size()) return {};
        QPainter painter(&image);
        painter.setClipRect(tile);
        painter.setTransform(to_pixels);
        drawing.paint(painter, views);
        if (progress) progress(++done / static_cast<double>(tiles.size()));
    }
    return image;
}

}  // namespace spinlab::window
