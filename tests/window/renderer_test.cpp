#include "app/window/view3d/renderer.hpp"

#include <gtest/gtest.h>

#include <QCoreApplication>

#include <random>

namespace spinlab::view3d {
namespace {

constexpr QRgb red = 0xffd02010;
constexpr QRgb blue = 0xff1040e0;
constexpr QRgb grey = 0xffc8c8c8;
constexpr QRgb white = 0xffffffff;
constexpr QRectF whole(-1, -1, 2, 2);
constexpr QRectF upper_left(-1, 0, 1, 1);

struct Patch {
    QRectF area = whole;
    QRgb colour = red;
    float z = 0;
    std::array<float, 3> normal{};
    float in_front = 0;
    /// Grid cells to a unit of length.
    float cells = 0;
};

/// Looks down the z axis at the square from (-1, -1) to (1, 1), with the light behind the eye.
View view_of(std::initializer_list<Patch> patches, QSize size = {64, 64}) {
    View view{.size = size, .eye = {0, 0, 10}, .toward_light = {0, 0.6F, 0.8F}};
    view.world_to_clip.ortho(-1, 1, -1, 1, -5, 5);
    for (const Patch& patch : patches) {
        const auto first = static_cast<std::uint32_t>(view.mesh.vertices.size());
        const auto byte = [&](int shift) { return static_cast<std::uint8_t>(patch.colour >> shift); };
        const QRectF& area = patch.area;
        for (const QPointF corner : {area.topLeft(), area.topRight(), area.bottomRight(), area.bottomLeft()}) {
            const auto x = static_cast<float>(corner.x());
            const auto y = static_cast<float>(corner.y());
            view.mesh.vertices.push_back({.position = {x, y, patch.z},
                                          .normal = patch.normal,
                                          .grid = {x * patch.cells, y * patch.cells},
                                          .colour = {byte(16), byte(8), byte(0), byte(24)},
                                          .in_front = patch.in_front});
        }
        for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) view.mesh.indices.push_back(first + corner);
    }
    return view;
}

DrawList frame_of(View view) { return {.views = {std::move(view)}, .background = white}; }

QImage filled(QSize size, QRgb colour) {
    QImage image(size, QImage::Format_RGB32);
    image.fill(colour);
    return image;
}

int count_other_than(const QImage& image, std::initializer_list<QRgb> colours) {
    int count = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) count += std::ranges::count(colours, image.pixel(x, y)) == 0 ? 1 : 0;
    return count;
}

class RendererTest : public testing::TestWithParam<Renderer::Means> {
protected:
    void SetUp() override {
        ASSERT_EQ(Renderer::best_means(), Renderer::Means::opengl) << "These tests need OpenGL 3.3.";
    }

    QImage picture(const DrawList& frame) { return renderer.draw(frame).at(0); }
    QRgb centre_of(std::initializer_list<Patch> patches) { return picture(frame_of(view_of(patches))).pixel(32, 32); }

    Renderer renderer{GetParam()};
};

TEST_P(RendererTest, FirstPictureIsCompleteAndUpright) {
    const QImage image = picture(frame_of(view_of({{.area = upper_left}}, {80, 60})));
    EXPECT_EQ(image.size(), QSize(80, 60));
    EXPECT_EQ(image.copy(0, 0, 40, 30), filled({40, 30}, red));
    EXPECT_EQ(count_other_than(image, {white}), 40 * 30);
}

TEST_P(RendererTest, EveryPictureBelongsToItsOwnFrame) {
    std::mt19937 random(1);
    const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    const auto any_colour = [&] { return qRgb(below(256), below(256), below(256)); };
    std::array<QSize, 2> sizes{QSize(31, 17), QSize(9, 40)};
    for (int round = 0; round < 150; ++round) {
        DrawList frame{.background = any_colour(), .smooth = below(4) == 0};
        std::vector<QImage> expected;
        for (int i = 0, views = 1 + below(2); i < views; ++i) {
            if (below(3) == 0) sizes[i] = {1 + below(200), 1 + below(200)};
            const bool empty = below(4) == 0;
            const QRgb colour = empty ? frame.background.rgb() : any_colour();
            // The patch overhangs its view, to show any spill into the other one.
            const Patch patch{.area = {-3, -3, 6, 6}, .colour = colour};
            frame.views.push_back(empty ? view_of({}, sizes[i]) : view_of({patch}, sizes[i]));
            expected.push_back(filled(sizes[i], colour));
        }
        ASSERT_EQ(renderer.draw(frame), expected) << "round " << round;
    }
}

