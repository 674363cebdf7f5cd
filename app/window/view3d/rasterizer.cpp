#include "app/window/view3d/rasterizer.hpp"

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>

namespace spinlab::view3d {
namespace {

using Eigen::Array2f;
using Eigen::Vector3d;
using Eigen::Vector3f;

Vector3f from_qt(const QVector3D& vector) { return {vector.x(), vector.y(), vector.z()}; }

/// What a triangle's corners say of its surface, with one column for each.
struct CornerValues {
    Eigen::Matrix3f position;
    Eigen::Matrix3f normal;
    Eigen::Matrix<float, 2, 3> grid;
    Eigen::Matrix<float, 4, 3> colour;
    Vector3f facet;
    bool has_grid = false;
    bool is_in_front = false;
};

CornerValues surface_of(const Mesh& mesh, std::size_t first) {
    CornerValues surface;
    for (int i = 0; i < 3; ++i) {
        const Vertex& vertex = mesh.vertices[mesh.indices[first + i]];
        surface.position.col(i) = Vector3f(vertex.position.data());
        surface.normal.col(i) = Vector3f(vertex.normal.data());
        surface.grid.col(i) = Eigen::Vector2f(vertex.grid.data());
        surface.colour.col(i) = Eigen::Vector4<std::uint8_t>(vertex.colour.data()).cast<float>() / 255;
        surface.is_in_front = vertex.in_front > 0.5F;
    }
    const Eigen::Matrix3f& corners = surface.position;
    surface.facet = (corners.col(1) - corners.col(0)).cross(corners.col(2) - corners.col(0));
    surface.has_grid = surface.grid.col(0) != surface.grid.col(1) || surface.grid.col(0) != surface.grid.col(2);
    return surface;
}

/// How much of a pixel a grid line covers. Crowded lines fade away.
float line_cover(float cells, float cells_per_pixel, float width) {
    if (cells_per_pixel < 1e-5F) return 0;
    const float pixels_from_line = std::abs(cells - std::floor(cells + 0.5F)) / cells_per_pixel;
    const float cover = std::clamp(width / 2 + 0.5F - pixels_from_line, 0.0F, std::min(width, 1.0F));
    if (cover == 0) return 0;
    const float room = std::clamp((1 / (cells_per_pixel * std::max(width, 1.0F)) - 3) / 6, 0.0F, 1.0F);
    return cover * room * room * (3 - 2 * room);
}

// A corner with the clip coordinates x, y and w is at the pixel (x, y)/w, once x and y are scaled to pixels. With the
// three corners as the columns of M, the vector M⁻¹ (column, row, 1) holds their shares in that pixel, each divided by
// the pixel's w. It is linear on the screen, and all of it is positive just where the triangle is seen. That holds even
// if a corner is behind the eye, so no triangle has to be cut.
class Rasterizer {
public:
    Rasterizer(QImage& image, const View& view, float grid_width)
        : image_(image),
          mesh_(view.mesh),
          eye_(from_qt(view.eye)),
          toward_light_(from_qt(view.toward_light)),
          grid_width_(grid_width),
          depths_(static_cast<std::size_t>(image.width()) * image.height(), 1) {
        Eigen::Matrix4d clip_to_pixels = Eigen::Matrix4d::Identity();
        clip_to_pixels.row(0) = Eigen::Vector4d(1, 0, 0, 1) * image.width() / 2;
        clip_to_pixels.row(1) = Eigen::Vector4d(0, -1, 0, 1) * image.height() / 2;
        const Eigen::Matrix4d matrix = clip_to_pixels * Eigen::Matrix4f(view.world_to_clip.constData()).cast<double>();
        corners_.reserve(mesh_.vertices.size());
        for (const Vertex& vertex : mesh_.vertices)
            corners_.emplace_back(matrix * Vector3f(vertex.position.data()).cast<double>().homogeneous());
    }

    /// `first` is among the mesh's indices.
    void draw_triangle(std::size_t first) {
        Eigen::Matrix3d corners;
        Vector3d clip_z;
        for (int i = 0; i < 3; ++i) {
            const Eigen::Vector4d& corner = corners_[mesh_.indices[first + i]];
            corners.col(i) = Vector3d(corner.x(), corner.y(), corner.w());
            clip_z[i] = corner.z();
        }
        // Two triangles get exactly opposite rows for the edge that they share, so no pixel is missed or blended twice.
        Eigen::Matrix3d edges;
        for (int i = 0; i < 3; ++i) edges.row(i) = corners.col((i + 1) % 3).cross(corners.col((i + 2) % 3));
        const double determinant = edges.row(0).dot(corners.col(0));
        if (!std::isnormal(determinant)) return;
        if (determinant < 0) edges = -edges;

        const bool is_ahead = corners.row(2).minCoeff() > 0;
        const Eigen::Array3d rows = corners.row(1).array() / corners.row(2).array();
        const int top = is_ahead ? first_pixel_from(rows.minCoeff() - 1e-6, image_.height()) : 0;
        const int bottom = is_ahead ? first_pixel_from(rows.maxCoeff() + 1e-6, image_.height()) : image_.height();
        if (top == bottom) return;
        const CornerValues surface = surface_of(mesh_, first);
        const Eigen::Matrix3d inverse = edges / std::abs(determinant);
        for (int row = top; row < bottom; ++row) draw_span(surface, inverse, clip_z, row, span_of(edges, row));
    }

private:
    /// The first whose middle is not before this place.
    static int first_pixel_from(double place, int count) {
        return static_cast<int>(std::clamp(std::ceil(place - 0.5), 0.0, static_cast<double>(count)));
    }

