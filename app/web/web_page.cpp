#include "app/web/web_page.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "app/figure/layout.hpp"
#include "app/figure/svg.hpp"
#include "app/figure/text/markup.hpp"
#include "app/files/input_file.hpp"
#include "app/files/system.hpp"
#include "app/presenter/stills.hpp"
#include "app/web/visit.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::web {
namespace {

std::string read_player() {
    const std::filesystem::path path = (system::program_folder() / SPINLAB_PLAYER_PATH).lexically_normal();
    if (std::filesystem::exists(path)) return read_whole_file(path, most_lesson_bytes);
    throw std::runtime_error(
        i18n("the player for web pages is missing: there is no %1. Spinlab's packages have it. In a copy of the "
             "source, scripts/web builds it with Emscripten",
             {path.string()}));
}

/// Closes the panel if it stays on the desktop, and then gives its name.
std::string close_if_missing(Panel& panel) {
    if (panel != Panel::map && panel != Panel::data) return {};
    return std::exchange(panel, Panel::none) == Panel::map ? i18n("Map") : i18n("Data");
}

void keep_steps_that_move(Lesson& lesson, std::vector<std::string>& omissions) {
    std::vector<Step> kept;
    std::optional<std::size_t> opening;
    bool follows_gap = false;
    for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
        Step step = lesson.steps[i];
        const std::string number = std::to_string(i + 1);
        if (std::exchange(follows_gap, !as_scene(step.settings.topic()))) step.compare = false;
        if (follows_gap) {
            omissions.push_back(i18n("Step %1 is left out, since the grain stays on the desktop.", {number}));
            continue;
        }
        if (const std::string name = step.panel ? close_if_missing(*step.panel) : ""; !name.empty())
            omissions.push_back(
                i18n("Step %1 opens without the panel %2, which stays on the desktop.", {number, name}));
        if (lesson.step == i) opening = kept.size();
        kept.push_back(std::move(step));
    }
    lesson.steps = std::move(kept);
    lesson.step = opening;
}

Lesson for_the_web(Lesson lesson, std::vector<std::string>& omissions) {
    keep_steps_that_move(lesson, omissions);
    if (!as_scene(lesson.settings.topic())) {
        if (lesson.steps.empty())
            throw InputError(i18n("the grain stays on the desktop. A page needs a scene that moves"));
        return opened_at(std::move(lesson), 0);
    }
    if (const std::string name = close_if_missing(lesson.panel); !name.empty())
        omissions.push_back(i18n("The page opens without the panel %1, which stays on the desktop.", {name}));
    if (std::exchange(lesson.recording, std::nullopt))
        omissions.push_back(i18n("The measured data are left out, since the lab stays on the desktop."));
    return lesson;
}

/// It is on show until the engine has started. It has no words, since the page may be in another language.
std::string poster_of(const Visit& visit) {
    const presenter::Show show =
        visit.show(presenter::shown_run_of(visit.settings, presenter::Outlook::of(visit.view)));
    figure::Subject subject = show.subject();
    subject.has_heading = subject.has_legend = false;
    subject.apart.clear();
    const Vector2 size(800, 500);
    const figure::Layout layout(std::make_shared<const figure::Subject>(std::move(subject)),
                                {size, figure::Theme::for_page(size, figure::Theme::Paper::light), visit.camera});
    figure::Figure poster = layout.figure_at(show.moment(std::min(visit.time, show.time_span())));
    std::erase_if(poster.items,
                  [](const figure::Item& item) { return item.text || item.role == figure::Item::Role::note; });
    const std::string svg = svg_of(poster, {});
    return svg.substr(svg.find("<svg"));
}

/// In one pass, so that a user's text which looks like a blank stays text.
std::string filled(std::string_view form, const std::map<std::string_view, std::string>& entries) {
    constexpr std::string_view opening = "@spinlab:";
    std::string text;
    for (std::size_t start = form.find(opening); start != std::string_view::npos; start = form.find(opening)) {
        text += form.substr(0, start);
        form.remove_prefix(start + opening.size());
        const std::string_view name = form.substr(0, form.find('@'));
        text += entries.at(name);
        form.remove_prefix(name.size() + 1);
    }
    return text.append(form);
}

}  // namespace

std::vector<std::string_view> page_languages() { return {"en", SPINLAB_LANGUAGES}; }

WebPage web_page_of(Lesson lesson, std::string_view language, bool has_answers) {
    const std::vector<std::string_view> languages = page_languages();
    const std::string_view code = languages[index_of_name(language, languages, i18n("there is no language"))];
    WebPage page;
    lesson = for_the_web(std::move(lesson), page.omissions);
    if (!has_answers) {
        const std::optional<std::size_t> opening = lesson.view.concealed ? lesson.step : std::nullopt;
        lesson = without_answers(std::move(lesson));
        lesson.step = opening;
    }
    const std::string player = read_player();
    // Written anew, it has no comments. Read again, it is what the page will get.
    const std::string text = lesson_text(lesson);
    const Visit visit(parse_lesson(text, lesson.title));
    const std::string& title = lesson.title.empty() ? lesson.settings.topic().title : lesson.title;
    page.html = filled(player, {{"language", std::string(code)},
                                {"title", figure::escaped(figure::plain_text(title))},
                                {"poster", poster_of(visit)},
                                {"lesson", figure::escaped(text)}});
    return page;
}

}  // namespace spinlab::web
