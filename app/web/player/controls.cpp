#include "app/web/player/controls.hpp"

#include "app/figure/text/markup.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "app/presenter/controls/pad_scale.hpp"
#include "app/presenter/controls/slider_scale.hpp"
#include "app/presenter/homework/exercise.hpp"
#include "app/presenter/homework/variants.hpp"
#include "app/presenter/panels/plots.hpp"
#include "app/presenter/wording.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::web {
namespace {

using figure::html_of;

Json pair_of(const figure::Point& point) { return {point.x(), point.y()}; }

Json labels_of(const std::vector<Word>& words) {
    Json labels = Json::array();
    for (const Word& word : words) labels.push_back(figure::plain_text(word.label));
    return labels;
}

// A slider counts whole steps.
Json control_for(const Topic& topic, const Setting& setting) {
    const double step = presenter::step_of(setting);
    return {{"name", setting.name},
            {"symbol", html_of(setting.symbol)},
            {"label", html_of(setting.label)},
            {"unit", setting.unit},
            {"help", figure::plain_text(setting.help)},
            {"place", setting.more                                ? "more"
                      : presenter::is_main_slider(topic, setting) ? "main"
                                                                  : "pad"},
            {"first", std::round(setting.slider.low / step)},
            {"last", std::round(setting.slider.high / step)},
            {"hasMarks", static_cast<bool>(setting.marks)},
            {"choices", labels_of(setting.choices)}};
}

Json position_of(const Settings& settings, const Setting& setting, const presenter::Show& show) {
    const double value = settings[setting.name];
    Json marks = Json::array();
    for (const auto& [at, label] : show.revealed(presenter::marks_on_show(setting, settings)))
        marks.push_back({{"share", presenter::share_of(setting.slider, at)}, {"label", figure::plain_text(label)}});
    return {{"position", std::round(setting.choices.empty() ? value / presenter::step_of(setting) : value)},
            {"text", brief(value)},
            {"spoken", shown_value(setting, value)},
            {"follows", settings.is_following(setting.name)},
            {"marks", std::move(marks)}};
}

}  // namespace

Json controls_of(const Visit& visit, const presenter::ShownRun& shown) {
    const Scene& scene = visit.settings.scene();
    Json controls{{"title", html_of(visit.lesson.title.empty() ? scene.title : visit.lesson.title)},
                  {"settings", Json::array()},
                  {"pads", Json::array()},
                  {"actions", Json::array()},
                  {"presets", Json::array()},
                  {"viewpoints", labels_of(scene.viewpoints)},
                  {"bodies", Json::array()},
                  {"columns", Json::array()}};
    for (const Setting& setting : scene.settings) controls["settings"].push_back(control_for(scene, setting));
    for (const Pad& pad : scene.pads) {
        const presenter::PadScale scale(scene, pad);
        controls["pads"].push_back({{"label", html_of(pad.label)},
                                    {"across", pad.across},
                                    {"up", pad.up},
                                    {"isDirection", scale.is_direction},
                                    {"origin", scale.has_origin() ? pair_of(scale.place_of({0, 0})) : Json()}});
    }
    for (const Action& action : scene.actions) controls["actions"].push_back(action.label);
    for (const Preset& preset : scene.presets) controls["presets"].push_back(figure::plain_text(preset.title));
    for (const RigidBody& body : shown.samples.front().bodies) {
        if (!body.name.empty())
            controls["bodies"].push_back({{"name", body.name}, {"label", figure::plain_text(body.label)}});
    }
    for (const Column& column : scene.all_columns()) {
        const std::string label = figure::plain_text(column.label);
        const std::string unit(presenter::plotted_unit(column));
        if (column.words.empty())
            controls["columns"].push_back(
                {{"name", column.name}, {"label", unit.empty() ? label : label + " (" + unit + ")"}});
    }
    return controls;
}

Json positions_of(const Visit& visit) {
    const Settings& settings = visit.settings;
    const Topic& topic = settings.topic();
    Json positions{{"settings", Json::array()}, {"pads", Json::array()}, {"duration", brief(settings.duration)}};
    for (const Setting& setting : topic.settings)
        positions["settings"].push_back(position_of(settings, setting, visit.show(nullptr)));
    for (const Pad& pad : topic.pads)
        positions["pads"].push_back(
            pair_of(presenter::PadScale(topic, pad).place_of({settings[pad.across], settings[pad.up]})));
    const Preset* preset = visit.show(nullptr).revealed(presenter::preset_with(settings));
    positions["preset"] = preset ? preset - topic.presets.data() : -1;
    return positions;
}

