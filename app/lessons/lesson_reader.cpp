#include <algorithm>
#include <limits>
#include <map>

#include "app/files/input_file.hpp"
#include "app/lessons/gallery/gallery.hpp"
#include "app/lessons/lesson.hpp"
#include "app/lessons/lesson_clumps.hpp"
#include "app/lessons/lesson_data.hpp"
#include "app/lessons/lesson_inspection.hpp"
#include "app/lessons/lesson_mechanism.hpp"
#include "app/lessons/toml/toml_mechanism.hpp"
#include "app/lessons/toml/toml_value.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/run.hpp"

namespace spinlab {
namespace {

constexpr std::size_t most_plotted_names = 1000;

/// Whether a lesson or a step names a scene or describes a mechanism.
bool states_a_topic(const TomlValue& table) {
    const auto has = [&](std::string_view key) { return table.find(key).has_value(); };
    return has("scene") || has("parts") || has("sliders") || has("values") || has("measures") || has("theory") ||
           has("watch");
}

std::vector<TomlValue> step_tables(const TomlValue& file) {
    const auto steps = file.find("steps");
    return steps ? steps->items(most_steps) : std::vector<TomlValue>();
}

// Each format has only added keys to the one before, so all are read alike.
void require_known_format(const TomlValue& file) {
    const std::string newest = std::to_string(lesson_format);
    const auto format = file.find("format");
    if (!format) file.fail(i18n("the format is missing. A lesson starts with the line: format = %1", {newest}));
    const double number = format->number();
    if (number > lesson_format)
        format->fail(i18n("format %1 needs a newer Spinlab. This one reads up to format %2", {brief(number), newest}));
    if (number < 1 || number != std::round(number)) format->fail(i18n("format must be %1", {newest}));
}

/// Of a lesson or a step.
SharedTopic stated_topic(const TomlValue& table, bool as_draft) {
    const auto scene = table.find("scene");
    if (!scene) return read_mechanism(table, as_draft);
    for (const std::string_view key : {"parts", "sliders", "values", "measures", "theory", "watch"}) {
        if (const auto stray = table.find(key))
            stray->fail(i18n("%1 is for a mechanism, which has no scene. Remove the one or the other", {key}));
    }
    const std::vector<std::string_view> names = builtin_topic_names();
    return topic_named(names[scene->choice(names)]).shared();
}

/// A lesson that states no topic has that of its first step.
SharedTopic read_topic(const TomlValue& file, bool as_draft) {
    if (states_a_topic(file)) return stated_topic(file, as_draft);
    const std::vector<TomlValue> steps = step_tables(file);
    if (!steps.empty() && states_a_topic(steps.front())) return stated_topic(steps.front(), as_draft);
    file.fail(i18n("the scene is missing. Name one above the first [table], as in: scene = \"%1\"",
                   {catalogue().front().name}));
}

bool is_same_mechanism(const Topic& one, const Topic& other) {
    const auto* first = as_own_mechanism(one);
    const auto* second = as_own_mechanism(other);
    return first && second && mechanism_sections(first->mechanism()) == mechanism_sections(second->mechanism());
}

/// What a step with a topic of its own starts from. Steps that repeat a mechanism share one scene, so that one can be
/// the other's ghost.
Settings start_of_step(const TomlValue& table, const Lesson& lesson, bool as_draft) {
    const SharedTopic topic = stated_topic(table, as_draft);
    if (topic.get() == &lesson.settings.topic()) return lesson.settings;
    Settings start(*topic);
    if (is_same_mechanism(*topic, lesson.settings.topic())) start = Settings(lesson.settings.topic());
    for (const Step& earlier : lesson.steps) {
        if (&start.topic() == topic.get() && is_same_mechanism(*topic, earlier.settings.topic()))
            start = Settings(earlier.settings.topic());
    }
    start.duration = topic->duration;
    return start;
}

void read_setting(Settings& settings, const Setting& setting, const TomlValue& value) {
    if (!setting.choices.empty()) {
        settings.set(setting.name, static_cast<double>(value.choice(names_of(setting.choices))));
    } else if (value.is_text()) {
        value.with_place([&] { assign(settings, setting, value.text()); });
    } else {
        settings.set(setting.name, value.number());
    }
}

/// `settings` with the changes in `table`, and with a duration that may stand in the table or beside it.
Settings read_changes(Settings settings, const TomlValue& owner, const std::optional<TomlValue>& table,
                      const std::optional<TomlValue>& duration) {
    const Topic& topic = settings.topic();
    std::vector<std::string_view> names = names_of(topic.settings);
    names.emplace_back("duration");
    std::vector<TomlValue> values = table ? table->entries() : std::vector<TomlValue>();
    if (duration) values.insert(values.begin(), *duration);

    std::map<std::string_view, TomlValue> given;
    for (const TomlValue& value : values) {
        if (value.is_table() && same_name(value.key(), "pushed")) {
            settings.pushed.items = field_of(value).items;
            continue;
        }
        const std::string_view name = names[value.with_place(
            [&] { return index_of_name(value.key(), names, i18n("%1 has no setting", {topic.name})); })];
        if (!given.emplace(name, value).second) value.fail(i18n("%1 is given twice", {name}));
        if (const Setting* setting = topic.find_setting(name))
            read_setting(settings, *setting, value);
        else
            settings.duration = value.number("s");
    }
    if (const auto refused = settings.refusal()) {
        if (refused->line > 0 && given.size() == given.count("duration")) owner.fail_at(refused->line, refused->reason);
        // A combination may be refused in the name of a setting that was left alone.
        const auto culprit = given.find(refused->setting);
        const TomlValue& other = values.empty() ? owner : values.back();
        (culprit == given.end() ? other : culprit->second).fail(refused->reason);
    }
    return settings;
}

Settings read_settings(const Settings& base, const TomlValue& owner) {
    return read_changes(base, owner, owner.find("settings"), owner.find("duration"));
}

/// The nearest key would be a poor guess for a setting that only stands in the wrong place.
void refuse_stray_settings(const TomlValue& table, const Topic& topic, std::string_view right_place) {
    for (const Setting& setting : topic.settings) {
        if (const auto stray = table.find(setting.name)) {
            stray->fail(i18n("%1 is a setting, and belongs under %2", {setting.name, right_place}));
        }
    }
}

int read_viewpoint(const TomlValue& value, const Topic& topic) {
    return static_cast<int>(value.choice(viewpoint_names(topic)));
}

Panel read_panel(const TomlValue& value) { return static_cast<Panel>(value.choice(panel_names)); }

std::vector<std::string> read_plotted(const TomlValue& list, const Scene& scene) {
    std::vector<Column> columns = numeric_columns(scene);
    columns.erase(columns.begin());
    const std::vector<std::string_view> names = names_of(columns);
    std::vector<std::string> plotted;
    for (const TomlValue& item : list.items(most_plotted_names)) {
        const std::string_view name = names[item.choice(names)];
        if (std::ranges::count(plotted, name) == 0) plotted.emplace_back(name);
    }
    return plotted;
}

MapChoice read_map_choice(const TomlValue& table, const Scene& scene) {
    table.require_keys_among({"across", "up", "outcome"});
    const auto name_at = [&](std::string_view key, const auto& items, const std::string& otherwise) {
        const auto value = table.find(key);
        return value ? items[value->choice(names_of(items))].name : otherwise;
    };
    MapChoice map{name_at("across", scene.settings, scene.map.across), name_at("up", scene.settings, scene.map.up),
                  name_at("outcome", scene.outcomes, scene.map.outcome)};
    if (map.across == map.up) table.fail(i18n("the map has %1 both across and up. Choose two settings", {map.up}));
    return map;
}

/// The steps must have been read.
void read_view(const TomlValue& table, Lesson& lesson) {
    table.require_keys_among(with_inspection_keys(
        {"panel", "plotted", "viewpoint", "free_body", "apart", "strobe", "time", "map", "step", "concealed"}));
    lesson.view.inspection = read_inspection(table, lesson.settings);
    const Topic& topic = lesson.settings.topic();
    if (const auto value = table.find("panel")) lesson.panel = read_panel(*value);
    if (const Scene* scene = as_scene(topic)) {
        if (const auto value = table.find("plotted")) lesson.view.plotted = read_plotted(*value, *scene);
        if (const auto value = table.find("map")) lesson.view.map = read_map_choice(*value, *scene);
    }
    if (const auto value = table.find("viewpoint")) lesson.view.viewpoint = read_viewpoint(*value, topic);
    if (const auto value = table.find("free_body")) lesson.view.free_body = value->flag();
    if (const auto value = table.find("apart")) lesson.view.apart = value->flag();
    if (const auto value = table.find("strobe")) lesson.view.strobe = value->flag();
    if (const auto value = table.find("time")) lesson.time = value->number_within({0, duration_limits.high}, "s");
    if (const auto value = table.find("concealed")) lesson.view.concealed = value->flag();
    if (const auto value = table.find("step")) {
        if (lesson.steps.empty()) value->fail(i18n("step is given, but the lesson has no [[steps]]"));
        lesson.step = value->whole_number(1, lesson.steps.size()) - 1;
    }
}

Camera read_camera(const TomlValue& table) {
    table.require_keys_among({"azimuth", "elevation", "distance", "target"});
    Camera camera;
    if (const auto value = table.find("azimuth")) camera.azimuth = value->number("°");
    if (const auto value = table.find("elevation")) camera.elevation = value->number_within({-90, 90}, "°");
    if (const auto value = table.find("distance")) camera.distance = value->number_within({1e-12, 1e15}, "m");
    if (const auto value = table.find("target")) {
        const std::vector<TomlValue> numbers = value->items(std::numeric_limits<std::size_t>::max());
        if (numbers.size() != 3) value->fail(i18n("target must be three numbers, as in [0, 0, 0.5]"));
        for (int axis = 0; axis < 3; ++axis) camera.target[axis] = numbers[axis].number_within({-1e15, 1e15}, "m");
    }
    return camera;
}

Step read_step(const TomlValue& table, const Settings& base) {
    if (!table.find("parts")) refuse_stray_settings(table, base.topic(), "[steps.settings]");
    table.require_keys_among(
        with_inspection_keys({"question",  "answer", "duration", "settings", "compare", "panel",   "viewpoint",
                              "free_body", "apart",  "scene",    "title",    "sliders", "values",  "measures",
                              "parts",     "theory", "watch",    "vary",     "asks",    "choices", "right"}));
    if (const auto title = table.find("title"); title && !table.find("parts"))
        title->fail(i18n("title names a step's own mechanism, and this step has no parts"));
    Step step{.settings = read_settings(base, table)};
    if (const auto value = table.find("question")) step.question = value->text();
    if (const auto value = table.find("answer")) step.answer = value->text();
    if (const auto value = table.find("compare")) step.compare = value->flag();
    if (const auto value = table.find("panel")) step.panel = read_panel(*value);
    if (const auto value = table.find("viewpoint")) step.viewpoint = read_viewpoint(*value, base.topic());
    if (const auto value = table.find("free_body")) step.free_body = value->flag();
    if (const auto value = table.find("apart")) step.apart = value->flag();
    step.inspection = read_inspection(table, step.settings);
    step.task = read_task(table, step.settings.topic());
    return step;
}

Lesson lesson_from(std::string_view bytes, std::string_view file_name, bool as_draft) {
    require_size_within(bytes.size(), most_lesson_bytes, file_name);
    const toml::table document = parse_toml(bytes, file_name);
    const TomlValue file(document, {}, file_name);
    // A newer format comes first, since it explains any key that is unknown here.
    require_known_format(file);
    if (file.find("scene")) refuse_stray_settings(file, *read_topic(file, as_draft), "[settings]");
    file.require_keys_among({"format", "scene", "title", "duration", "settings", "view", "camera", "ghosts", "steps",
                             "clumps", "data", "sliders", "values", "measures", "parts", "theory", "watch"});

    Lesson lesson(read_settings(Settings(*read_topic(file, as_draft)), file));
    if (const auto title = file.find("title")) lesson.title = title->text();
    if (const auto ghosts = file.find("ghosts")) {
        if (!as_scene(lesson.settings.topic())) ghosts->fail(i18n("nothing moves in this scene, so it has no ghosts"));
        for (const TomlValue& ghost : ghosts->items(most_ghosts)) {
            lesson.ghosts.push_back(read_changes(lesson.settings, ghost, ghost, std::nullopt));
        }
    }
    for (const TomlValue& step : step_tables(file))
        lesson.steps.push_back(
            read_step(step, states_a_topic(step) ? start_of_step(step, lesson, as_draft) : lesson.settings));
    if (const auto clumps = file.find("clumps")) lesson.clumps = read_clumps(*clumps, lesson.settings.topic());
    if (const auto data = file.find("data")) lesson.recording = read_recording(*data, lesson.settings.topic());
    if (const auto view = file.find("view")) read_view(*view, lesson);
    if (const auto camera = file.find("camera")) lesson.camera = read_camera(*camera);
    return lesson;
}

}  // namespace

Lesson parse_lesson(std::string_view bytes, std::string_view file_name) { return lesson_from(bytes, file_name, false); }

Lesson parse_unfinished_lesson(std::string_view bytes, std::string_view file_name) {
    try {
        return parse_lesson(bytes, file_name);
    } catch (const InputError&) {
        return lesson_from(bytes, file_name, true);
    }
}

Lesson read_lesson(const std::filesystem::path& path) {
    return parse_lesson(read_whole_file(path, most_lesson_bytes), path.string());
}

std::vector<std::string_view> viewpoint_names(const Topic& topic) {
    return topic.viewpoints.empty() ? std::vector<std::string_view>{"default"} : names_of(topic.viewpoints);
}

bool names_a_lesson(std::string_view word) {
    if (word.find_first_of("./\\") != std::string_view::npos) return true;
    if (std::ranges::count(builtin_topics(), lower_case(trimmed(word)), &Topic::name) > 0) return false;
    std::error_code ignored;
    // A user's file keeps its name when the gallery gains a scene of that name, but a folder is no lesson.
    if (find_gallery_file(lower_case(trimmed(word)))) return std::filesystem::is_regular_file(word, ignored);
    return std::filesystem::exists(word, ignored);
}

}  // namespace spinlab
