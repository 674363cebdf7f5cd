#include "app/presenter/homework/exercise.hpp"

#include <fmt/format.h>

#include "app/presenter/steps.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"
#include "scenes/mechanisms/parts/kind.hpp"
#include "scenes/mechanisms/pushes/pushes.hpp"

namespace spinlab::presenter {
namespace {

/// A number with its unit, or a formula of the sliders.
std::string stated_value(const Field& field, std::string_view unit) {
    if (field.type == Field::Type::text) return field.text;
    return with_unit((field.number < 0 ? "−" : "") + brief(std::abs(field.number)), unit);
}

/// Such as a motor's torque, or the radius of the drum that a rope runs over. They are in SI units.
void add_inner_numbers(const Field& owner, const std::string& label, std::vector<std::string>& numbers) {
    for (const Field& inner : owner.items) {
        if (inner.type == Field::Type::table) add_inner_numbers(inner, label, numbers);
        if (inner.type != Field::Type::number || owner.type != Field::Type::table) continue;
        const Field* over = owner.find("over");
        numbers.push_back(fmt::format("{} ({}) = {}", inner.key, over ? over->text : label,
                                      stated_value(inner, inner.key == "radius" ? "m" : "")));
    }
}

/// The numbers that are neither places nor the course of a track. A figure shows those.
std::vector<std::string> numbers_of_part(const Field& part, const Topic& topic) {
    std::vector<std::string> numbers;
    for (const mechanism::Key& key : mechanism::kind_of(part).keys) {
        const Field* field = part.find(key.name);
        if (field && mechanism::kind_of(part).name != "track") add_inner_numbers(*field, key.label, numbers);
        if (key.type != mechanism::Key::Type::number || key.name == "kind") continue;
        const Setting* slider = field ? topic.find_setting(field->text) : nullptr;
        if (field && !slider) numbers.push_back(key.label + " = " + stated_value(*field, key.unit));
        if (!field && key.name == "mass" && key.initial.value_or(0) > 0)
            numbers.push_back(key.label + " = " + with_unit(brief(key.initial.value_or(0)), key.unit));
    }
    return numbers;
}

void add_given_parts(const Settings& settings, std::vector<std::string>& lines) {
    const MechanismScene* made = as_mechanism(settings.topic());
    if (!made) return;
    for (const Field& part : mechanism::pushed_parts(settings).items) {
        const std::vector<std::string> numbers = numbers_of_part(part, *made);
        if (numbers.empty()) continue;
        const std::string& kind = mechanism::kind_of(part).title;
        const std::string name = same_name(part.key, kind) ? part.key : fmt::format("{} ({})", part.key, kind);
        lines.push_back(fmt::format("{}: {}", name, fmt::join(numbers, ", ")));
    }
    // Only the values that those lines name are given, since others may hold the solution.
    for (const Field& value : made->mechanism().values.items) {
        const auto names_it = [&](const std::string& line) {
            return line.ends_with(' ' + value.key) || line.find(' ' + value.key + ',') != std::string::npos;
        };
        if (std::ranges::any_of(lines, names_it)) lines.push_back(value.key + " = " + stated_value(value, {}));
    }
}

}  // namespace

Exercise exercise_of(std::span<const Step> steps, std::size_t index, const RunOf& run_of) {
    const Step& step = steps[index];
    const Quoter quoter(steps, index, step.settings, run_of);
    Exercise exercise{.question = quoter.filled(step.question), .answer = quoter.filled(step.answer)};
    for (const std::string& choice : step.task.choices)
        exercise.choices.push_back(lettered(exercise.choices.size(), quoter.filled(choice)));
    const std::optional<Quoted> asked = quoter.value_of(step.task.asks);
    if (asked) exercise.solution = *asked;
    if (step.task.right == 0) return exercise;
    const std::string& choice = exercise.choices.at(step.task.right - 1);
    exercise.solution.text = asked ? fmt::format("{} ({})", choice, asked->text) : choice;
    if (!asked) exercise.solution.cell = static_cast<double>(step.task.right);
    return exercise;
}

std::vector<std::string> given_values(const Step& step) {
    const Topic& topic = step.settings.topic();
    const RunOf no_runs;
    const Quoter quoter({}, 0, step.settings, no_runs);
    const std::optional<Quotation> asked = Quotation::found(step.task.asks, topic);
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < topic.settings.size(); ++i) {
        const Setting& setting = topic.settings[i];
        if (step.settings.is_following(setting.name) || (asked && asks_for_setting(step) && asked->index == i))
            continue;
        const std::string value = quoter.filled('{' + setting.name + '}');
        const std::string_view colon = setting.label.empty() || setting.symbol.empty() ? "" : ": ";
        lines.push_back(fmt::format("{}{}{} = {}", setting.label, colon, setting.symbol, value));
    }
    add_given_parts(step.settings, lines);
    const bool asks_for_end = step.task.asks.ends_with("@end") || step.task.asks.starts_with("final_");
    if (asks_for_end || std::ranges::count(step.task.vary, "duration", &Variation::name) > 0)
        lines.push_back(i18n("the run lasts at most %1", {quoter.filled("{duration}")}));
    return lines;
}

bool asks_for_setting(const Step& step) {
    const std::optional<Quotation> asked = Quotation::found(step.task.asks, step.settings.topic());
    return asked && asked->source == Quotation::Source::setting;
}

std::optional<std::string_view> unit_asked_for(const Step& step) {
    const Topic& topic = step.settings.topic();
    const std::optional<Quotation> asked = Quotation::found(step.task.asks, topic);
    if (!asked) return std::nullopt;
    if (asked->source == Quotation::Source::duration) return "s";
    if (asked->source == Quotation::Source::setting) {
        const Setting& setting = topic.settings.at(asked->index);
        return setting.choices.empty() ? std::optional<std::string_view>(setting.unit) : std::nullopt;
    }
    const Scene& scene = step.settings.scene();
    const Column column =
        (asked->source == Quotation::Source::outcome ? scene.outcomes : scene.all_columns()).at(asked->index);
    if (!column.words.empty()) return std::nullopt;
    return column.unit == "rad" ? "°" : column.unit;
}

bool is_near_enough(double guess, double value) {
    // A guess that is 2% off as a decimal may be a little more as a double.
    constexpr double tolerance = 0.02 + 1e-12;
    return std::abs(guess - value) <= tolerance * std::abs(value);
}

}  // namespace spinlab::presenter