Json lesson_bar_of(const Visit& visit, const presenter::RunOf& run_of) {
    using Move = presenter::Progression::Move;
    const presenter::Progression now = visit.progression();
    const Preset* preset = presenter::preset_with(visit.settings);
    const presenter::StepText words = now.text(visit.settings, run_of);
    Json choices = Json::array();
    for (const std::string& choice : words.choices) choices.push_back(html_of(choice));
    Json given = Json::array();
    if (now.awaits_guess) {
        for (const std::string& line : presenter::given_values(now.steps[now.index])) given.push_back(html_of(line));
    }
    const bool awaits_number = now.awaits_guess && choices.empty();
    std::string verdict = visit.guess.empty() ? "" : i18n("You said: %1", {visit.guess});
    if (!now.is_concealed && visit.verdict != Visit::Verdict::none)
        verdict +=
            " — " + (visit.verdict == Visit::Verdict::right ? i18n("That is right.") : i18n("That is not right."));
    const std::string& sentence = preset ? preset->what_to_watch : visit.settings.topic().summary;
    return {{"question", html_of(words.question)},
            {"text", html_of(words.question.empty() ? sentence : words.answer)},
            {"caution", words.caution},
            {"choices", now.awaits_guess ? choices : Json::array()},
            {"unit", awaits_number ? Json(presenter::unit_asked_for(now.steps[now.index]).value_or("")) : Json()},
            {"given", given},
            {"verdict", html_of(verdict)},
            {"variant", presenter::has_variants(now.steps) ? Json(visit.variant) : Json()},
            {"count", now.steps.empty() ? "" : std::to_string(now.index + 1) + "/" + std::to_string(now.steps.size())},
            {"forward", now.forward_label()},
            {"canGoForward", now.forward() != Move::none},
            {"canGoBack", now.back() != Move::none}};
}

Json results_of(const Visit& visit, const presenter::Show& show) {
    const Scene& scene = visit.settings.scene();
    const std::vector<std::string>& names = show.headline();
    Json rows = Json::array();
    for (std::size_t i = 0; i < scene.outcomes.size(); ++i) {
        const Column& outcome = scene.outcomes[i];
        if (!names.empty() && std::ranges::count(names, outcome.name) == 0) continue;
        const std::string value = show.results() ? presenter::shown_cell(outcome, show.results()->outcomes.at(i)) : "?";
        rows.push_back({{"label", html_of(presenter::spoken_name(scene, outcome))}, {"value", html_of(value)}});
    }
    for (const presenter::MarkedReading& mark : show.revealed(show.handled().marks))
        rows.push_back({{"label", html_of(mark.label)}, {"value", html_of(mark.value)}});
    return rows;
}

bool change_settings(Visit& visit, const Json& command) {
    const Topic& topic = visit.settings.topic();
    const std::string verb = command.at("do");
    Settings next = visit.settings;
    if (verb == "slide") {
        const Setting& setting = *topic.find_setting(command.at("name").get<std::string>());
        const double step = setting.choices.empty() ? presenter::step_of(setting) : 1;
        const auto marks = visit.show(nullptr).revealed(presenter::marks_on_show(setting, next));
        const double reach = command.at("reach").get<double>() * (setting.slider.high - setting.slider.low);
        next = moved_toward(next, setting.name,
                            presenter::snapped(command.at("position").get<double>() * step, step, marks, reach));
    } else if (verb == "pad" || verb == "nudge") {
        const Pad& pad = topic.pads.at(command.at("index"));
        const presenter::PadScale scale(topic, pad);
        const Vector2 values = verb == "pad"
                                   ? scale.values_at({command.at("x").get<double>(), command.at("y").get<double>()})
                                   : scale.nudged({next[pad.across], next[pad.up]}, command.at("x"), command.at("y"));
        next = moved_toward(moved_toward(next, pad.across, values.x()), pad.up, values.y());
    } else if (verb == "type") {
        Assignments changes = visit.changes_in(next);
        changes.emplace_back(command.at("name"), command.at("text"));
        next = visit.settings_with(changes);
    } else if (verb == "act") {
        topic.actions.at(command.at("index")).apply(next);
        require_playable(next);
    } else if (verb == "preset" || verb == "reset") {
        next = verb == "reset" ? visit.settings_with({}) : topic.settings_for(topic.presets.at(command.at("index")));
        visit.open(next);
    } else {
        return false;
    }
    visit.settings = next;
    return true;
}

}  // namespace spinlab::web
