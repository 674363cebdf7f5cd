#include "app/web/visit.hpp"

#include <utility>
#include "app/lessons/lesson_mechanism.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "app/presenter/homework/exercise.hpp"
#include "app/presenter/homework/variants.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::web {
namespace {

std::string text_of(const Settings& settings, const Setting& setting) {
    if (settings.is_following(setting.name)) return setting.follows;
    const double value = settings[setting.name];
    return setting.choices.empty() ? exact(value) : setting.choices.at(static_cast<std::size_t>(value)).name;
}

}  // namespace

void require_playable(const Settings& settings) {
    if (const auto refused = settings.refusal()) throw InputError(refused->reason);
}

Visit::Visit(Lesson opened)
    : lesson(std::move(opened)),
      settings(lesson.settings),
      ghosts(lesson.ghosts),
      view(lesson.view),
      panel(lesson.panel),
      camera(lesson.camera),
      own_steps_(lesson.steps) {
    if (!lesson.steps.empty()) show_step(lesson.step.value_or(0), !lesson.step || lesson.view.concealed);
    if (!lesson.steps.empty() && (!lesson.step || &settings.topic() != &lesson.settings.topic())) return;
    settings = lesson.settings;
    time = view.concealed ? 0 : lesson.time;
}

presenter::Progression Visit::progression() const {
    presenter::Progression now{lesson.steps, step, view.concealed, is_explained, is_playing || time > 0};
    now.awaits_guess = !lesson.steps.empty() && now.phase() == presenter::Phase::ask && guess.empty() &&
                       (!lesson.steps[step].task.choices.empty() || presenter::unit_asked_for(lesson.steps[step]));
    return now;
}

presenter::Show Visit::show(presenter::SharedRun run) const {
    presenter::Show now(std::move(run), view);
    now.panel = panel;
    now.is_at_question = view.concealed && time == 0;
    now.hides_settings = progression().awaits_guess && presenter::asks_for_setting(lesson.steps[step]);
    return now;
}

Assignments Visit::changes_in(const Settings& changed) const {
    const Settings& given = given_settings();
    Assignments changes;
    for (const Setting& setting : changed.topic().settings) {
        const std::string text = text_of(changed, setting);
        if (text != text_of(given, setting)) changes.emplace_back(setting.name, text);
    }
    if (changed.pushed != given.pushed) changes.emplace_back("pushed", field_text(changed.pushed));
    if (changed.duration != given.duration) changes.emplace_back("duration", exact(changed.duration));
    return changes;
}

Settings Visit::settings_with(const Assignments& changes) const {
    Settings changed = given_settings();
    for (const auto& [name, text] : changes) {
        if (name == "duration")
            changed.duration = number_for(name, text, "s");
        else if (name == "pushed" && text.starts_with('{'))
            changed.pushed.items = parse_field(text).items;
        else
            assign(changed, setting_named(changed.topic(), name), text);
    }
    require_playable(changed);
    return changed;
}

void Visit::handle(const std::function<void(presenter::Handled&)>& change) {
    presenter::Handled now{settings, view.inspection};
    change(now);
    require_playable(now.settings);
    if (std::tie(now.inspection.ride, now.inspection.turns_with_ride) !=
        std::tie(view.inspection.ride, view.inspection.turns_with_ride))
        camera.reset();
    settings = std::move(now.settings);
    view.inspection = std::move(now.inspection);
}

void Visit::choose_variant(std::size_t number) {
    lesson.steps = number == 0 ? own_steps_ : presenter::Variants(own_steps_).steps(number);
    variant = number;
    if (!lesson.steps.empty()) show_step(step, true);
}

void Visit::keep_to_problem() {
    if (progression().awaits_guess) settings = given_settings();
}

void Visit::commit(const std::string& typed, const presenter::RunOf& run_of) {
    if (!progression().awaits_guess) return;
    const Task& task = lesson.steps[step].task;
    const auto judge = [&](bool is_right) { verdict = is_right ? Verdict::right : Verdict::wrong; };
    if (task.choices.empty()) {
        const presenter::Quoted asked =
            presenter::Quoter(lesson.steps, step, settings, run_of).value_of(task.asks).value();
        const double number = number_for(i18n("Your answer"), typed, asked.unit);
        if (const auto* value = std::get_if<double>(&asked.cell)) judge(presenter::is_near_enough(number, *value));
        guess = with_unit(brief(number), asked.unit);
    } else {
        const auto choice = static_cast<std::size_t>(number_for(i18n("Your answer"), typed));
        guess = progression().text(settings, run_of).choices.at(choice - 1);
        if (task.right > 0) judge(choice == task.right);
    }
    is_playing = true;
}

void Visit::make(presenter::Progression::Move move) {
    using Move = presenter::Progression::Move;
    if (move == Move::play) is_playing = true;
    if (move == Move::explain) explain();
    if (move == Move::ask_next) show_step(step + 1, true);
    if (move == Move::ask_again) show_step(step, true);
    if (move == Move::answer_before) show_step(step - 1, false);
}

void Visit::show_step(std::size_t index, bool concealed) {
    const Step& next = lesson.steps.at(index);
    const bool is_same_scene = &next.settings.topic() == &settings.topic();
    const ViewOptions before = std::exchange(view, is_same_scene ? next.applied_to(view) : view_at_step(lesson, index));
    if (!is_same_scene || view.viewpoint != before.viewpoint)
        camera = &next.settings.topic() == &lesson.settings.topic() && !is_same_scene ? lesson.camera : std::nullopt;
    if (!is_same_scene) axis = -1;
    step = index;
    open(next.settings);
    ghosts = presenter::ghosts_at_step(lesson.steps, index);
    waiting_panel = next.panel.value_or(panel == Panel::none && !is_explained ? waiting_panel : panel);
    panel = Panel::none;
    view.concealed = true;
    is_explained = false;
    guess.clear();
    verdict = Verdict::none;
    if (!concealed) explain();
}

void Visit::open(const Settings& next) {
    settings = next;
    time = 0;
    is_playing = false;
}

void Visit::go_to(double t, double end) {
    time = std::clamp(t, 0.0, end);
    if (time < end) return;
    is_playing = false;
    view.concealed = false;
}

void Visit::explain() {
    if (view.concealed) go_to(settings.duration, settings.duration);
    is_explained = true;
    if (panel == Panel::none) panel = waiting_panel;
}

}  // namespace spinlab::web
