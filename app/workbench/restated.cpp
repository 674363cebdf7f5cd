#include "app/workbench/restated.hpp"

#include <regex>

#include "app/files/embedded_file.hpp"
#include "app/lessons/lesson_mechanism.hpp"
#include "app/workbench/meanings.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/run.hpp"

namespace spinlab::workbench {
namespace {

const EmbeddedFile* restatement_of(const Topic& topic) {
    static constexpr auto files = std::to_array<EmbeddedFile>({
#include "restated_files.inc"
    });
    const auto* found = std::ranges::find(files, topic.name, &EmbeddedFile::name);
    return found != files.end() && is_builtin(topic) ? found : nullptr;
}

/// In whole half metres, with room to spare at both ends.
Range travel_of(const Settings& settings, std::string_view column) {
    const std::unique_ptr<Run> motion = run(settings);
    const std::vector<Column> columns = settings.scene().all_columns();
    const auto index = std::ranges::find(columns, column, &Column::name) - columns.begin();
    Range travel;
    for (const double t : motion->times_to_draw()) {
        const std::vector<Cell> row = motion->row(t);
        if (const auto* place = std::get_if<double>(&row.at(index)))
            travel = {std::min(travel.low, *place), std::max(travel.high, *place)};
    }
    return {std::floor(2 * travel.low - 0.5) / 2, std::ceil(2 * travel.high + 0.5) / 2};
}

Field slider_for(const Setting& setting, double value) {
    Field slider = table_field({{"value", {.type = Field::Type::number, .number = value}}});
    if (!setting.unit.empty()) put(slider, "unit", text_field(setting.unit));
    if (!setting.more) put(slider, "range", point_field({setting.slider.low, setting.slider.high}));
    put(slider, "label", text_field(setting.label));
    return slider;
}

}  // namespace

bool is_restated(const Topic& topic) { return restatement_of(topic) != nullptr; }

Design restated(const Settings& settings) {
    const Topic& scene = settings.topic();
    const Field file = parse_fields(restatement_of(scene)->text);
    const Range travel = file.find("travel") ? travel_of(settings, text_at(file, "travel")) : Range();
    Design design{.duration = settings.duration};
    design.mechanism.title = scene.title;
    if (file.find("watch")) design.mechanism.watch = i18n(text_at(file, "watch").c_str());
    std::string formulas = "g";
    for (Field part : file.find("parts")->items) {
        if (part.find("mu_s") && settings.is_following("mu_s")) drop(part, {"mu_s"});
        for_each_text(part, kind_of(part).keys, [&](Field& text, Meaning meaning) {
            if (meaning != Meaning::quantity) return;
            text.text = std::regex_replace(text.text, std::regex("behind"), exact(-travel.low));
            text.text = std::regex_replace(text.text, std::regex("extent"), exact(travel.high - travel.low));
            formulas += " " + text.text;
            if (const auto number = parse_number(text.text)) assign(text, number_field(*number));
        });
        design.mechanism.parts.items.push_back(std::move(part));
    }
    for (const Setting& setting : scene.settings) {
        if (std::regex_search(formulas, std::regex("\\b" + setting.name + "\\b")))
            put(design.mechanism.sliders, setting.name, slider_for(setting, settings[setting.name]));
    }
    return design;
}

}  // namespace spinlab::workbench
