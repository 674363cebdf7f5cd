#include "app/presenter/wording.hpp"

#include <algorithm>
#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::presenter {

std::string shown_cell(const Column& column, const Cell& cell, int digits) {
    if (const auto* number = std::get_if<double>(&cell))
        return column.counts ? brief(*number) : figure::shown_number(*number, column.unit, digits);
    const auto* name = std::get_if<std::string_view>(&cell);
    if (!name) return "–";
    const auto word = std::ranges::find(column.words, *name, &Word::name);
    return word == column.words.end() ? std::string(*name) : word->label;
}

std::string event_label(const Scene& scene, std::span<const Event> events) {
    const std::string_view name = events.front().name;
    // Whoever made a gate has named it for what happens there.
    if (name == "gate") return std::string(events.front().part);
    const auto kind = std::ranges::find(scene.events, name, [](const EventKind& each) { return each.word.name; });
    std::string label = kind == scene.events.end() ? std::string(name) : kind->word.label;
    std::string parts;
    std::size_t count = 0;
    for (const Word& part : scene.parts) {
        if (std::ranges::find(events, part.name, &Event::part) != events.end())
            parts += (count++ > 0 ? ", " : "") + part.label;
    }
    if (count == 0) return label;
    if (count == 1) return i18n("%1 %2", {parts, label});
    return label + ": " + (count == scene.parts.size() ? i18n("all") : parts);
}

std::string spoken_name(const Column& column) {
    const std::size_t colon = column.label.find(": ");
    if (column.part.empty() || colon == std::string::npos) return column.label;
    std::string quantity = column.label.substr(colon + 2);
    // A bare letter says no more than the word before it, unless two quantities share that word.
    const std::size_t space = quantity.rfind(' ');
    const std::string last = space == std::string::npos ? "" : quantity.substr(space + 1);
    if (last == "v" || last == "ω" || last == "θ") quantity.resize(space);
    return i18n("%1 of %2", {quantity, column.label.substr(0, colon)});
}

std::string spoken_name(const Scene& scene, const Column& outcome) {
    const auto column =
        std::ranges::find_if(scene.columns, [&](const Column& each) { return "final_" + each.name == outcome.name; });
    const bool is_usual = column != scene.columns.end() && outcome.label == i18n("%1 at the end", {column->label});
    return is_usual ? i18n("%1 at the end", {spoken_name(*column)}) : outcome.label;
}

Colour ghost_colour(std::size_t index) {
    constexpr std::array colours{Colour::purple, Colour::green, Colour::orange, Colour::grey};
    return colours.at(index % colours.size());
}

std::string ghost_label(const Settings& ghost, const Settings& present) {
    std::vector<std::string> differences;
    for (const Setting& setting : ghost.scene().settings) {
        const bool both_follow = ghost.is_following(setting.name) && present.is_following(setting.name);
        if (both_follow || ghost[setting.name] == present[setting.name]) continue;
        const std::string value = shown_value(setting, ghost[setting.name]);
        const std::string& name = setting.symbol.empty() ? setting.label : setting.symbol;
        differences.push_back(setting.symbol.empty() && !setting.choices.empty() ? value : name + " = " + value);
    }
    if (ghost.pushed != present.pushed)
        differences.push_back(ghost.pushed.items.empty() ? i18n("not pushed") : i18n("pushed otherwise"));
    if (differences.empty()) return i18n("the same settings");
    constexpr std::size_t most = 3;
    std::string label = differences.front();
    for (std::size_t i = 1; i < std::min(most, differences.size()); ++i) label += "; " + differences[i];
    return differences.size() > most ? label + "; …" : label;
}

}  // namespace spinlab::presenter
