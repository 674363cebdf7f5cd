#include "app/window/export/png.hpp"

#include <QIODevice>

#include "scenes/language/text.hpp"

namespace spinlab::window {
namespace {

/// Qt's encoder can be stopped only by refusing its bytes.
class StoppableBuffer final : public QIODevice {
public:
    explicit StoppableBuffer(std::stop_token stop) : stop_(std::move(stop)) {}

    std::string bytes;

protected:
    qint64 readData(char* /*data*/, qint64 /*most*/) override { return -1; }
    qint64 writeData(const char* data, qint64 count) override {
        if (stop_.stop_requested()) return -1;
        bytes.append(data, count);
        return count;
    }

private:
    std::stop_token stop_;
};

}  // namespace

std::string png_of(const QImage& image, const Breathe& breathe) {
    std::packaged_task<std::string(std::stop_token)> encode([&](std::stop_token stop) {
        StoppableBuffer buffer(std::move(stop));
        if (!image.save(&buffer, "PNG")) throw std::runtime_error(i18n("The picture could not be made into a PNG."));
        return std::move(buffer.bytes);
    });
    std::future<std::string> result = encode.get_future();
    const std::jthread encoder(std::move(encode));
    while (result.wait_for(std::chrono::milliseconds(LatestJob::moment)) != std::future_status::ready) breathe();
    return result.get();
}

}  // namespace spinlab::window
