#include "app/lessons/typed/typed_settings.hpp"

#include "app/lessons/gallery/gallery.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {

std::vector<std::string_view> builtin_topic_names() {
    std::vector<std::string_view> names;
    for (const Topic* topic : builtin_topics()) names.push_back(topic->name);
    for (const EmbeddedFile& file : gallery_files()) names.push_back(file.name);
    return names;
}

const Topic& topic_named(std::string_view typed) {
    const std::size_t index = index_of_name(typed, builtin_topic_names(), i18n("there is no scene"));
    const auto main = builtin_topics();
    return index < main.size() ? *main[index] : gallery_scene(gallery_files()[index - main.size()]);
}

const Scene& scene_of(const Topic& topic) {
    if (const Scene* scene = as_scene(topic)) return *scene;
    throw InputError("nothing moves in " + std::string(topic.name) + ". " + topic.advice);
}

const Setting& setting_named(const Topic& topic, std::string_view typed) {
    return named(typed, topic.settings, i18n("%1 has no setting", {topic.name}));
}

void assign(Settings& settings, const Setting& setting, std::string_view text) {
    text = trimmed(text);
    if (!setting.follows.empty() && (text.empty() || lower_case(text) == setting.follows)) {
        settings.reset(setting.name);
    } else if (!setting.choices.empty()) {
        const std::size_t choice = index_of_name(text, names_of(setting.choices), i18n("%1 cannot be", {setting.name}));
        settings.set(setting.name, static_cast<double>(choice));
    } else {
        settings.set(setting.name, number_for(setting.name, text, setting.unit));
    }
}

std::pair<std::string_view, std::string_view> split_assignment(std::string_view text, std::string_view form) {
    const std::size_t sign = text.find('=');
    if (sign == std::string_view::npos) throw InputError(i18n("%1 is not of the form %2", {in_quotes(text), form}));
    return {trimmed(text.substr(0, sign)), trimmed(text.substr(sign + 1))};
}

void assign_all(Settings& settings, std::span<const std::string> assignments) {
    for (const std::string& assignment : assignments) {
        const auto [name, value] = split_assignment(assignment, "NAME=VALUE");
        assign(settings, setting_named(settings.topic(), name), value);
    }
}

void require_possible(const Settings& settings) {
    if (const auto refused = settings.refusal())
        throw InputError(refused->line == 0 ? refused->reason
                                            : i18n("line %1: %2", {std::to_string(refused->line), refused->reason}));
}

std::string shown_value(const Setting& setting, double value) {
    return setting.choices.empty() ? with_unit(brief(value, 4), setting.unit)
                                   : setting.choices.at(static_cast<std::size_t>(value)).label;
}

Settings moved_toward(const Settings& from, std::string_view name, double target) {
    Settings moved = from;
    const auto possible_at = [&](double value) {
        moved.set(name, value);
        return !moved.refusal();
    };
    if (possible_at(target)) return moved;
    double good = from[name];
    for (int halving = 0; halving < 60; ++halving) {
        const double middle = (good + target) / 2;
        (possible_at(middle) ? good : target) = middle;
    }
    // Where every value but 0 will do, such as for a mass, there is no last one, and the least are absurd.
    const Range slider = setting_named(from.topic(), name).slider;
    if (std::abs(good) < 1e-12 * std::abs(from[name]) && !possible_at(0)) {
        const double least = std::pow(10, std::floor(std::log10((slider.high - slider.low) / 100)));
        good = std::copysign(std::min(least, std::abs(from[name])), from[name]);
    }
    // The edge is usually a round number, which halving only comes near.
    if (possible_at(parse_number(brief(good, 9)).value_or(good))) return moved;
    return good != from[name] && possible_at(good) ? moved : from;
}

}  // namespace spinlab