TEST_P(RendererTest, SameFrameCanBeDrawnAgain) {
    const DrawList frame = frame_of(view_of({{}}));
    for (int i = 0; i < 3; ++i) EXPECT_EQ(picture(frame), filled({64, 64}, red));
}

TEST_P(RendererTest, EachViewHasItsOwnCamera) {
    DrawList frame = frame_of(view_of({{.area = upper_left}}));
    frame.views.push_back(view_of({{.area = upper_left}}, {20, 30}));
    frame.views[1].world_to_clip.rotate(180, 0, 0, 1);
    const std::vector<QImage> images = renderer.draw(frame);
    EXPECT_EQ(images.at(0).copy(0, 0, 32, 32), filled({32, 32}, red));
    EXPECT_EQ(images.at(1).copy(10, 15, 10, 15), filled({10, 15}, red));
    EXPECT_EQ(count_other_than(images.at(1), {white}), 10 * 15);
}

TEST_P(RendererTest, NearerSurfaceWinsUnlessTheOtherIsInFront) {
    EXPECT_EQ(centre_of({{.colour = blue, .z = 1}, {.z = -1}}), blue);
    EXPECT_EQ(centre_of({{.z = -4.9F, .in_front = 1}, {.colour = blue, .z = 4.9F}}), red);
    EXPECT_EQ(centre_of({{.colour = blue, .z = 1, .in_front = 1}, {.z = -1, .in_front = 1}}), blue);
}

TEST_P(RendererTest, ClipsAtTheCamerasNearAndFarPlanes) {
    EXPECT_EQ(centre_of({{.z = 5.1F}}), white);
    EXPECT_EQ(centre_of({{.z = -5.1F}}), white);
}

TEST_P(RendererTest, TranslucentSurfacesBlendInOrderToAnOpaquePicture) {
    const QRgb pixel = centre_of({{.colour = qRgba(255, 0, 0, 128)}, {.colour = qRgba(0, 0, 255, 128)}});
    EXPECT_NEAR(qRed(pixel), 127, 2);
    EXPECT_NEAR(qGreen(pixel), 63, 2);
    EXPECT_NEAR(qBlue(pixel), 191, 2);
    EXPECT_EQ(qAlpha(pixel), 255);
}

TEST_P(RendererTest, LightsWhicheverSideIsSeen) {
    const QRgb front = centre_of({{.colour = grey, .normal = {0, 0, 1}}});
    EXPECT_NEAR(qRed(front), 200 * (0.6 + 0.4 * 0.8), 2);
    EXPECT_EQ(centre_of({{.colour = grey, .normal = {0, 0, -1}}}), front);
    EXPECT_EQ(centre_of({{.area = {1, -1, -2, 2}, .colour = grey, .normal = {0, 0, 1}}}), front);
    EXPECT_NEAR(qRed(centre_of({{.colour = grey, .normal = {0, -0.96F, 0.28F}}})), 200 * 0.6, 2);
}

TEST_P(RendererTest, GridLinesKeepTheirWidthWhenSmoothed) {
    DrawList frame = frame_of(view_of({{.colour = grey, .cells = 1}}));
    frame.grid_width = 2;
    for (const bool smooth : {false, true}) {
        frame.smooth = smooth;
        const QImage image = picture(frame);
        for (const int x : {31, 32}) EXPECT_NEAR(qRed(image.pixel(x, 16)), 200 * 0.78, 2);
        for (const int x : {30, 33}) EXPECT_EQ(image.pixel(x, 16), grey);
    }
}

TEST_P(RendererTest, CrowdedGridFadesAway) {
    EXPECT_EQ(picture(frame_of(view_of({{.colour = grey, .cells = 13}}))), filled({64, 64}, grey));
}

TEST_P(RendererTest, SmoothingBlendsEdges) {
    DrawList frame = frame_of(view_of({{.area = upper_left}}));
    frame.views[0].world_to_clip.rotate(20, 0, 0, 1);
    EXPECT_EQ(count_other_than(picture(frame), {red, white}), 0);
    frame.smooth = true;
    EXPECT_GT(count_other_than(picture(frame), {red, white}), 20);
}

