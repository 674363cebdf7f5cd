#include "app/lessons/homework/quotation.hpp"

#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"

namespace spinlab {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
    text = trimmed(text);
    if (!same_name(text.substr(0, prefix.size()), prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

std::variant<double, std::string> moment_typed(std::string_view text, const Scene& scene) {
    if (text.find_first_of("0123456789.-") == 0) {
        const double t = number_for("@", text, "s");
        if (t < 0) throw InputError(i18n("the time after @ must be 0 s or more"));
        return t;
    }
    const std::vector<std::string_view> names = moment_names(scene);
    return std::string(names[index_of_name(text, names, i18n("there is no event"))]);
}

void find_value_of_run(Quotation& quotation, std::string_view name, const Topic& topic) {
    using Source = Quotation::Source;
    std::vector<std::string_view> names = names_of(topic.settings);
    const std::size_t settings = names.size();
    if (const Scene* scene = as_scene(topic)) {
        names.emplace_back("duration");
        for (const Column& outcome : scene->outcomes) names.emplace_back(outcome.name);
        const auto is_meant = [&](std::string_view each) { return same_name(each, name); };
        if (std::ranges::none_of(names, is_meant) && std::ranges::any_of(scene->all_columns(), is_meant, &Column::name))
            throw InputError(i18n("%1 is a column, so it needs a time, as in %1@0 or %1@end", {name}));
    }
    const std::size_t index = index_of_name(name, names, i18n("there is no setting or outcome"));
    quotation.source = index < settings ? Source::setting : index == settings ? Source::duration : Source::outcome;
    quotation.index = index > settings ? index - settings - 1 : index;
}

}  // namespace

Quotation Quotation::named(std::string_view text, const Topic& topic, const Topic* before) {
    Quotation quotation;
    quotation.is_negated = take_prefix(text, "-");
    quotation.is_of_step_before = before && take_prefix(text, "before.");
    const Topic& owner = quotation.is_of_step_before ? *before : topic;
    const std::size_t at = text.find('@');
    const Scene* scene = as_scene(owner);
    if (at == std::string_view::npos || !scene) {
        find_value_of_run(quotation, trimmed(text), owner);
        return quotation;
    }
    const std::vector<Column> columns = scene->all_columns();
    quotation.source = Source::column;
    quotation.index = index_of_name(trimmed(text.substr(0, at)), names_of(columns), i18n("there is no column"));
    quotation.when = moment_typed(trimmed(text.substr(at + 1)), *scene);
    return quotation;
}

std::optional<Quotation> Quotation::found(std::string_view text, const Topic& topic, const Topic* before) {
    try {
        return named(text, topic, before);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::vector<std::string_view> moment_names(const Scene& scene) {
    std::vector<std::string_view> names{"start", "end"};
    for (const EventKind& kind : scene.events) names.emplace_back(kind.word.name);
    if (const MechanismScene* made = as_mechanism(scene)) {
        for (const Field& part : made->mechanism().parts.items) {
            if (same_name(part.find("kind")->text, "gate")) names.emplace_back(part.key);
        }
    }
    return names;
}

std::string with_braces_replaced(std::string_view text,
                                 const std::function<std::optional<std::string>(std::string_view)>& replace) {
    constexpr std::size_t longest_name = 200;
    std::string result;
    // For each brace that is open, whether it holds a numerator.
    std::vector<bool> open;
    bool follows_numerator = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool is_denominator = std::exchange(follows_numerator, false);
        const std::string_view lead = text.substr(0, i);
        if (text[i] == '}' && !open.empty()) {
            follows_numerator = open.back();
            open.pop_back();
        } else if (text[i] == '{') {
            // Between double quotes, TOML reads \f as a form feed.
            const bool starts_fraction = lead.ends_with("\\frac") || lead.ends_with("\frac");
            const bool is_markup = is_denominator || lead.ends_with('_') || lead.ends_with('^') || starts_fraction ||
                                   lead.ends_with("\\sqrt");
            const std::string_view rest = text.substr(i + 1, longest_name);
            const std::size_t length = rest.find_first_of("{}");
            const bool is_pair = !is_markup && length != std::string_view::npos && rest[length] == '}';
            if (const auto replacement = is_pair ? replace(rest.substr(0, length)) : std::nullopt) {
                result += *replacement;
                i += length + 1;
                continue;
            }
            open.push_back(starts_fraction);
        }
        result += text[i];
    }
    return result;
}

}  // namespace spinlab
