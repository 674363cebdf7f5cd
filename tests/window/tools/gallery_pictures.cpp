// Draws the pictures that the manual and the chooser show of the gallery: each scene as it stands before its question
// is played, without any text. scripts/screenshots runs it.

#include <QApplication>
#include <iostream>

#include "app/lessons/gallery/gallery.hpp"
#include "app/presenter/stills.hpp"
#include "app/window/picture/figure_painter.hpp"
#include "app/window/support/words.hpp"

namespace {
using namespace spinlab;
using namespace spinlab::window;

constexpr QSize picture_size(240, 150);
constexpr QSize picture_margins(20, 16);

QRect drawn_part(const QImage& image) {
    QRect drawn;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (image.pixel(x, y) != image.pixel(0, 0)) drawn |= QRect(x, y, 1, 1);
        }
    }
    return drawn;
}

QImage card_of(const QImage& image) {
    const QImage figure = image.copy(drawn_part(image))
                              .scaled(picture_size - picture_margins, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    QImage card(picture_size, QImage::Format_RGB32);
    card.fill(image.pixel(0, 0));
    QPainter(&card).drawImage(card.rect().center() - figure.rect().center(), figure);
    return card;
}

/// Thick lines still show when the picture is small.
QImage picture_of(const Scene& scene) {
    ViewOptions options(scene);
    options.concealed = true;
    presenter::Show show(presenter::shown_run_of(Settings(scene)), options);
    show.is_at_question = true;
    show.use = presenter::Show::Use::exam;
    const figure::Layout layout(std::make_shared<const figure::Subject>(show.subject()), {{900, 560}, {.line = 2.4}});
    figure::Figure drawn = layout.figure_at(show.moment(0));
    std::erase_if(drawn.items, [](const figure::Item& item) { return item.text.has_value(); });
    QImage image(900, 560, QImage::Format_RGB32);
    QPainter painter(&image);
    paint_line_art(painter, drawn);
    painter.end();
    return image;
}

}  // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    if (argc != 2) {
        std::cerr << "Usage: spinlab-gallery-pictures FOLDER\n";
        return 2;
    }
    for (const EmbeddedFile& file : gallery_files()) {
        const QString path = QApplication::arguments().at(1) + "/" + qt(file.name) + ".png";
        if (!card_of(picture_of(gallery_scene(file))).save(path)) {
            std::cerr << "spinlab-gallery-pictures: cannot make " << path.toStdString() << '\n';
            return 1;
        }
    }
    return 0;
}
