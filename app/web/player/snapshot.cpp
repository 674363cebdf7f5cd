#include "app/web/player/snapshot.hpp"

#include "app/lessons/lesson_inspection.hpp"
#include "app/presenter/homework/variants.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

template <>
struct nlohmann::adl_serializer<spinlab::Panel> {
    static void to_json(json& name, spinlab::Panel panel) {
        name = spinlab::panel_names.at(static_cast<std::size_t>(panel));
    }
    static void from_json(const json& name, spinlab::Panel& panel) {
        panel = static_cast<spinlab::Panel>(
            spinlab::index_of_name(name.get<std::string>(), spinlab::panel_names, "there is no panel"));
    }
};

namespace spinlab::web {
namespace {

void take_variant(Visit& visit, std::string_view typed) {
    const bool is_blank = trimmed(typed).empty();
    const double number = is_blank ? 0 : parse_number(typed).value_or(0);
    if (!is_blank && (number < 1 || number > presenter::most_variants || number != std::round(number)))
        throw InputError(i18n("a variant has a number from 1 to %1, not %2",
                              {std::to_string(presenter::most_variants), in_quotes(typed)}));
    if (const auto variant = static_cast<std::size_t>(number); variant != visit.variant) visit.choose_variant(variant);
}

void for_each_plain_entry(auto& visit, const auto& use) {
    use("viewpoint", visit.view.viewpoint);
    use("forces", visit.view.free_body);
    use("apart", visit.view.apart);
    use("strobe", visit.view.strobe);
    use("concealed", visit.view.concealed);
    use("plotted", visit.view.plotted);
    use("body", visit.view.inspection.body);
    use("pivot", visit.view.inspection.pivot);
    use("abscissa", visit.view.inspection.abscissa);
    use("axis", visit.axis);
    use("panel", visit.panel);
    use("waitingPanel", visit.waiting_panel);
    use("explained", visit.is_explained);
    use("time", visit.time);
    use("playing", visit.is_playing);
    use("guess", visit.guess);
    use("verdict", visit.verdict);
}

}  // namespace

Json snapshot_of(const Visit& visit) {
    Json entries{{"step", visit.lesson.steps.empty() ? "" : std::to_string(visit.step + 1)},
                 {"variant", visit.variant == 0 ? "" : std::to_string(visit.variant)},
                 {"changes", visit.changes_in(visit.settings)},
                 {"ghosts", Json::array()},
                 {"camera", nullptr},
                 {"inspection", inspection_lines(visit.view.inspection)}};
    for (const Settings& ghost : visit.ghosts) entries["ghosts"].push_back(visit.changes_in(ghost));
    if (const auto& camera = visit.camera) {
        entries["camera"] = {camera->azimuth,    camera->elevation,  camera->distance,
                             camera->target.x(), camera->target.y(), camera->target.z()};
    }
    for_each_plain_entry(visit, [&](const char* name, const auto& value) { entries[name] = value; });
    return entries;
}

void take(Visit& visit, const Json& entries) {
    if (entries.contains("variant")) take_variant(visit, entries["variant"].get<std::string>());
    if (const std::string typed = entries.value("step", ""); !typed.empty()) {
        const double number = parse_number(typed).value_or(0);
        if (number < 1 || number > static_cast<double>(visit.lesson.steps.size()) || number != std::round(number))
            throw InputError(i18n("this lesson has no step %1", {in_quotes(typed)}));
        // A step takes over the view of those before it.
        const auto step = static_cast<std::size_t>(number) - 1;
        while (visit.step != step) visit.show_step(std::min(step, visit.step + 1), true);
    }
    if (entries.contains("changes")) visit.settings = visit.settings_with(entries["changes"]);
    if (entries.contains("inspection"))
        visit.view.inspection = parse_inspection(entries["inspection"].get<std::string>(), visit.settings);
    if (entries.contains("ghosts")) visit.ghosts.clear();
    for (const Json& ghost : entries.value("ghosts", Json::array())) visit.ghosts.push_back(visit.settings_with(ghost));
    if (entries.contains("viewpoint") || entries.contains("camera")) visit.camera.reset();
    if (const Json camera = entries.value("camera", Json()); camera.is_array()) {
        const auto [azimuth, elevation, distance, x, y, z] = camera.get<std::array<double, 6>>();
        visit.camera = {azimuth, elevation, distance, {x, y, z}};
    }
    for_each_plain_entry(visit, [&](const char* name, auto& value) {
        if (entries.contains(name)) entries[name].get_to(value);
    });
}

}  // namespace spinlab::web
