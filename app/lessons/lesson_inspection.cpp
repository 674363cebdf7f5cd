#include "app/lessons/lesson_inspection.hpp"

#include <fmt/format.h>
#include "app/lessons/column_formula.hpp"
#include "app/lessons/toml/toml_text.hpp"
#include "app/lessons/toml/toml_value.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"
#include "scenes/run.hpp"

namespace spinlab {
namespace {

constexpr std::size_t most_pivots = 1000;
constexpr auto inspection_keys =
    std::to_array<std::string_view>({"body", "pivot", "against", "show", "ride", "ride_turning", "ruler", "protractor",
                                     "formulas", "marks", "cursors", "zoom"});

bool is_draft(const Settings& settings) {
    const MechanismScene* made = as_mechanism(settings.topic());
    return made && made->is_draft();
}

/// A scene names its bodies only in its pictures, so this takes the shortest of runs.
std::string read_body(const TomlValue& value, Settings settings) {
    if (is_draft(settings)) return value.text();
    settings.duration = duration_limits.low;
    const std::vector<RigidBody> bodies = value.with_place([&] { return run(settings)->picture(0, 0).bodies; });
    return bodies[value.choice(names_of(bodies))].name;
}

double read_time(const TomlValue& value) { return value.number_within({0, duration_limits.high}, "s"); }

Range read_span(const TomlValue& value) {
    const std::vector<TomlValue> ends = value.items(2);
    if (ends.size() != 2 || !(read_time(ends[0]) < read_time(ends[1])))
        value.fail(i18n("%1 must be a time and a later one, as in [0.5, 2]", {value.key()}));
    return {read_time(ends[0]), read_time(ends[1])};
}

/// Two numbers are a place in the upright plane, as a mechanism has it.
Eigen::Vector3d read_place(const TomlValue& value) {
    std::vector<double> numbers;
    for (const TomlValue& item : value.items(3)) numbers.push_back(item.number_within({-1e15, 1e15}, "m"));
    if (numbers.size() < 2) value.fail(i18n("a place must be two numbers, or three in space"));
    return {numbers[0], numbers.size() == 3 ? numbers[1] : 0, numbers.back()};
}

std::vector<Pinpoint> read_pinpoints(const TomlValue& list, std::size_t count, const Settings& settings) {
    std::vector<Pinpoint> points;
    for (const TomlValue& item : list.items(count)) {
        Pinpoint& point = points.emplace_back();
        if (item.is_table()) item.require_keys_among({"body", "offset"});
        const auto body = item.is_table() ? item.find("body") : item.is_text() ? std::optional(item) : std::nullopt;
        const auto place = item.is_table() ? item.find("offset") : item.is_text() ? std::nullopt : std::optional(item);
        if (body) point.body = read_body(*body, settings);
        if (place) point.at = read_place(*place);
    }
    if (points.size() != count) list.fail(i18n("%1 must have %2 points", {list.key(), std::to_string(count)}));
    return points;
}

std::string read_formula(const TomlValue& value, const Settings& settings) {
    if (!is_draft(settings)) value.with_place([&] { std::ignore = formula_of_columns(value.text(), settings); });
    return value.text();
}

PlotMark read_mark(const TomlValue& table, const Settings& settings) {
    table.require_keys_among({"of", "reads", "span"});
    const auto of = table.find("of");
    if (!of) table.fail(i18n("a mark needs a column, as in: of = \"speed\""));
    PlotMark mark{read_formula(*of, settings)};
    if (const auto value = table.find("reads"))
        mark.reads = static_cast<PlotMark::Reading>(value->choice(PlotMark::reading_names));
    if (const auto value = table.find("span")) mark.span = read_span(*value);
    return mark;
}

std::string span_text(Range span) { return fmt::format("[{}, {}]", toml_number(span.low), toml_number(span.high)); }

std::string pinpoint_text(const Pinpoint& point) {
    const std::string depth = point.at.y() == 0 ? "" : toml_number(point.at.y()) + ", ";
    std::string place = fmt::format("[{}, {}{}]", toml_number(point.at.x()), depth, toml_number(point.at.z()));
    if (point.body.empty()) return place;
    return point.at.isZero(0) ? toml_text(point.body)
                              : fmt::format("{{ body = {}, offset = {} }}", toml_text(point.body), place);
}

std::string mark_text(const PlotMark& mark) {
    return fmt::format("{{ of = {}, reads = {}{} }}", toml_text(mark.of),
                       toml_text(PlotMark::reading_names.at(static_cast<std::size_t>(mark.reads))),
                       mark.span ? ", span = " + span_text(*mark.span) : "");
}

}  // namespace

std::vector<Column> numeric_columns(const Scene& scene) {
    std::vector<Column> columns = scene.all_columns();
    std::erase_if(columns, [](const Column& column) { return !column.words.empty(); });
    return columns;
}

std::vector<std::string_view> with_inspection_keys(std::vector<std::string_view> keys) {
    keys.insert(keys.end(), inspection_keys.begin(), inspection_keys.end());
    return keys;
}

Inspection read_inspection(const TomlValue& table, const Settings& settings) {
    for (const std::string_view key : inspection_keys) {
        if (const auto value = table.find(key); value && !as_scene(settings.topic()))
            value->fail(i18n("nothing moves in this scene, so it has no %1", {key}));
    }
    const auto items = [&](std::string_view key, std::size_t most) {
        const auto value = table.find(key);
        return value ? value->items(most) : std::vector<TomlValue>();
    };
    Inspection inspection;
    if (const auto value = table.find("body")) inspection.body = read_body(*value, settings);
    if (const auto value = table.find("pivot")) inspection.pivot = value->whole_number(1, most_pivots) - 1;
    if (const auto value = table.find("against")) {
        const std::vector<Column> columns = numeric_columns(settings.scene());
        inspection.abscissa = columns[value->choice(names_of(columns))].name;
    }
    for (const TomlValue& item : items("show", aid_names.size()))
        inspection.aids.insert(static_cast<Aid>(item.choice(aid_names)));
    if (const auto value = table.find("ride"))
        inspection.ride =
            same_name(value->text(), common_centre) ? std::string(common_centre) : read_body(*value, settings);
    if (const auto value = table.find("ride_turning")) inspection.turns_with_ride = value->flag();
    if (const auto value = table.find("ruler")) inspection.ruler = read_pinpoints(*value, 2, settings);
    if (const auto value = table.find("protractor")) inspection.protractor = read_pinpoints(*value, 3, settings);
    for (const TomlValue& item : items("formulas", most_plotted_formulas))
        inspection.formulas.push_back(read_formula(item, settings));
    for (const TomlValue& item : items("marks", PlotMark::most)) inspection.marks.push_back(read_mark(item, settings));
    if (const auto value = table.find("cursors")) inspection.cursors = read_span(*value);
    if (const auto value = table.find("zoom")) inspection.zoom = read_span(*value);
    return inspection;
}

std::string inspection_lines(const Inspection& inspection) {
    std::string text;
    const auto add_list = [&](std::string_view key, const auto& items, const auto& text_of) {
        std::vector<std::string> texts(items.size());
        std::ranges::transform(items, texts.begin(), text_of);
        if (!texts.empty()) text += toml_line(key, fmt::format("[{}]", fmt::join(texts, ", ")));
    };
    if (!inspection.body.empty()) text += toml_line("body", toml_text(inspection.body));
    if (inspection.pivot > 0) text += toml_line("pivot", std::to_string(inspection.pivot + 1));
    if (inspection.abscissa != Inspection().abscissa) text += toml_line("against", toml_text(inspection.abscissa));
    add_list("show", inspection.aids, [](Aid aid) { return toml_text(aid_names.at(static_cast<std::size_t>(aid))); });
    if (!inspection.ride.empty()) text += toml_line("ride", toml_text(inspection.ride));
    if (inspection.turns_with_ride) text += toml_line("ride_turning", toml_flag(true));
    add_list("ruler", inspection.ruler, pinpoint_text);
    add_list("protractor", inspection.protractor, pinpoint_text);
    add_list("formulas", inspection.formulas, toml_text);
    add_list("marks", inspection.marks, mark_text);
    if (inspection.cursors) text += toml_line("cursors", span_text(*inspection.cursors));
    return inspection.zoom ? text + toml_line("zoom", span_text(*inspection.zoom)) : text;
}

Inspection parse_inspection(std::string_view lines, const Settings& settings) {
    if (lines.empty()) return {};
    return read_inspection(TomlValue(parse_toml(lines, "view"), {}, "view"), settings);
}

}  // namespace spinlab