    /// The first column that is inside all edges, and the first after that which is not.
    [[nodiscard]] std::pair<int, int> span_of(const Eigen::Matrix3d& edges, int row) const {
        int begin = 0;
        int end = image_.width();
        for (int i = 0; i < 3; ++i) {
            const double slope = edges(i, 0);
            const double at_left = edges(i, 1) * (row + 0.5) + edges(i, 2);
            if (slope > 0) begin = std::max(begin, first_pixel_from(-at_left / slope, image_.width()));
            if (slope < 0) end = std::min(end, first_pixel_from(-at_left / slope, image_.width()));
            if (slope == 0 && (at_left < 0 || (at_left == 0 && edges(i, 1) < 0))) return {0, 0};
        }
        return {begin, end};
    }

    void draw_span(const CornerValues& surface, const Eigen::Matrix3d& inverse, const Vector3d& clip_z, int row,
                   std::pair<int, int> span) {
        // Depths as close as this are a tie, which the later triangle wins.
        constexpr float tie = 2e-7F;
        auto* const pixels = reinterpret_cast<QRgb*>(image_.scanLine(row));
        float* const depths = &depths_[static_cast<std::size_t>(row) * image_.width()];
        const Eigen::Matrix<float, 3, 2> slopes = inverse.leftCols<2>().cast<float>();
        for (int column = span.first; column < span.second; ++column) {
            const Vector3d weights = inverse * Vector3d(column + 0.5, row + 0.5, 1);
            const double past_near_plane = weights.dot(clip_z) + 1;
            const auto depth = static_cast<float>(surface.is_in_front ? past_near_plane / 8 - 1 : past_near_plane / 2);
            if (past_near_plane < 0 || depth > depths[column] + tie) continue;
            depths[column] = depth;
            pixels[column] = blended(colour_at(surface, weights.cast<float>(), slopes), pixels[column]);
        }
    }

    [[nodiscard]] Eigen::Vector4f colour_at(const CornerValues& surface, const Vector3f& weights,
                                            const Eigen::Matrix<float, 3, 2>& slopes) const {
        const float w = 1 / weights.sum();
        const Vector3f shares = w * weights;
        const Eigen::Vector4f colour = surface.colour * shares;
        Vector3f paint = colour.head<3>();
        if (surface.has_grid) {
            const Eigen::Vector2f cells = surface.grid * shares;
            const Array2f per_pixel = w * ((surface.grid.colwise() - cells) * slopes).cwiseAbs().rowwise().sum();
            paint *=
                1 + (colour.y() < 0.3F ? 0.7F : -0.22F) * std::max(line_cover(cells.x(), per_pixel.x(), grid_width_),
                                                                   line_cover(cells.y(), per_pixel.y(), grid_width_));
        }
        if (const Vector3f normal = surface.normal * shares; normal.squaredNorm() > 1e-6F)
            paint = lit(paint, surface.position * shares, normal, surface.facet);
        return {paint.x(), paint.y(), paint.z(), colour.w()};
    }

    [[nodiscard]] Vector3f lit(const Vector3f& paint, const Vector3f& position, const Vector3f& normal,
                               const Vector3f& facet) const {
        const Vector3f toward_eye = (eye_ - position).normalized();
        const bool sees_back = (facet.dot(toward_eye) < 0) != (facet.dot(normal) < 0);
        const Vector3f outward = (sees_back ? -1.0F : 1.0F) * normal.normalized();
        const float diffuse = std::max(outward.dot(toward_light_), 0.0F);
        // Below a half, its 32nd power cannot be seen, and would soon be a slow subnormal number.
        float highlight = (2 * diffuse * outward - toward_light_).dot(toward_eye);
        if (highlight < 0.5F) highlight = 0;
        for (int squarings = 0; squarings < 5; ++squarings) highlight *= highlight;
        return paint * (0.6F + 0.4F * diffuse) + Vector3f::Constant(0.2F * highlight * diffuse);
    }

    static QRgb blended(const Eigen::Vector4f& colour, QRgb under) {
        const Eigen::Array4f old = Eigen::Array4i(qRed(under), qGreen(under), qBlue(under), 0).cast<float>();
        const Eigen::Array4i mixed = (old + colour.w() * (255 * colour.array().min(1) - old) + 0.5F).cast<int>();
        return qRgb(mixed[0], mixed[1], mixed[2]);
    }

    QImage& image_;
    const Mesh& mesh_;
    Vector3f eye_;
    Vector3f toward_light_;
    float grid_width_;
    std::vector<float> depths_;
    /// Of each vertex, its clip coordinates with x and y in pixels.
    std::vector<Eigen::Vector4d> corners_;
};

}  // namespace

QImage rasterize(const DrawList& frame, const View& view, int scale) {
    QImage image(view.size * scale, QImage::Format_RGB32);
    if (image.isNull()) return image;
    image.fill(frame.background.rgb());
    Rasterizer rasterizer(image, view, frame.grid_width * static_cast<float>(scale));
    for (std::size_t first = 0; first + 2 < view.mesh.indices.size(); first += 3) rasterizer.draw_triangle(first);
    return image;
}

}  // namespace spinlab::view3d
