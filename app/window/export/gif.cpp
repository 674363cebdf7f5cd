#include "app/window/export/gif.hpp"

#include <gif_lib.h>
#include <libimagequant.h>

#include <algorithm>
#include <array>
#include <future>
#include <span>

#include "app/files/output_file.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::window {
namespace {

void require_gif(bool succeeded) {
    if (!succeeded) throw std::runtime_error(i18n("The picture could not be made into a GIF."));
}

struct IndexedFrame {
    std::array<GifColorType, 256> palette{};
    int transparent = NO_TRANSPARENT_COLOR;
    std::vector<GifPixelType> pixels;
};

/// Only this part needs to be encoded. A frame cannot be empty, so it has at least one pixel.
QRect changed_area(const QImage& frame, const QImage& before) {
    if (before.isNull()) return frame.rect();
    QRect area;
    for (int row = 0; row < frame.height(); ++row) {
        const std::span old(reinterpret_cast<const quint32*>(before.constScanLine(row)), frame.width());
        const std::span pixels(reinterpret_cast<const quint32*>(frame.constScanLine(row)), frame.width());
        if (std::ranges::equal(pixels, old)) continue;
        const auto left = std::mismatch(pixels.begin(), pixels.end(), old.begin()).first - pixels.begin();
        const auto right = pixels.rend() - std::mismatch(pixels.rbegin(), pixels.rend(), old.rbegin()).first;
        area |= QRect(static_cast<int>(left), row, static_cast<int>(right - left), 1);
    }
    return area.isEmpty() ? QRect(0, 0, 1, 1) : area;
}

/// What has not changed since the frame before becomes transparent. That keeps the file small and the scenery from
/// flickering, and leaves all 256 colours for what moves.
IndexedFrame indexed(const QImage& frame, const QImage& before) {
    QImage changes = frame.copy();
    require_gif(!changes.isNull());
    for (int row = 0; row < before.height(); ++row) {
        const auto* old = reinterpret_cast<const quint32*>(before.constScanLine(row));
        auto* pixels = reinterpret_cast<quint32*>(changes.scanLine(row));
        for (int x = 0; x < frame.width(); ++x) pixels[x] = pixels[x] == old[x] ? 0 : pixels[x];
    }
    const std::unique_ptr<liq_attr, void (*)(liq_attr*)> options(liq_attr_create(), liq_attr_destroy);
    liq_set_speed(options.get(), 7);
    const std::unique_ptr<liq_image, void (*)(liq_image*)> image(
        liq_image_create_rgba(options.get(), changes.constBits(), frame.width(), frame.height(), 0), liq_image_destroy);
    if (!before.isNull()) liq_image_add_fixed_color(image.get(), {});
    liq_result* found = nullptr;
    require_gif(liq_image_quantize(image.get(), options.get(), &found) == LIQ_OK);
    const std::unique_ptr<liq_result, void (*)(liq_result*)> colours(found, liq_result_destroy);
    liq_set_dithering_level(found, 0);

    IndexedFrame result{.pixels = std::vector<GifPixelType>(static_cast<std::size_t>(frame.width()) * frame.height())};
    require_gif(liq_write_remapped_image(found, image.get(), result.pixels.data(), result.pixels.size()) == LIQ_OK);
    const liq_palette& palette = *liq_get_palette(found);
    for (int i = 0; i < static_cast<int>(palette.count); ++i) {
        const liq_color colour = palette.entries[i];
        result.palette.at(i) = {colour.r, colour.g, colour.b};
        if (colour.a == 0 && result.transparent == NO_TRANSPARENT_COLOR) result.transparent = i;
    }
    return result;
}

class Gif final : public FrameWriter {
public:
    Gif(const QString& path, QSize size, int frames_a_second, Breathe breathe)
        : breathe_(std::move(breathe)), hundredths_(100 / frames_a_second), file_(path.toStdString()) {
        gif_.reset(EGifOpen(&bytes_, collect, nullptr));
        require_gif(gif_ != nullptr);
        EGifSetGifVersion(gif_.get(), true);
        constexpr std::string_view looping = "NETSCAPE2.0";
        constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
        require_gif(EGifPutScreenDesc(gif_.get(), size.width(), size.height(), 8, 0, nullptr) == GIF_OK &&
                    EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
                    EGifPutExtensionBlock(gif_.get(), looping.size(), looping.data()) == GIF_OK &&
                    EGifPutExtensionBlock(gif_.get(), for_ever.size(), for_ever.data()) == GIF_OK &&
                    EGifPutExtensionTrailer(gif_.get()) == GIF_OK);
    }

    // A frame is encoded while the next one is drawn.
    void add(const QImage& frame) override {
        write_encoded();
        encoding_ = std::async(std::launch::async, [this, frame] { encode(frame); });
    }

    void finish() override {
        write_encoded();
        gif_.reset();
        file_.write(bytes_);
        file_.commit();
    }

private:
    static int collect(GifFileType* gif, const GifByteType* bytes, int count) {
        static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
        return count;
    }

    void write_encoded() {
        if (!encoding_.valid()) return;
        while (encoding_.wait_for(std::chrono::milliseconds(LatestJob::moment)) != std::future_status::ready)
            breathe_();
        encoding_.get();
        file_.write(std::exchange(bytes_, {}));
    }

    void encode(const QImage& drawn) {
        const QImage frame = drawn.convertToFormat(QImage::Format_RGBX8888);
        const QRect area = changed_area(frame, before_);
        IndexedFrame image = indexed(frame.copy(area), std::exchange(before_, frame).copy(area));
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths_, image.transparent};
        std::array<GifByteType, 4> packed{};
        EGifGCBToExtension(&control, packed.data());
        const ColorMapObject palette{256, 8, false, image.palette.data()};
        require_gif(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, packed.size(), packed.data()) == GIF_OK &&
                    EGifPutImageDesc(gif_.get(), area.x(), area.y(), area.width(), area.height(), false, &palette) ==
                        GIF_OK &&
                    EGifPutLine(gif_.get(), image.pixels.data(), static_cast<int>(image.pixels.size())) == GIF_OK);
    }

    Breathe breathe_;
    int hundredths_;
    OutputFile file_;
    std::string bytes_;
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_{nullptr,
                                                              [](GifFileType* gif) { EGifCloseFile(gif, nullptr); }};
    QImage before_;
    /// It comes last, since its thread uses the members above.
    std::future<void> encoding_;
};

}  // namespace

std::unique_ptr<FrameWriter> gif_writer(const QString& path, QSize size, int frames_a_second, Breathe breathe) {
    return std::make_unique<Gif>(path, size, frames_a_second, std::move(breathe));
}

}  // namespace spinlab::window