TEST_P(RendererTest, ViewTooWideToSmoothIsStillDrawn) {
    DrawList frame = frame_of(view_of({{}}, {16384, 2}));
    frame.smooth = true;
    EXPECT_EQ(picture(frame), filled({16384, 2}, red));
}

TEST_P(RendererTest, ImpossibleFramesGiveNoImagesAndDoNoHarm) {
    View stray_index = view_of({{}});
    stray_index.mesh.indices.back() = 4;
    EXPECT_TRUE(renderer.draw(frame_of(stray_index)).empty());
    EXPECT_TRUE(renderer.draw({}).empty());
    EXPECT_TRUE(renderer.draw({.views = std::vector(3, view_of({}))}).empty());
    EXPECT_TRUE(renderer.draw(frame_of(view_of({}, {0, 10}))).empty());
    EXPECT_TRUE(renderer.draw(frame_of(view_of({}, {2'000'000'000, 10}))).empty());
    EXPECT_EQ(centre_of({{}}), red);
}

TEST_P(RendererTest, NewestRequestIsDeliveredFromTheEventLoop) {
    std::vector<QRgb> delivered;
    const auto note = [&](const std::vector<QImage>& images) { delivered.push_back(images.at(0).pixel(0, 0)); };
    renderer.request(frame_of(view_of({{.colour = red}})), note);
    renderer.request(frame_of(view_of({{.colour = blue}})), note);
    EXPECT_EQ(centre_of({{.colour = grey}}), grey);
    EXPECT_TRUE(renderer.busy());
    EXPECT_TRUE(delivered.empty());
    QCoreApplication::processEvents();
    EXPECT_FALSE(renderer.busy());
    EXPECT_EQ(delivered, std::vector{blue});
}

TEST_P(RendererTest, DeliveryMayRequestTheNextFrame) {
    QImage second;
    renderer.request(frame_of(view_of({})), [&](const std::vector<QImage>&) {
        renderer.request(frame_of(view_of({{}})), [&](const std::vector<QImage>& images) { second = images.at(0); });
    });
    while (renderer.busy()) QCoreApplication::processEvents();
    EXPECT_EQ(second, filled({64, 64}, red));
}

TEST_P(RendererTest, DestroyedRendererDeliversNothingAndLeavesOthersWorking) {
    EXPECT_EQ(centre_of({{}}), red);
    bool delivered = false;
    {
        Renderer other(GetParam());
        EXPECT_EQ(other.draw(frame_of(view_of({{.colour = grey}}))).at(0), filled({64, 64}, grey));
        other.request(frame_of(view_of({})), [&](const std::vector<QImage>&) { delivered = true; });
    }
    QCoreApplication::processEvents();
    EXPECT_FALSE(delivered);
    EXPECT_EQ(centre_of({{.colour = blue}}), blue);
}

INSTANTIATE_TEST_SUITE_P(Either, RendererTest, testing::Values(Renderer::Means::opengl, Renderer::Means::rasterizer),
                         [](const testing::TestParamInfo<Renderer::Means>& means) {
                             return means.param == Renderer::Means::opengl ? "opengl" : "rasterizer";
                         });

TEST(Rasterizer, PaintsWhatOpenGlPaintsInPerspectiveWithAFloorThatReachesBehindTheEye) {
    DrawList frame = frame_of(view_of({{.area = {-30, -30, 60, 60}, .colour = grey, .normal = {0, 0, 1}, .cells = 1},
                                       {.colour = blue, .z = 0.5F, .normal = {0, -0.6F, 0.8F}},
                                       {.area = upper_left, .colour = qRgba(255, 0, 0, 128), .z = 1}},
                                      {300, 200}));
    View& view = frame.views.front();
    view.eye = {1, -5, 2.5F};
    view.world_to_clip = {};
    view.world_to_clip.perspective(40, 1.5F, 0.5F, 20);
    view.world_to_clip.lookAt(view.eye, {}, {0, 0, 1});
    const QImage expected = Renderer(Renderer::Means::opengl).draw(frame).at(0);
    const QImage image = Renderer(Renderer::Means::rasterizer).draw(frame).at(0);
    int unlike = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            unlike += std::abs(qGray(image.pixel(x, y)) - qGray(expected.pixel(x, y))) > 3 ? 1 : 0;
    }
    EXPECT_GT(count_other_than(expected, {white}), 40'000);
    EXPECT_LT(unlike, 60);
}

}  // namespace
}  // namespace spinlab::view3d
