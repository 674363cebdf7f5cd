#include "app/window/lesson/sheet_figures.hpp"

#include "app/presenter/homework/exercise.hpp"
#include "app/presenter/stills.hpp"
#include "app/window/grain/grain_view.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::window {
namespace {

QImage picture_of_grain(const Lesson& lesson, const Settings& settings, QSize pixels) {
    Session session(settings);
    ViewOptions options = session.view.options();
    options.concealed = true;
    session.view.set_options(options);
    GrainState state(session);
    state.set_clumps(lesson.clumps);
    view3d::Renderer renderer(view3d::Renderer::Means::rasterizer);
    QImage image = GrainView(state, renderer).image(0, pixels);
    if (image.isNull())
        throw std::runtime_error(i18n("The picture cannot be drawn. There is too little memory for its size."));
    return image;
}

}  // namespace

void SheetFigures::add(const Lesson& lesson, std::size_t step, const presenter::RunOf& run_of) {
    const Settings& settings = lesson.steps.at(step).settings;
    if (!as_scene(settings.topic())) {
        figures_.emplace_back(picture_of_grain(lesson, settings, 2 * size));
        return;
    }
    presenter::Show show = presenter::question_of(lesson, step, run_of(settings)->run);
    show.use = presenter::Show::Use::worksheet;
    show.hides_settings = presenter::asks_for_setting(lesson.steps[step]);
    figures_.emplace_back(still_of(show, 0, from_qt(size)));
}

QSizeF SheetFigures::intrinsicSize(QTextDocument* /*document*/, int /*position*/, const QTextFormat& /*format*/) {
    return size;
}

void SheetFigures::drawObject(QPainter* painter, const QRectF& place, QTextDocument* /*document*/, int /*position*/,
                              const QTextFormat& format) {
    const auto& drawn = figures_.at(format.toImageFormat().name().remove("figure").toUInt());
    if (const auto* image = std::get_if<QImage>(&drawn)) return painter->drawImage(place, *image);
    painter->save();
    painter->translate(place.topLeft());
    painter->scale(place.width() / size.width(), place.height() / size.height());
    paint_items(*painter, std::get<figure::Figure>(drawn).items);
    painter->restore();
}

}  // namespace spinlab::window
