// Draws the pictures that the manual and the chooser show of the gallery: each scene as it stands before its question
// is played, without any text. scripts/screenshots runs it.

#include <QApplication>
#include <iostream>

#include "app/lessons/gallery/gallery.hpp"
#include "app/window/main_window.hpp"
#include "app/window/stage/stage_view.hpp"
#include "app/window/support/look.hpp"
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

}  // namespace

int main(int argc, char** argv) {
    view3d::Renderer::prepare();
    const QApplication application(argc, argv);
    if (argc != 2) {
        std::cerr << "Usage: spinlab-gallery-pictures FOLDER\n";
        return 2;
    }
    // A projector's thick lines still show when the picture is small.
    set_look({.projector = true});
    MainWindow window{Settings(catalogue().front())};
    window.show();
    view3d::Renderer renderer;
    for (const EmbeddedFile& file : gallery_files()) {
        const Scene& scene = gallery_scene(file);
        window.session().document.choose_topic(scene);
        ViewOptions options(scene);
        options.concealed = true;
        window.session().view.set_options(options);
        window.session().clock.set_time(0);
        std::ignore = window.screenshot();
        Shot shot = window.findChild<StageView*>()->shot();
        shot.close_up.reset();
        const std::vector<QImage> views = renderer.draw(compose(shot, 1, true));
        const QString path = QApplication::arguments().at(1) + "/" + qt(file.name) + ".png";
        if (views.empty() || !card_of(views.front()).save(path)) {
            std::cerr << "spinlab-gallery-pictures: cannot make " << path.toStdString() << '\n';
            return 1;
        }
    }
    return 0;
}
