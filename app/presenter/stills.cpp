#include "app/presenter/stills.hpp"

#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::presenter {

SharedRun shown_run_of(const Settings& settings, Outlook outlook) {
    return std::make_shared<const ShownRun>(run(settings), std::move(outlook));
}

figure::Figure still_of(const Show& show, double t, const Vector2& size, const std::optional<Camera>& camera,
                        const Additions& additions) {
    using Paper = figure::Theme::Paper;
    const auto theme = figure::Theme::for_page(size, show.use == Show::Use::lecture ? Paper::light : Paper::print);
    const figure::Layout layout(std::make_shared<const figure::Subject>(show.subject(additions)),
                                {size, theme, camera});
    return layout.figure_at(show.moment(t));
}

Show question_of(const Lesson& lesson, std::size_t step, std::shared_ptr<const Run> known) {
    if (!known) known = run(lesson.steps.at(step).settings);
    ViewOptions view = view_at_step(lesson, step);
    view.concealed = true;
    Show show(std::make_shared<const ShownRun>(std::move(known), Outlook::of(view)), view);
    show.is_at_question = true;
    return show;
}

int page_side(const std::string& what, std::string_view typed) {
    constexpr int least = 64;
    constexpr int most = 8192;
    std::string_view bare = trimmed(typed);
    if (bare.ends_with("px")) bare.remove_suffix(2);
    const double pixels = parse_number(bare).value_or(0);
    if (pixels >= least && pixels <= most && pixels == std::round(pixels)) return static_cast<int>(pixels);
    throw InputError(i18n("%1 must be a whole number of pixels from %2 to %3, not %4",
                          {what, brief(least), brief(most), in_quotes(typed)}));
}

}  // namespace spinlab::presenter
