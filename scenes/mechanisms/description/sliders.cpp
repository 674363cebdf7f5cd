#include "scenes/mechanisms/description/sliders.hpp"

#include <algorithm>
#include <map>

#include "scenes/kit/kit.hpp"
#include "scenes/language/symbols.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/description/slider_units.hpp"

namespace spinlab::mechanism {
namespace {

constexpr std::size_t most_sliders = 50;
constexpr std::size_t most_values = 200;

/// From 0 to a round number at about twice the value.
Range usual_range(double value) {
    if (value == 0) return {-1, 1};
    const double power = std::pow(10, std::floor(std::log10(std::abs(value))));
    const double end = power * std::ceil(2 * std::abs(value) / power);
    return value > 0 ? Range{0, end} : Range{-end, 0};
}

/// Its usual range, limits and marks are in m/s².
void restate_gravity(Setting& gravity) {
    const double size = unit_size_of(gravity);
    if (size == 1) return;
    for (Range* range : {&gravity.slider, &gravity.limits}) *range = {range->low / size, range->high / size};
    gravity.marks = {};
}

Setting setting_of(const Field& slider, Formulas& formulas) {
    const bool is_gravity = same_name(slider.key, "g");
    Setting setting = is_gravity ? kit::gravity()
                                 : Setting{.name = slider.key, .symbol = symbol_for(slider.key), .limits = any_value};
    if (setting.symbol.empty()) setting.label = slider.key;
    const Field table = slider.type == Field::Type::table
                            ? slider
                            : Field{.key = slider.key, .line = slider.line, .items = {[&] {
                                                                                Field value = slider;
                                                                                value.key = "value";
                                                                                return value;
                                                                            }()}};
    const Entries entries(table, slider_keys(), slider.key, formulas);
    setting.initial = entries.number("value");
    setting.label = std::string(entries.text("label").value_or(setting.label));
    setting.unit = std::string(entries.text("unit").value_or(setting.unit));
    setting.help = std::string(entries.text("help").value_or(setting.help));
    if (setting.unit == "deg") setting.unit = "°";
    if (!is_gravity) setting.slider = usual_range(setting.initial);
    if (is_gravity) restate_gravity(setting);
    if (entries.has("range")) {
        const Vector2 ends = entries.point("range");
        if (!(ends.x() < ends.y()))
            entries.fail(entries.field("range"), i18n("a range goes from the smaller number to the larger"));
        setting.slider = {ends.x(), ends.y()};
        setting.more = false;
    }
    if (setting.initial < setting.limits.low || setting.initial > setting.limits.high)
        entries.fail(
            i18n("%1 must be from %2 to %3, not %4",
                 {"value", brief(setting.limits.low), brief(setting.limits.high), brief(setting.initial, 15)}));
    setting.slider = {std::max(std::min(setting.slider.low, setting.initial), setting.limits.low),
                      std::min(std::max(setting.slider.high, setting.initial), setting.limits.high)};
    return setting;
}

void claim_formula_name(const Field& entry, std::vector<std::string_view>& taken) {
    claim_name(entry, taken);
    if (Formulas::is_reserved(entry.key) || same_name(entry.key, "duration") ||
        (entry.key[0] >= '0' && entry.key[0] <= '9'))
        throw MechanismError(entry.key, entry.line,
                             i18n("a formula would take this name for something else. Choose another"));
}

}  // namespace

std::span<const Key> measure_keys() {
    static const std::vector<Key> all{
        word_key("formula", i18n("formula"), "",
                 "Of `t`, sliders, values and columns. A bare formula in place of the table is this."),
        word_key("unit", i18n("unit"), "", "That of the formula's value, which is in SI units."),
        word_key("label", i18n("label"), "", "What plots and read-outs call it.")};
    return all;
}

std::vector<Column> columns_of_measures(const Field& measures) {
    Formulas formulas;
    std::vector<Column> columns;
    std::vector<std::string_view> taken{"rad", "deg"};
    for (const Field& entry : measures.items) {
        claim_formula_name(entry, taken);
        Column& column = columns.emplace_back(Column{entry.key, "", entry.key});
        if (entry.type != Field::Type::table) continue;
        const Entries entries(entry, measure_keys(), entry.key, formulas);
        column.unit = entries.text("unit").value_or("");
        column.label = entries.text("label").value_or(entry.key);
    }
    return columns;
}

std::span<const Key> slider_keys() {
    static const std::vector<Key> all{
        number_key("value", i18n("value"), "", "What it starts at. A bare number in place of the table is this."),
        point_key("range", i18n("range"), "", "`[from, to]` of the slider. A typed value may lie outside it."),
        word_key("unit", i18n("unit"), "",
                 "Formulas get the value in SI units, and an angle in degrees: 45 cm is 0.45."),
        word_key("label", i18n("label"), "", "What stands beside the slider."),
        word_key("help", i18n("help"), "", "A sentence for its tool tip.")};
    return all;
}

void claim_name(const Field& entry, std::vector<std::string_view>& taken) {
    constexpr std::size_t longest_name = 40;
    const bool is_plain =
        lower_case(entry.key).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
    if (!is_plain || entry.key.empty() || entry.key.size() > longest_name) {
        throw MechanismError(
            in_quotes(entry.key), entry.line,
            i18n("a name has up to %1 of the letters a to z, digits and _", {std::to_string(longest_name)}));
    }
    const auto same = std::ranges::find_if(taken, [&](std::string_view name) { return same_name(name, entry.key); });
    if (same != taken.end()) {
        throw MechanismError(
            entry.key, entry.line,
            i18n("%1 is already taken, and letter case does not matter in names. Choose another, such as %2",
                 {*same, entry.key + "2"}));
    }
    taken.emplace_back(entry.key);
}

std::vector<Setting> settings_of(const Mechanism& mechanism) {
    for (const auto& [table, most] : {std::pair(&mechanism.sliders, most_sliders),
                                      {&mechanism.values, most_values},
                                      {&mechanism.measures, most_values}}) {
        if (table->items.size() <= most) continue;
        throw MechanismError(table->items[most].key, table->items[most].line,
                             i18n("%1 may have at most %2 entries, not %3",
                                  {table->key, std::to_string(most), std::to_string(table->items.size())}));
    }
    Formulas formulas;
    std::vector<Setting> settings;
    std::vector<std::string_view> taken;
    for (const Field& slider : mechanism.sliders.items) {
        claim_formula_name(slider, taken);
        settings.push_back(setting_of(slider, formulas));
    }
    if (!mechanism.sliders.find("g")) {
        settings.push_back(kit::gravity());
        taken.emplace_back("g");
    }
    if (settings.size() == 1) settings.front().more = false;
    for (const Field& value : mechanism.values.items) claim_formula_name(value, taken);
    return settings;
}

}  // namespace spinlab::mechanism
