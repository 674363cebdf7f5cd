#include "app/lessons/homework/task.hpp"

#include <fmt/format.h>

#include "app/lessons/homework/quotation.hpp"
#include "app/lessons/toml/toml_text.hpp"
#include "app/lessons/toml/toml_value.hpp"
#include "app/lessons/typed/variables.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

/// A name that is gone has been renamed if the list is as long as it was.
template <typename Items>
std::string name_after(const Items& before, const Items& after, std::size_t index) {
    return (before.size() == after.size() ? after : before)[index].name;
}

std::optional<std::string> quotation_after(std::string_view text, const Scene& before, const Scene& after) {
    using Source = Quotation::Source;
    if (Quotation::found(text, after)) return std::string(text);
    const std::optional<Quotation> old = Quotation::found(text, before);
    if (!old) return std::nullopt;
    std::string renamed = old->is_negated ? "-" : "";
    if (old->source == Source::setting) renamed += name_after(before.settings, after.settings, old->index);
    if (old->source == Source::outcome) renamed += name_after(before.outcomes, after.outcomes, old->index);
    if (old->source == Source::column)
        (renamed += name_after(before.all_columns(), after.all_columns(), old->index)) += text.substr(text.find('@'));
    return Quotation::found(renamed, after) ? std::optional(renamed) : std::nullopt;
}

}  // namespace

std::vector<SweepAxis> axes_of(std::span<const Variation> vary, const Topic& topic) {
    const Scene* scene = as_scene(topic);
    std::vector<SweepAxis> axes;
    std::int64_t points = 1;
    for (const auto& [name, values] : vary) {
        if (!scene) throw InputError(i18n("nothing moves in this scene, so it has no %1", {"vary"}));
        const SweepAxis axis = SweepAxis::typed(*scene, fmt::format("{}={}", name, values));
        if (std::ranges::any_of(axes, [&](const SweepAxis& other) { return &other.setting() == &axis.setting(); }))
            throw InputError(i18n("%1 is given twice", {axis.setting().name}));
        const auto [from, to] = axis.range();
        points *= axes.emplace_back(axis.setting(), from, to, from == to ? 1 : axis.size()).size();
        if (points > max_sweep_points)
            throw InputError(i18n("the counts multiply to more than %1", {std::to_string(max_sweep_points)}));
    }
    return axes;
}

Task read_task(const TomlValue& table, const Topic& topic) {
    Task task;
    const auto vary = table.find("vary");
    for (const TomlValue& entry : vary ? vary->entries() : std::vector<TomlValue>()) {
        if (!entry.is_text()) entry.fail(i18n("%1 must be FROM:TO:COUNT in quotes, as in \"2:9:15\"", {entry.key()}));
        task.vary.push_back({std::string(entry.key()), entry.text()});
        entry.with_place([&] { task.vary.back().name = axes_of(task.vary, topic).back().setting().name; });
    }
    if (const auto asks = table.find("asks")) {
        task.asks = trimmed(asks->text());
        if (task.asks.starts_with('{') && task.asks.ends_with('}'))
            task.asks = task.asks.substr(1, task.asks.size() - 2);
        asks->with_place([&] { std::ignore = Quotation::named(task.asks, topic); });
    }
    if (const auto choices = table.find("choices")) {
        for (const TomlValue& choice : choices->items(most_choices)) task.choices.push_back(choice.text());
    }
    if (const auto right = table.find("right")) {
        if (task.choices.empty()) right->fail(i18n("right counts the choices, and this step has none"));
        task.right = right->whole_number(1, task.choices.size());
    }
    return task;
}

std::string task_lines(const Task& task) {
    std::vector<std::string> vary;
    vary.reserve(task.vary.size());
    for (const auto& [name, values] : task.vary) vary.push_back(fmt::format("{} = {}", name, toml_text(values)));
    std::vector<std::string> choices(task.choices.size());
    std::ranges::transform(task.choices, choices.begin(), toml_text);

    std::string text;
    if (!vary.empty()) text += fmt::format("vary = {{ {} }}\n", fmt::join(vary, ", "));
    if (!task.asks.empty()) text += toml_line("asks", toml_text(task.asks));
    if (!choices.empty()) text += fmt::format("choices = [{}]\n", fmt::join(choices, ", "));
    return task.right == 0 ? text : text + toml_line("right", std::to_string(task.right));
}

Task carried_over(Task task, const Scene& before, const Scene& after) {
    for (Variation& each : task.vary) each.name = quotation_after(each.name, before, after).value_or("");
    std::erase_if(task.vary, [&](const Variation& each) {
        try {
            return axes_of({&each, 1}, after).empty();
        } catch (const InputError&) {
            return true;
        }
    });
    task.asks = quotation_after(task.asks, before, after).value_or("");
    for (std::string& choice : task.choices) choice = with_quotations_carried_over(choice, before, after);
    return task;
}

std::string with_quotations_carried_over(std::string_view text, const Scene& before, const Scene& after) {
    return with_braces_replaced(text, [&](std::string_view name) {
        const std::optional<std::string> now = quotation_after(name, before, after);
        return now ? std::optional('{' + *now + '}') : std::nullopt;
    });
}

}  // namespace spinlab
